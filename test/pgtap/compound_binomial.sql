SET search_path = forensics, public;
SELECT no_plan();

SELECT is(compound_binom_pvalue(1, ARRAY[0.5, 0.5]), 0.75::float8, 'at least one head in two');
SELECT is(compound_binom_pmf(1, ARRAY[0.5, 0.25]), 0.5::float8, 'exactly one success');
SELECT is(compound_binom_critical_value(0.25, ARRAY[0.5, 0.5]), 2::bigint, 'a tail equal to the level rejects');
SELECT is(compound_binom_critical_value(0.05, ARRAY[0.5, 0.5]), 3::bigint, 'n + 1 where nothing rejects');
SELECT is(compound_binom_pvalue(2000, array_fill(0.5, '{2000}')), 0::float8, 'a tail can underflow');
SELECT ok(abs(compound_binom_log_pvalue(2000, array_fill(0.5, '{2000}')) - 2000 * ln(0.5)) < 1e-10, 'its log does not');
SELECT ok(abs(compound_binom_log_pmf(0, array_fill(0.5, '{2000}')) - 2000 * ln(0.5)) < 1e-10, 'nor at the other end');

SELECT results_eq(
    $$SELECT compound_binom_pvalue(k, '{0, 1, 0.5}'), compound_binom_pmf(k, '{0, 1, 0.5}')
      FROM unnest('{-Infinity, -1, 0, 1, 1.5, 2, 3, 1e300, Infinity}'::float8[]) k$$,
    $$VALUES (1::float8, 0::float8), (1, 0), (1, 0), (1, 0.5), (0.5, 0), (0.5, 0.5), (0, 0), (0, 0), (0, 0)$$,
    'any k, with impossible and certain trials');
SELECT is(compound_binom_log_pvalue(1, '{0}'), '-Infinity', 'the log of an impossible count');
SELECT is(ARRAY[compound_binom_pvalue(0, '{}'), compound_binom_pvalue(1, '{}')], '{1, 0}', 'no trials');
SELECT is(compound_binom_pvalue(NULL, ARRAY[0.5]), NULL, 'NULL gives NULL');
SELECT is(
    ARRAY[compound_binom_pvalue(1::smallint, '{0.5}'::real[]), compound_binom_pvalue(1::bigint, '{0.5}'::numeric[]),
          compound_binom_pvalue(1::numeric, '[5:5]={0.5}'), (SELECT compound_binom_pvalue(true, 0.5::real))],
    '{0.5, 0.5, 0.5, 0.5}', 'every numeric type, without casts');

SELECT throws_ok($$SELECT compound_binom_pvalue(0, '{1.5}')$$, '22023', 'probability must be between 0 and 1');
SELECT throws_ok($$SELECT compound_binom_pvalue(true, 'NaN')$$, '22023', 'probability must be between 0 and 1');
SELECT throws_ok($$SELECT compound_binom_pvalue(1, '{0.5, NULL}')$$, '22023', 'array must not contain nulls');
SELECT throws_ok($$SELECT compound_binom_pvalue(1, '{{0.5}, {0.5}}')$$, '22023', 'array must have one dimension');
SELECT throws_ok($$SELECT compound_binom_pmf('NaN'::float8, '{0.5}')$$, '22023', 'k must be a number');
SELECT throws_ok($$SELECT compound_binom_critical_value(1, ARRAY[0.5])$$, '22023',
                 'level must be strictly between 0 and 1');

CREATE TABLE trials AS
SELECT i, i / 400 AS batch, CASE WHEN i % 11 > 0 THEN i * 7 % 10 < 3 OR i BETWEEN 500 AND 700 END AS success,
       CASE WHEN i % 13 > 0 THEN (i * 37 % 61) / 100.0 END AS p
FROM generate_series(1, 1000) i;

CREATE FUNCTION by_array(low integer, high integer) RETURNS float8 RETURN (
    SELECT compound_binom_log_pvalue(count(*) FILTER (WHERE success), array_agg(p))
    FROM trials WHERE i BETWEEN low AND high AND success IS NOT NULL AND p IS NOT NULL);

SELECT is(compound_binom_log_pvalue(success, p), by_array(1, 1000), 'the aggregate skips rows with a NULL') FROM trials;
SELECT is(compound_binom_pvalue(success, p), NULL, 'no usable row gives NULL') FROM trials WHERE p IS NULL;
SELECT is(compound_binom_critical_value(0.01, compound_binom_summary(success, p)),
          compound_binom_critical_value(0.01, array_agg(p)), 'the critical value of a summary')
FROM trials WHERE success IS NOT NULL AND p IS NOT NULL;

SELECT is_empty(format($$
    SELECT * FROM (SELECT compound_binom_log_pvalue(success, p) OVER frame AS got,
                          by_array(min(i) OVER frame, max(i) OVER frame) AS wanted
                   FROM trials WINDOW frame AS (%s)) windows
    WHERE got IS DISTINCT FROM wanted AND (abs(got - wanted) < 1e-10) IS NOT TRUE$$, frame), frame)
FROM unnest(ARRAY['PARTITION BY batch ORDER BY i', 'ORDER BY i ROWS 150 PRECEDING', 'ORDER BY i ROWS CURRENT ROW',
                  'ORDER BY i ROWS BETWEEN 2 FOLLOWING AND UNBOUNDED FOLLOWING',
                  'PARTITION BY batch ORDER BY i / 30 GROUPS 2 PRECEDING']) frame;

SELECT * FROM finish();
