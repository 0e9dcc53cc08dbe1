SET search_path = forensics, public;
SELECT no_plan();

CREATE TABLE responses AS
SELECT i % 3 AS item, CASE WHEN i % 29 > 0 THEN (i % 4 * 3 - 2)::smallint END AS score,
       (CASE i % 31 WHEN 0 THEN NULL WHEN 1 THEN 0 WHEN 2 THEN -5 ELSE 1 + i * 37 % 101 END)::numeric AS rt,
       CASE WHEN i % 7 > 0 THEN i % 5 < 2 END AS is_reference
FROM generate_series(1, 6000) i;
CREATE TABLE pilot AS SELECT item, rt_reference(rt, score) AS reference FROM responses WHERE is_reference GROUP BY item;

-- Small enough that a partition goes to disk.
SET work_mem = '64kB';
CREATE TABLE zrts AS
SELECT conditional_zrt(rt, score, is_reference) OVER (PARTITION BY item) AS over_window,
       conditional_zrt(rt, score, is_reference) OVER (PARTITION BY item ORDER BY rt ROWS 1 PRECEDING) AS over_frame,
       conditional_zrt(rt, score, reference) AS from_stored,
       (log_time - avg(log_time) FILTER (WHERE is_reference) OVER cell)
           / stddev_samp(log_time) FILTER (WHERE is_reference) OVER cell AS wanted
FROM responses JOIN pilot USING (item),
     LATERAL (SELECT CASE WHEN rt > 0 AND score IS NOT NULL THEN ln(rt::float8) END AS log_time) usable
WINDOW cell AS (PARTITION BY item, score);

SELECT ok(count(wanted) BETWEEN 5000 AND 5999, 'most times are usable, and some are not') FROM zrts;
SELECT is_empty(format('SELECT * FROM zrts WHERE NOT coalesce(abs(%1$I - wanted) < 1e-12, %1$I IS NULL AND wanted IS NULL)',
                       form), form || ' agrees with plain SQL')
FROM unnest('{over_window, over_frame, from_stored}'::text[]) form;

SELECT is_empty($$
    SELECT * FROM (SELECT conditional_zrt(rt, score, is_reference) OVER () AS z
                   FROM (VALUES (7.1::float8, 0, true), (7.1, 0, true), (7.1, 0, true), (9, 0, false), (5, 1, true),
                                ('Infinity', 1, true), ('NaN', 1, true), (5, 2, false)) AS t (rt, score, is_reference)) zrts
    WHERE z IS NOT NULL$$, 'a cell of equal times, of one time or of none gives NULL');
SELECT ok(rt_reference(0, 1) IS NULL, 'no usable time gives no reference');

SELECT results_eq(
    $$SELECT score, n, mean::real, sd::real FROM rt_reference_cells((
          SELECT rt_reference(exp(x), score) FROM (VALUES (1, 1), (2, 1), (3, 1), (4, 0)) AS t (x, score)))$$,
    $$VALUES (0::float8, 1::bigint, 4::real, NULL::real), (1, 3, 2, 1)$$, 'a reference shows its cells');
SELECT throws_ok('SELECT rt_reference(1, i) FROM generate_series(0, 10000) i', '54000',
                 'too many different scores in one reference');

SELECT * FROM finish();
