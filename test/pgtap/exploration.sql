SET search_path = public, forensics;
SELECT no_plan();

CREATE FUNCTION register(name text, query text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('CREATE TABLE %I AS %s', name, query);
    PERFORM register_exam(name, name::regclass, reference => 'is_reference');
END
$$;

-- The simulated experiment
SELECT register('experiment', 'SELECT * FROM simulate_experiment()');
SELECT ok(min(fast_extreme) FILTER (WHERE comparison = 'reference') > 5 * max(fast_extreme) FILTER (WHERE comparison = 'all')
    AND count(*) = 4, 'Table 3: a clean comparison group shows what the whole sample hides')
FROM zrt_counts('experiment');
SELECT results_eq($$SELECT count(zrt), count(*) FILTER (WHERE abs(zrt) > 2.5), count(*) FILTER (WHERE zrt < -2.5)
    FROM exam_zrts('experiment', zrt_method(conditioned => false, comparison => 'all'))$$,
    $$SELECT n, extreme, fast_extreme FROM zrt_counts('experiment', 2.5) WHERE NOT conditioned AND comparison = 'all'$$,
    'the counts are those of the zRTs');
SELECT cmp_ok(avg(((cluster = 1) = (item::int % 2 = 0))::int), '>', 0.85, 'cluster 1 holds the disclosed items')
FROM cluster_items('experiment', method => zrt_method(shrunken => true));
SELECT cmp_ok(avg(((cluster = 1) = (examinee::int > 33))::int), '>', 0.8, 'and the people who saw them')
FROM cluster_examinees('experiment', method => zrt_method(shrunken => true));
SELECT cmp_ok(avg((item_group IS NOT DISTINCT FROM 1 + item::int % 2)::int), '>', 0.8, 'two factors separate the items')
FROM item_factors('experiment');
SELECT is(count(*) FILTER (WHERE loading IS NULL AND item = '4'), 2::bigint, 'an item that all got right has no loading')
FROM item_factors('experiment', measure => 'score');
SELECT is(count(*) FILTER (WHERE best), 25::bigint, 'each item has one best transform') FROM rt_normality('experiment');
SELECT ok(max(abs(correlation - expected)) < 1e-6 AND count(*) = 93 * 92 / 2, 'examinees'' correlations are corr()')
FROM examinee_correlations('experiment', 'log_rt') JOIN (
    SELECT a.examinee::text, b.examinee::text AS other_examinee, corr(ln(a.rt), ln(b.rt)) AS expected
    FROM experiment a JOIN experiment b USING (item) GROUP BY 1, 2) e USING (examinee, other_examinee);
SELECT register('reversed', 'SELECT * FROM experiment ORDER BY rt DESC');
SELECT results_eq($$SELECT * FROM cluster_examinees('reversed', 4)$$, $$SELECT * FROM cluster_examinees('experiment', 4)$$,
    'row order changes nothing');
SELECT is(count(DISTINCT cluster), 25::bigint, 'k may be the number of cases') FROM cluster_items('experiment', 25);

-- The references
CREATE TABLE graded AS SELECT *, (score + (examinee + item) % 3)::int AS points FROM experiment;
SELECT register_exam('graded', 'graded', score => 'points', max_score => '3', reference => 'is_reference');
SELECT ok(max(abs(zrt - expected)) < 1e-3 AND bool_and((zrt IS NULL) = (expected IS NULL)), 'any score is conditioned on')
FROM exam_zrts('graded') JOIN (
    SELECT examinee::text, item::text, conditional_zrt(rt, points, is_reference) OVER (PARTITION BY item) AS expected
    FROM graded) e USING (examinee, item);
SELECT ok(max(abs(zrt - expected)) < 1e-5, 'the inverse keeps fast negative')
FROM exam_zrts('experiment', zrt_method(false, 'all', 'inverse')) JOIN (
    SELECT examinee::text, item::text, (avg(1 / rt) OVER w - 1 / rt) / stddev(1 / rt) OVER w AS expected
    FROM experiment WINDOW w AS (PARTITION BY item)) e USING (examinee, item);

SELECT register('guessing', 'SELECT * FROM simulate_exam(1000, 20, reference_share => 0.5, rapid_guessers => 0.2)');
CREATE FUNCTION regular_spread(method zrt_settings) RETURNS float8 RETURN (
    SELECT stddev(zrt) FROM exam_zrts('guessing', method) z JOIN guessing g
    ON (g.examinee::text, g.item::text, g.behaviour) = (z.examinee, z.item, 'regular'));
SELECT cmp_ok(regular_spread(zrt_method()), '<', 0.8::float8, 'rapid guesses widen the plain reference');
SELECT cmp_ok(abs(regular_spread(zrt_method(trimmed => true)) - 1), '<', 0.05::float8, 'but not a trimmed one');
SELECT cmp_ok(regular_spread(zrt_method(robust => true)), '>', 0.88::float8, 'and hardly a robust one');

SELECT register('able', 'SELECT * FROM simulate_exam(1500, 60, reference_share => 0.5, ability_speed_correlation => 0.9)');
CREATE FUNCTION ability_effect(bands integer) RETURNS float8 RETURN (
    SELECT abs(corr(zrt, ability)) FROM exam_zrts('able', zrt_method(ability_bands => bands))
    JOIN (SELECT DISTINCT examinee::text, ability FROM able) a USING (examinee));
SELECT cmp_ok(ability_effect(5), '<', ability_effect(1) / 3, 'matching on ability removes most of its effect');

SELECT register('adaptive', $$SELECT * FROM simulate_exam(1500, 1000, form => 'adaptive', test_length => 30,
    reference_share => 0.3)$$);
CREATE TABLE shrunk AS SELECT s.*, p.zrt AS plain
FROM exam_zrts('adaptive', zrt_method(shrunken => true)) s JOIN exam_zrts('adaptive') p USING (examinee, item);
SELECT ok(count(zrt) = count(*) AND count(plain) < count(*), 'shrinkage gives every response a value') FROM shrunk;
SELECT ok(bool_and(zrt = plain), 'and leaves full cells alone') FROM shrunk WHERE cell_n >= 30;
SELECT ok(abs(avg(zrt)) < 0.15 AND abs(stddev(zrt) - 1) < 0.1, format('honest zRTs are standard in cells of %s on', min(cell_n)))
FROM shrunk WHERE NOT is_reference AND cell_n < 30 GROUP BY width_bucket(cell_n, ARRAY[2, 5, 10]);
SELECT is(count(*), 1500::bigint, 'a sparse exam is clustered whole') FROM cluster_examinees('adaptive', restarts => 3);
SELECT throws_ok($$SELECT cluster_items('adaptive', complete_cases => true)$$, '22000', 'the exam has no complete cases');

-- Latent profiles
CREATE TABLE late AS SELECT * FROM simulate_exam(1500, 60, reference_share => 0.3,
    leaks => ARRAY[simulated_leak(20, 0.15, start_day => 120)]);
SELECT register_exam('late', 'late', reference => 'is_reference', taken_at => 'taken_at');
SELECT cmp_ok(count(*) FILTER (WHERE (profile = 1) = (examinee_leak IS NULL)), '<', 10::bigint, 'profile 1 is the leak''s 75 users')
FROM latent_profiles('late') JOIN (SELECT DISTINCT examinee::text, examinee_leak FROM late) u USING (examinee);
SELECT ok(bool_and((share > 0.05) = (period_start > '2026-04-15')), 'whose share rises when it starts')
FROM profile_shares('late', 'month') WHERE profile = 1;
SELECT ok(bool_and(share = 0.04 AND (mean < -0.8) = (item_leak IS NOT NULL)), 'a base rate is held, and the means show the items')
FROM profile_means('late', base_rate => 0.04) JOIN (SELECT DISTINCT item::text, item_leak FROM late) i USING (item)
WHERE profile = 1;
SELECT is(count(*), 0::bigint, 'nothing is stored') FROM runs;

-- The starts are compared on a sample of the first exam. The second has 50 answers to an item.
SELECT register('many', 'SELECT * FROM simulate_exam(12000, 20, leaks => ARRAY[simulated_leak(8, 0.02, 1.5)])');
SELECT register('pool', $$SELECT * FROM simulate_exam(1000, 1000, form => 'adaptive', test_length => 50,
    leaks => ARRAY[simulated_leak(250, 0.1, 1.5)])$$);
SELECT cmp_ok(count(*) FILTER (WHERE (profile = 1) = (examinee_leak IS NULL)), '<', count(examinee_leak) / 3,
    exam || ': profile 1 is the leak''s users')
FROM (SELECT 'many' AS exam, examinee::text, examinee_leak FROM many UNION SELECT 'pool', examinee::text, examinee_leak FROM pool) u
JOIN (SELECT 'many' AS exam, * FROM latent_profiles('many') UNION ALL SELECT 'pool', * FROM latent_profiles('pool')) p
    USING (exam, examinee)
GROUP BY exam;

-- Refusals
SELECT register('open', 'SELECT * FROM simulate_exam(40, 5)');
SELECT is(count(*), 2::bigint, 'without a reference there are two kinds of zRT') FROM zrt_counts('open');
SELECT throws_ok($$SELECT item_ks_tests('open')$$, '22000', 'the exam has no reference sittings');
SELECT register_exam('untimed', 'open', rt => NULL);
SELECT throws_ok($$SELECT exam_zrts('untimed')$$, '22000', 'the exam has no response times');
SELECT lives_ok($$SELECT cluster_examinees('untimed', measure => 'score')$$, 'scores need no times');
SELECT register('alone', 'SELECT * FROM simulate_exam(1, 30)');
SELECT throws_ok($$SELECT cluster_items('alone')$$, '22000', 'no response has a zrt');
SELECT throws_ok($$SELECT item_factors('open', 5)$$, '22000', 'the correlations do not support so many factors');
SELECT register('crowd', 'SELECT * FROM simulate_exam(3001, 2)');
SELECT throws_ok($$SELECT examinee_correlations('crowd')$$, '54000', 'too many variables to correlate');
SELECT throws_ok('SELECT ' || call, '22023', NULL, call) FROM unnest(ARRAY[
    $$exam_zrts(NULL)$$, $$exam_zrts('open', NULL)$$, $$exam_zrts('open', zrt_method(transform => 'cube'))$$,
    $$exam_zrts('open', zrt_method(robust => NULL))$$, $$exam_zrts('open', zrt_method(ability_bands => 0))$$,
    $$zrt_counts('open', 'NaN')$$, $$cluster_items('open', 6)$$, $$cluster_items('open', 0)$$,
    $$cluster_items('open', restarts => 0)$$, $$latent_profiles('open', 1, 0.1)$$, $$latent_profiles('open', 2, 1)$$,
    $$latent_profiles('open', factors => -1)$$, $$item_factors('open', 0)$$, $$item_factors('open', measure => 'x')$$]) call;

SELECT * FROM finish();
