SELECT no_plan();

-- Loads the first days at once, and then looks at intervals until the stream ends.
CREATE PROCEDURE monitor(name text, stream text, first_days integer, step integer, options text DEFAULT '')
LANGUAGE plpgsql AS $$
DECLARE
    days integer;
BEGIN
    EXECUTE format('CREATE TABLE all_%s AS SELECT *, taken_at::date - ''2026-01-01'' AS day FROM (%s) s', name, stream);
    EXECUTE format('CREATE INDEX ON all_%s (day)', name);
    EXECUTE format('CREATE TABLE %s AS SELECT * FROM all_%1$s WHERE day < %s', name, first_days);
    EXECUTE format('CREATE INDEX ON %s (taken_at)', name);
    EXECUTE format('SELECT forensics.register_exam(%L, %1$L, taken_at => ''taken_at'' %s)', name, options);
    EXECUTE format('SELECT max(day) FROM all_%s', name) INTO days;
    PERFORM forensics.monitor_exam(name);
    FOR day IN first_days..days BY step LOOP
        EXECUTE format('INSERT INTO %s SELECT * FROM all_%1$s WHERE day BETWEEN $1 AND $2', name) USING day, day + step - 1;
        PERFORM forensics.monitor_exam(name);
    END LOOP;
END
$$;
CREATE VIEW ever_flagged AS
SELECT exam, 'item ' || v.item AS what FROM forensics.item_verdicts v JOIN forensics.exams USING (exam_id) WHERE status = 'flagged'
UNION
SELECT exam, 'sitting ' || sitting_id FROM forensics.sitting_verdicts JOIN forensics.exams USING (exam_id) WHERE status = 'flagged';

CALL monitor('year', 'SELECT * FROM forensics.simulate_exam(examinees => 2000, items => 20, days => 365,
    reference_share => 0.075, later_ability => 0.3, later_speed => 0.1, rapid_guessers => 0.03)', 30, 1,
    $$, reference => 'is_reference'$$);
SELECT is_empty($$SELECT what FROM ever_flagged WHERE exam = 'year'$$,
    'a clean year of daily looks, on a small reference and an abler cohort, raises no flag');

CALL monitor('retakes', 'SELECT * FROM forensics.simulate_exam(examinees => 1500, items => 30, days => 90, retakers => 0.3)',
    20, 10, $$, attempt => 'attempt'$$);
SELECT is_empty($$SELECT what FROM ever_flagged WHERE exam = 'retakes'$$, 'nor do retakers who remember items');
SELECT is(count(*), (SELECT count(*) FROM retakes WHERE item = 1), 'each attempt has a result')
FROM forensics.examinee_results WHERE exam = 'retakes';

CALL monitor('single', 'SELECT * FROM forensics.simulate_exam(examinees => 3000, items => 30, days => 60,
    leaks => ARRAY[forensics.simulated_leak(items => 1, share => 0.5, speed_gain => 1.25, start_day => 40)])', 20, 5);
SELECT set_eq($$SELECT what FROM ever_flagged WHERE exam = 'single'$$, $$SELECT 'item ' || item FROM single WHERE item_leak > 0$$,
    'one item that many know is flagged on its own, without a reference');

CALL monitor('two', 'SELECT examinee, item, score, rt, taken_at::date, item_leak FROM forensics.simulate_exam(
    examinees => 2400, items => 60, days => 60, leaks => ARRAY[
        forensics.simulated_leak(items => 12, share => 0.1, speed_gain => 1.25, start_day => 0),
        forensics.simulated_leak(items => 12, share => 0.1, speed_gain => 1.25, start_day => 45)])', 20, 5);
SELECT set_eq($$SELECT item::integer, leak FROM forensics.flagged_items WHERE exam = 'two'$$,
    'SELECT item, item_leak FROM two WHERE item_leak > 0', 'a leak inside the baseline and a later one are told apart');

