\echo Use "CREATE EXTENSION exam_forensics" to load this file. \quit

GRANT USAGE ON SCHEMA forensics TO PUBLIC;

