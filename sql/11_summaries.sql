-- The aggregates' states are ordinary types, so that they can be stored, sent between servers and merged.
DO $$
DECLARE
    name text;
    description text;
BEGIN
    FOR name, description IN VALUES
        ('trial_summary', 'Trials and their number of successes, from compound_binom_summary'),
        ('item_summary', 'The responses to an item, from item_compromise_summary'),
        ('rt_summary', 'The count, mean and SD of an item''s log times for each score, from rt_reference')
    LOOP
        EXECUTE pg_catalog.format($type$
            CREATE TYPE forensics.%1$s;
            CREATE FUNCTION forensics.%1$s_in(cstring) RETURNS forensics.%1$s
                AS 'MODULE_PATHNAME', 'forensics_%1$s_in' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
            CREATE FUNCTION forensics.%1$s_out(forensics.%1$s) RETURNS cstring
                AS 'MODULE_PATHNAME', 'forensics_summary_out' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
            CREATE FUNCTION forensics.%1$s_recv(internal) RETURNS forensics.%1$s
                AS 'MODULE_PATHNAME', 'forensics_%1$s_recv' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
            CREATE FUNCTION forensics.%1$s_send(forensics.%1$s) RETURNS bytea
                AS 'MODULE_PATHNAME', 'forensics_summary_send' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
            CREATE TYPE forensics.%1$s (
                INPUT = forensics.%1$s_in, OUTPUT = forensics.%1$s_out,
                RECEIVE = forensics.%1$s_recv, SEND = forensics.%1$s_send,
                ALIGNMENT = double, STORAGE = external);

            CREATE FUNCTION forensics.%1$s_combine(forensics.%1$s, forensics.%1$s) RETURNS forensics.%1$s
                AS 'MODULE_PATHNAME', 'forensics_%1$s_combine' LANGUAGE c IMMUTABLE PARALLEL SAFE;
            CREATE FUNCTION forensics.%1$s_final(forensics.%1$s) RETURNS forensics.%1$s
                AS 'MODULE_PATHNAME', 'forensics_summary_final' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
            CREATE AGGREGATE forensics.rollup(summary forensics.%1$s) (
                STYPE = forensics.%1$s, SFUNC = forensics.%1$s_combine, COMBINEFUNC = forensics.%1$s_combine,
                FINALFUNC = forensics.%1$s_final, PARALLEL = SAFE);

            COMMENT ON TYPE forensics.%1$s IS %2$L;
            COMMENT ON FUNCTION forensics.%1$s_in IS 'Reads and validates a summary''s text form';
            COMMENT ON FUNCTION forensics.%1$s_out IS 'Writes a summary''s text form';
            COMMENT ON FUNCTION forensics.%1$s_recv IS 'Reads and validates a summary''s binary form';
            COMMENT ON FUNCTION forensics.%1$s_send IS 'Writes a summary''s binary form';
            COMMENT ON FUNCTION forensics.%1$s_combine IS 'Aggregate support: merges two states';
            COMMENT ON FUNCTION forensics.%1$s_final IS 'Aggregate support: turns a state into a summary';
            COMMENT ON AGGREGATE forensics.rollup(forensics.%1$s) IS
                'Merges summaries into the summary of all their rows';
        $type$, name, description);
    END LOOP;
END
$$;

