CREATE TYPE forensics.item_test AS (
    n bigint,
    statistic bigint,
    expected float8,
    critical_value bigint,
    p_value float8,
    log_p_value float8,
    response_p_value float8,
    time_p_value float8,
    response_statistic bigint,
    response_expected float8,
    response_critical_value bigint,
    response_log_p_value float8,
    time_statistic float8,
    time_critical_value float8,
    time_log_p_value float8
);
COMMENT ON TYPE forensics.item_test IS 'The combined, response-only and time-only tests of one item';

CREATE FUNCTION forensics.item_compromise_test(summary forensics.item_summary) RETURNS forensics.item_test
    AS 'MODULE_PATHNAME', 'forensics_item_summary_test' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION forensics.item_compromise_test(forensics.item_summary) IS
    'van der Linden & Belov''s tests of item compromise, on a summary''s responses';

-- An aggregate takes no defaults, so each list of arguments is an overload.
DO $$
DECLARE
    arguments text;
    name text;
    final text;
    description text;
BEGIN
    FOR arguments IN
        SELECT pg_catalog.concat('correct boolean, p_correct float8, residual float8', levels)
        FROM (VALUES (''), (', rt_level float8'), (', rt_level float8, level float8')) AS optional (levels)
    LOOP
        EXECUTE pg_catalog.format($support$
            CREATE FUNCTION forensics.item_summary_add(forensics.item_summary, %1$s)
                RETURNS forensics.item_summary
                AS 'MODULE_PATHNAME', 'forensics_item_summary_add' LANGUAGE c IMMUTABLE PARALLEL SAFE;
            COMMENT ON FUNCTION forensics.item_summary_add(forensics.item_summary, %1$s) IS
                'Aggregate support: adds a response';
            CREATE FUNCTION forensics.item_summary_remove(forensics.item_summary, %1$s)
                RETURNS forensics.item_summary
                AS 'MODULE_PATHNAME', 'forensics_item_summary_remove' LANGUAGE c IMMUTABLE PARALLEL SAFE;
            COMMENT ON FUNCTION forensics.item_summary_remove(forensics.item_summary, %1$s) IS
                'Aggregate support: removes the oldest response';
        $support$, arguments);

        FOR name, final, description IN VALUES
            ('item_compromise_test', 'item_compromise_test',
             'van der Linden & Belov''s tests of item compromise; rt_level and level are 0.05 unless given'),
            ('item_compromise_summary', 'item_summary_final',
             'The responses as a summary, to store, roll up and pass to item_compromise_test')
        LOOP
            EXECUTE pg_catalog.format($aggregate$
                CREATE AGGREGATE forensics.%1$s(%2$s) (
                    STYPE = forensics.item_summary, SSPACE = 8192, SFUNC = forensics.item_summary_add,
                    COMBINEFUNC = forensics.item_summary_combine, FINALFUNC = forensics.%3$s,
                    MSTYPE = forensics.item_summary, MSFUNC = forensics.item_summary_add,
                    MINVFUNC = forensics.item_summary_remove, MFINALFUNC = forensics.%3$s, PARALLEL = SAFE);
                COMMENT ON AGGREGATE forensics.%1$s(%2$s) IS %4$L;
            $aggregate$, name, arguments, final, description);
        END LOOP;
    END LOOP;
END
$$;

