CREATE FUNCTION forensics.analyze_exam(exam text) RETURNS bigint
    AS 'MODULE_PATHNAME', 'forensics_analyze_exam' LANGUAGE c SET search_path = pg_catalog, pg_temp SET jit = off;
COMMENT ON FUNCTION forensics.analyze_exam IS
    'Looks for leaked items and the examinees who used them, stores the results, and returns the run''s id';

