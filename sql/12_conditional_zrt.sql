CREATE FUNCTION forensics.conditional_zrt(rt float8, score float8, is_reference boolean) RETURNS float8
    AS 'MODULE_PATHNAME', 'forensics_conditional_zrt_window' LANGUAGE c WINDOW IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION forensics.conditional_zrt(float8, float8, boolean) IS
    'Toton & Maynes''s zRT: the log time, standardised by the partition''s reference rows with the same score';

CREATE FUNCTION forensics.conditional_zrt(rt float8, score float8, reference forensics.rt_summary) RETURNS float8
    AS 'MODULE_PATHNAME', 'forensics_conditional_zrt' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION forensics.conditional_zrt(float8, float8, forensics.rt_summary) IS
    'Toton & Maynes''s zRT against a reference from rt_reference';

CREATE FUNCTION forensics.rt_summary_add(forensics.rt_summary, float8, float8) RETURNS forensics.rt_summary
    AS 'MODULE_PATHNAME', 'forensics_rt_summary_add' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION forensics.rt_summary_add IS 'Aggregate support: adds a response';

CREATE AGGREGATE forensics.rt_reference(rt float8, score float8) (
    STYPE = forensics.rt_summary, SSPACE = 128, SFUNC = forensics.rt_summary_add,
    COMBINEFUNC = forensics.rt_summary_combine, FINALFUNC = forensics.rt_summary_final, PARALLEL = SAFE);
COMMENT ON AGGREGATE forensics.rt_reference(float8, float8) IS
    'One item''s reference for conditional_zrt: the moments of its log times for each score';

CREATE FUNCTION forensics.rt_reference_cells(reference forensics.rt_summary)
    RETURNS TABLE (score float8, n bigint, mean float8, sd float8)
    AS 'MODULE_PATHNAME', 'forensics_rt_reference_cells' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE ROWS 2;
COMMENT ON FUNCTION forensics.rt_reference_cells IS
    'The count, mean and sample SD of a reference''s log times, for each score';

