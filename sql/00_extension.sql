\echo Use "CREATE EXTENSION exam_forensics" to load this file. \quit

COMMENT ON SCHEMA forensics IS 'The objects of the extension exam_forensics';
GRANT USAGE ON SCHEMA forensics TO PUBLIC;

