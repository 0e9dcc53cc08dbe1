SET search_path = forensics, public;
SELECT no_plan();

CREATE FUNCTION same(a item_test, b item_test) RETURNS boolean RETURN (
    SELECT bool_and(abs(value::float8 - (to_jsonb(b) ->> key)::float8) < 1e-9) FROM jsonb_each_text(to_jsonb(a)));

-- Two fast answers, of which one is correct; one slow correct answer; and rows that are not complete.
CREATE TABLE few (correct, p, residual) AS
VALUES (true, 0.5, -2::float8), (false, 0.5, -3), (true, 0.5, 1), (true, 0.5, NULL), (NULL, 0.5, -9), (true, NULL, -9),
       (true, 0.5, 'NaN');

SELECT ok(same(item_compromise_test(correct, p, residual),
               (3, 1, 0.075, 2, 1 - 0.975 ^ 3, ln(1 - 0.975 ^ 3), 0.5, 0.010460667669, 2, 1.5, 4, ln(0.5),
                -4 / sqrt(3), -1.644853626951, ln(0.010460667669))), 'every column, worked by hand') FROM few;
SELECT is((item_compromise_test(correct, p, residual, 0.01)).statistic, 0::bigint, 'rt_level decides what is fast')
FROM few;
SELECT is((item_compromise_test(correct, p, residual, 0.05, 0.1)).critical_value, 1::bigint,
          'level decides the critical value') FROM few;
SELECT ok(item_compromise_test(correct, p, residual) IS NULL, 'no complete row gives NULL') FROM few WHERE p IS NULL;
SELECT is((item_compromise_test(true, 0.4::real, -2::smallint)).p_value::real, 0.02::real, 'a window of one');

SELECT throws_ok('SELECT item_compromise_test(true, 2, 0)', '22023', 'p_correct must be between 0 and 1');
SELECT throws_like($$SELECT item_compromise_test(true, 0.5, '-Infinity')$$, 'residual must be between%');
SELECT throws_ok('SELECT item_compromise_test(true, 0.5, 0, 0)', '22023', 'rt_level must be strictly between 0 and 1');
SELECT throws_ok('SELECT item_compromise_test(true, 0.5, 0, 0.05, NULL)', '22023', 'level must not be null');
SELECT throws_ok('SELECT item_compromise_test(true, 0.5, 0, i / 10.0) FROM generate_series(1, 2) i', '22023',
                 'rt_level and level must be the same throughout a test');

CREATE TABLE responses AS
SELECT i, i % 3 > 0 OR i > 200 AS correct, (1 + i * 37 % 89) / 100.0 AS p,
       CASE WHEN i = 20 THEN 1e9 WHEN i % 17 > 0 THEN 2 * sin(i) - (i > 200)::integer * 3 END AS residual
FROM generate_series(1, 300) i;

SELECT is_empty(format($$
    SELECT i FROM (SELECT i, item_compromise_test(correct, p, residual, 0.1) OVER frame AS got,
                          min(i) OVER frame AS low, max(i) OVER frame AS high
                   FROM responses WHERE i > %s WINDOW frame AS (%s)) windows
    WHERE i > 70 AND same(got, (SELECT item_compromise_test(correct, p, residual, 0.1) FROM responses
                                WHERE i BETWEEN low AND high)) IS NOT TRUE$$, after, frame), frame)
FROM (VALUES (20, 'ORDER BY i'), (0, 'ORDER BY i ROWS 49 PRECEDING')) AS frames (after, frame);

SELECT * FROM finish();
