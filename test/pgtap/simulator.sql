SET search_path = public, forensics;
SELECT no_plan();

SELECT results_eq('SELECT * FROM simulate_exam(20, 9, 4)', 'SELECT * FROM simulate_exam(20, 9, 4)', 'a seed repeats');
SELECT results_ne('SELECT rt FROM simulate_exam(20, 9, 4)', 'SELECT rt FROM simulate_exam(20, 9, 5)', 'seeds differ');
SELECT is(count(rt), 0::bigint, 'an untimed exam has no times') FROM simulate_exam(20, 9, timed => false);

CREATE TABLE made AS SELECT * FROM simulate_exam(
    1000, 60, reference_share => 0.3, retakers => 0.1, end_guessers => 0.1, omit_rate => 0.02, shuffled => true,
    leaks => ARRAY[simulated_leak(10, 0.1, start_day => 120), simulated_leak(20, 0.5, key_errors => 0.25, centre => 3)]);
SELECT ok(bool_and(score = (choice = key)::int), 'scores follow the key') FROM made;
SELECT ok(bool_and((behaviour = 'omit') = (score IS NULL)), 'only omits lack a score') FROM made;
SELECT is(count(DISTINCT (examinee, attempt, item_position)), count(*), 'no position repeats') FROM made;
SELECT ok(min(item_position) > 42, 'guessing at the end is at the end') FROM made WHERE behaviour = 'guess';
SELECT ok(min(attempt) = 2, 'only retakers remember') FROM made WHERE behaviour = 'memory';
SELECT ok(max(taken_at) FILTER (WHERE is_reference) <= min(taken_at) FILTER (WHERE NOT is_reference),
    'the reference comes first') FROM made;
SELECT ok(bool_and(examinee_leak = item_leak AND NOT is_reference), 'users know their own leak''s items')
FROM made WHERE behaviour = 'preknowledge';
SELECT ok(min(taken_at) >= '2026-05-01 00:00+00', 'a leak waits for its day') FROM made WHERE examinee_leak = 1;
SELECT results_eq($$SELECT DISTINCT centre FROM made WHERE examinee_leak = 2$$, ARRAY[3], 'or keeps to its centre');
SELECT results_eq($$SELECT count(DISTINCT item), count(DISTINCT (item, choice)) FROM made
    WHERE behaviour = 'preknowledge' AND score = 0$$, 'VALUES (5::bigint, 5::bigint)', 'a key''s errors are shared');

CREATE FUNCTION agreement(misconceptions float8) RETURNS numeric RETURN (
    SELECT sum(n * (n - 1)) / sum(n * (wrong - 1)) FROM (
        SELECT count(*) AS n, sum(count(*)) OVER (PARTITION BY school, item) AS wrong
        FROM simulate_exam(1000, 40, misconceptions => misconceptions) WHERE score = 0 GROUP BY school, item, choice) c);
SELECT cmp_ok(agreement(0.5), '>', agreement(0) + 0.08, 'a school with misconceptions shares wrong answers');

SELECT ok(abs(avg(ability) FILTER (WHERE NOT is_reference) - avg(ability) FILTER (WHERE is_reference) - 1) < 0.15
    AND abs(avg(speed) FILTER (WHERE NOT is_reference) + 0.3) < 0.03, 'a later cohort differs as asked')
FROM simulate_exam(2000, 1, reference_share => 0.5, later_ability => 1, later_speed => -0.3);
SELECT ok(abs(avg(speed) + ln(1.5)) < 0.03, 'extra time is slower') FROM simulate_exam(2000, 1, extra_time => 1);

SELECT throws_ok(format('SELECT simulate_exam(%s)', arguments), '22023', NULL, arguments) FROM unnest(ARRAY[
    '0', 'NULL', '5000000, 5000', 'form => ''oral''', 'test_length => 10', 'options => 1', 'retakers => ''NaN''',
    'first_day => ''infinity''', 'leaks => NULL', 'leaks => ''{NULL}''', 'leaks => ARRAY[simulated_leak(101)]',
    'leaks => ARRAY[simulated_leak(NULL)]', 'leaks => ARRAY[simulated_leak(centre => 11)]',
    'leaks => ARRAY[simulated_leak(share => 0.6), simulated_leak(share => 0.6)]']) arguments;

SELECT ok(abs(avg(ln(rt)) - mean) < 0.06 AND abs(stddev(ln(rt)) - sd) < 0.04, 'the experiment follows Table 1')
FROM generate_series(1, 60) seed, simulate_experiment(seed)
JOIN (VALUES ('control', true, 4.05, 0.78), ('item_only', true, 2.73, 1.15), ('item_and_answer', true, 2.53, 0.93),
        ('control', false, 4.36, 0.75), ('item_only', false, 4.25, 1.03), ('item_and_answer', false, 4.48, 1.00))
    paper (condition, disclosed, mean, sd) USING (condition, disclosed)
GROUP BY mean, sd;

SELECT * FROM finish();