CALL monitor('tip', 'SELECT examinee, item, score, rt, examinee_leak,
        CASE WHEN examinee % 50 > 0 THEN taken_at::text END AS taken_at
    FROM forensics.simulate_exam(examinees => 1000, items => 40, days => 40)', 2, 6, $$, known_items => '{1,2,3,4,5,6}'$$);
SELECT cmp_ok(baseline_sittings, '>=', 200::bigint, 'a small baseline is renewed as the exam grows')
FROM forensics.monitor_status WHERE exam = 'tip';
INSERT INTO tip SELECT * FROM all_tip WHERE day IS NULL;
UPDATE tip SET score = 1, rt = rt / 4.5 WHERE examinee = 50 AND item <= 6;
UPDATE tip SET taken_at = '2926-01-01' WHERE examinee = 100;
SELECT forensics.monitor_exam('tip') AS run \gset
SELECT is(count(*), 1000::bigint, 'dates as text, missing dates and future dates lose no sitting')
FROM forensics.examinee_results WHERE exam = 'tip';
SELECT cmp_ok(window_start, '<', '2026-03-01', 'and do not move the window') FROM forensics.monitor_status WHERE exam = 'tip';
SELECT is(examinee, '50', 'new sittings are tested on the known items')
FROM forensics.examinee_results WHERE exam = 'tip' ORDER BY known_items_p_value LIMIT 1;

CALL monitor('untimed', 'SELECT * FROM forensics.simulate_exam(examinees => 800, items => 80, days => 20, timed => false,
    form => ''linear_on_the_fly'')', 10, 5, ', rt => NULL');
SELECT results_eq($$SELECT DISTINCT status IN ('clear', 'watch') FROM forensics.examinee_results WHERE exam = 'untimed'$$,
    'VALUES (true)', 'an untimed pool is monitored');

-- The last sitting copies one from three days before.
CALL monitor('copied', 'SELECT * FROM forensics.simulate_exam(examinees => 600, items => 120, days => 12)', 9, 3,
    $$, choice => 'choice'$$);
INSERT INTO copied (examinee, item, score, choice, rt, taken_at)
SELECT 9999, item, score, choice, rt * (1 + item % 5) / 3, '2026-01-13' FROM copied
WHERE examinee = (SELECT examinee FROM copied WHERE day = 9 GROUP BY 1 ORDER BY sum(score), 1 OFFSET 10 LIMIT 1);
SELECT forensics.monitor_exam('copied') AS run \gset
SELECT set_eq($$SELECT examinee FROM forensics.flagged_examinees WHERE exam = 'copied'$$,
    format('SELECT unnest(ARRAY[first_examinee, second_examinee]) FROM forensics.similar_pairs
        WHERE run_id = %s AND ''9999'' IN (first_examinee, second_examinee) AND p_value < 1e-6', :run),
    'a new sitting is paired with those of the window');
SELECT is(count(*), 2::bigint, 'and both are flagged') FROM forensics.flagged_examinees WHERE exam = 'copied';
SELECT is(min(ring_p_value), 1::float8, 'a group too weak to be a ring counts against nobody')
FROM forensics.examinee_results WHERE exam = 'copied';

CALL monitor('ring', 'SELECT * FROM forensics.simulate_exam(examinees => 1200, items => 100, days => 24, leaks => ARRAY[
        forensics.simulated_leak(items => 20, share => 0.1, speed_gain => 1.25, start_day => 10),
        forensics.simulated_leak(items => 60, share => 0.06, speed_gain => 0, key_errors => 0.3, start_day => 18)])', 9, 3,
    $$, choice => 'choice'$$);
SELECT cmp_ok(avg((status = 'flagged' AND ring_p_value < 1e-4)::integer), '>=', 0.8, 'a ring is found beside a known leak')
FROM forensics.examinee_results WHERE exam = 'ring' AND examinee::integer IN (SELECT examinee FROM ring WHERE examinee_leak = 2);
SELECT cmp_ok(count(*), '<=', 2::bigint, 'with few false flags')
FROM forensics.flagged_examinees WHERE exam = 'ring' AND examinee::integer NOT IN (SELECT examinee FROM ring WHERE examinee_leak > 0);

SELECT forensics.register_exam('undated', 'untimed', rt => NULL);
SELECT throws_ok($$SELECT forensics.monitor_exam('undated')$$, '22023', 'exam "undated" has no dates to be monitored by');

SELECT finish();
