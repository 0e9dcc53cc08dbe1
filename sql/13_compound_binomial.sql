-- Over an array.

CREATE FUNCTION forensics.compound_binom_pvalue(k float8, p float8[]) RETURNS float8
    AS 'MODULE_PATHNAME', 'forensics_compound_binom_pvalue' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION forensics.compound_binom_pvalue(float8, float8[]) IS
    'P(X >= k), exactly, for the number of successes X in independent trials with probabilities p';

CREATE FUNCTION forensics.compound_binom_log_pvalue(k float8, p float8[]) RETURNS float8
    AS 'MODULE_PATHNAME', 'forensics_compound_binom_log_pvalue' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION forensics.compound_binom_log_pvalue(float8, float8[]) IS
    'The natural log of P(X >= k); it never underflows';

CREATE FUNCTION forensics.compound_binom_pmf(k float8, p float8[]) RETURNS float8
    AS 'MODULE_PATHNAME', 'forensics_compound_binom_pmf' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION forensics.compound_binom_pmf(float8, float8[]) IS
    'P(X = k), exactly';

CREATE FUNCTION forensics.compound_binom_log_pmf(k float8, p float8[]) RETURNS float8
    AS 'MODULE_PATHNAME', 'forensics_compound_binom_log_pmf' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION forensics.compound_binom_log_pmf(float8, float8[]) IS
    'The natural log of P(X = k); it never underflows';

CREATE FUNCTION forensics.compound_binom_critical_value(level float8, p float8[]) RETURNS bigint
    AS 'MODULE_PATHNAME', 'forensics_compound_binom_critical_value' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION forensics.compound_binom_critical_value(float8, float8[]) IS
    'The smallest k with P(X >= k) <= level';

-- Over a summary.

CREATE FUNCTION forensics.compound_binom_pvalue(summary forensics.trial_summary) RETURNS float8
    AS 'MODULE_PATHNAME', 'forensics_trial_summary_pvalue' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION forensics.compound_binom_pvalue(forensics.trial_summary) IS
    'The probability of at least the summary''s number of successes';

CREATE FUNCTION forensics.compound_binom_log_pvalue(summary forensics.trial_summary) RETURNS float8
    AS 'MODULE_PATHNAME', 'forensics_trial_summary_log_pvalue' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION forensics.compound_binom_log_pvalue(forensics.trial_summary) IS
    'The natural log of the probability of at least the summary''s number of successes';

CREATE FUNCTION forensics.compound_binom_critical_value(level float8, summary forensics.trial_summary) RETURNS bigint
    AS 'MODULE_PATHNAME', 'forensics_trial_summary_critical_value' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION forensics.compound_binom_critical_value(float8, forensics.trial_summary) IS
    'The smallest k with P(X >= k) <= level, for the summary''s trials';

-- Over rows.

CREATE FUNCTION forensics.trial_summary_add(forensics.trial_summary, boolean, float8) RETURNS forensics.trial_summary
    AS 'MODULE_PATHNAME', 'forensics_trial_summary_add' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION forensics.trial_summary_add IS
    'Aggregate support: adds a trial';

CREATE FUNCTION forensics.trial_summary_remove(forensics.trial_summary, boolean, float8) RETURNS forensics.trial_summary
    AS 'MODULE_PATHNAME', 'forensics_trial_summary_remove' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION forensics.trial_summary_remove IS
    'Aggregate support: removes the oldest trial';

DO $$
DECLARE
    name text;
    final text;
    description text;
BEGIN
    FOR name, final, description IN VALUES
        ('compound_binom_pvalue', 'compound_binom_pvalue',
         'The exact probability of at least as many successes as the rows have'),
        ('compound_binom_log_pvalue', 'compound_binom_log_pvalue',
         'The natural log of the exact probability of at least as many successes as the rows have'),
        ('compound_binom_summary', 'trial_summary_final',
         'The rows as a summary, to store, roll up and pass to compound_binom_pvalue')
    LOOP
        EXECUTE pg_catalog.format($aggregate$
            CREATE AGGREGATE forensics.%1$s(success boolean, p float8) (
                STYPE = forensics.trial_summary, SSPACE = 8192, SFUNC = forensics.trial_summary_add,
                COMBINEFUNC = forensics.trial_summary_combine, FINALFUNC = forensics.%2$s,
                MSTYPE = forensics.trial_summary, MSFUNC = forensics.trial_summary_add,
                MINVFUNC = forensics.trial_summary_remove, MFINALFUNC = forensics.%2$s, PARALLEL = SAFE);
            COMMENT ON AGGREGATE forensics.%1$s(boolean, float8) IS %3$L;
        $aggregate$, name, final, description);
    END LOOP;
END
$$;

