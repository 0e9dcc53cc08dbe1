SET search_path = forensics, public;
SELECT no_plan();

-- Citus splits an aggregate across shards only on these conditions.
SELECT is_empty($$
    SELECT aggfnoid::regprocedure FROM pg_aggregate JOIN pg_proc p ON p.oid = aggfnoid JOIN pg_type t ON t.oid = aggtranstype
    WHERE pronamespace = 'forensics'::regnamespace
      AND NOT (aggcombinefn <> 0 AND typtype <> 'p' AND typsend <> 0 AND typreceive <> 0 AND aggkind = 'n'
               AND proparallel = 's' AND aggfinalmodify = 'r' AND aggmfinalmodify = 'r')$$,
    'every aggregate has a combine function and a state that can be sent');

CREATE TABLE responses AS
SELECT examinee::text, item, score, rt, p_correct(ability, a, b, c) AS p, rt_residual(rt, speed, alpha, beta) AS residual,
       abs(hashtext(examinee::text)) % 3 AS shard
FROM simulate_exam(examinees => 3000, items => 10);
ANALYZE responses;

CREATE VIEW summaries AS
SELECT item, shard, compound_binom_summary(score = 1, p) AS trials, rt_reference(rt, score) AS times,
       item_compromise_summary(score = 1, p, residual) AS answers
FROM responses GROUP BY item, shard;

CREATE VIEW direct AS
SELECT item, compound_binom_log_pvalue(score = 1, p) AS tail, item_compromise_test(score = 1, p, residual) AS test,
       conditional_zrt(30, 1, rt_reference(rt, score)) AS z
FROM responses GROUP BY item;

SET max_parallel_workers_per_gather = 0;
CREATE TABLE serial AS TABLE direct;
CREATE TABLE stored AS TABLE summaries;

CREATE FUNCTION agrees_with_serial(relation regclass) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    agreeing bigint;
BEGIN
    EXECUTE format('SELECT count(*) FROM serial s JOIN %s r USING (item)
        WHERE abs(s.tail - r.tail) + abs(s.z - r.z) < 1e-10
          AND (SELECT bool_and(abs(value::float8 - (to_jsonb(r.test) ->> key)::float8) < 1e-9)
               FROM jsonb_each_text(to_jsonb(s.test)))', relation) INTO agreeing;
    RETURN agreeing = 10;
END
$$;

CREATE FUNCTION plan_of(statement text) RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
    RETURN QUERY EXECUTE 'EXPLAIN ' || statement;
END
$$;

CREATE VIEW rolled_up AS
SELECT item, compound_binom_log_pvalue(rollup(trials)) AS tail, item_compromise_test(rollup(answers)) AS test,
       conditional_zrt(30, 1, rollup(times)) AS z
FROM stored GROUP BY item;
INSERT INTO stored (item) SELECT item FROM serial;
SELECT ok(agrees_with_serial('rolled_up'), 'stored summaries roll up to the direct result, NULLs aside');

CREATE TABLE before AS SELECT stored::text FROM stored;
UPDATE stored SET trials = trials::text::trial_summary, times = times::text::rt_summary,
                  answers = answers::text::item_summary;
SELECT set_eq('SELECT stored::text FROM stored', 'TABLE before', 'text keeps every digit');

SELECT current_setting('data_directory') || '/' || current_database() || '.bin' AS file \gset
COPY stored TO :'file' (FORMAT binary);
TRUNCATE stored;
COPY stored FROM :'file' (FORMAT binary);
SELECT set_eq('SELECT stored::text FROM stored', 'TABLE before', 'and so does binary');

SET max_parallel_workers_per_gather = 2;
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
SET parallel_leader_participation = off;
SELECT matches(string_agg(line, ' '), 'Partial \w*Aggregate', 'the plan is parallel') FROM plan_of('TABLE direct') line;
CREATE TABLE parallel AS TABLE direct;
SELECT ok(agrees_with_serial('parallel'), 'parallel and serial plans agree');

SELECT throws_ok($$SELECT replace(compound_binom_summary(true, 0.25)::text, '0.25', '0.35')::trial_summary$$, '22000',
                 'invalid trial_summary', 'a changed digit is refused');
SELECT throws_ok('SELECT rt_reference(1, 1)::text::item_summary', '22000', 'invalid item_summary',
                 'so is another kind of summary');
SELECT throws_ok($$SELECT rollup(summary) FROM (SELECT item_compromise_summary(true, 0.5, 0, level) AS summary
                   FROM unnest('{0.05, 0.1}'::float8[]) level GROUP BY level) summaries$$, '22023',
                 'rt_level and level must be the same throughout a test');
SELECT throws_ok('SELECT trial_summary_add(trials, true, 0.5) FROM stored', '22023',
                 'only an aggregate can call this function');

SELECT * FROM finish();
