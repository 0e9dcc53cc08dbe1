SELECT no_plan();

CREATE TABLE responses AS
SELECT * FROM forensics.simulate_exam(examinees => 800, items => 80, seed => 4, reference_share => 0.3, leaks => ARRAY[
    forensics.simulated_leak(items => 16, share => 0.15, speed_gain => 1.3),
    forensics.simulated_leak(items => 20, share => 0.08, speed_gain => 0.8)]);
SELECT forensics.register_exam('exam', 'responses', reference => 'is_reference');
SELECT forensics.analyze_exam('exam') AS run \gset

CREATE VIEW found AS
SELECT l.*, (SELECT mode() WITHIN GROUP (ORDER BY r.item_leak) FROM forensics.flagged_items f
        JOIN responses r ON r.item::text = f.item WHERE f.leak = l.leak) AS planted
FROM forensics.leaks l;
SELECT results_eq('SELECT planted, items FROM found ORDER BY 1', 'VALUES (1, 16::bigint), (2, 20)',
    'two leaks are told apart, each with its items');
SELECT cmp_ok(max(abs(speed_gain - CASE planted WHEN 1 THEN 1.3 ELSE 0.8 END)), '<', 0.2::float8, 'and its speed gain')
FROM found;
SELECT cmp_ok(avg((found.planted IS NOT DISTINCT FROM r.examinee_leak)::integer), '>', 0.98,
    'flagged sittings point to their leak')
FROM forensics.flagged_examinees f
JOIN (SELECT DISTINCT examinee::text, examinee_leak FROM responses) r USING (examinee)
LEFT JOIN found USING (leak);
SELECT is(sum(users), (SELECT count(leak) FROM forensics.flagged_examinees)::numeric, 'which counts them')
FROM forensics.leaks;
SELECT is_empty($$SELECT FROM forensics.examinee_results WHERE status = 'clear' AND leak IS NOT NULL$$,
    'a clear sitting points to none');
SELECT matches(min(reason), '^Answered \d+ of \d+ items of leak \d correctly where the other items predict \d+, in \d+%',
    'a reason gives the counts and the time') FROM forensics.flagged_examinees WHERE leak IS NOT NULL;
SELECT ok(bool_and(combined_p_value < 0.01 AND time_p_value < 0.01 AND fast_correct > expected_fast_correct),
    'the published tests are reported') FROM forensics.flagged_items WHERE leak = (SELECT leak FROM found WHERE planted = 1);

-- A tip: too few items for a leak to be told from a testlet, without a reference.
CREATE TABLE tipped AS
SELECT * FROM forensics.simulate_exam(examinees => 600, items => 50, seed => 2,
    leaks => ARRAY[forensics.simulated_leak(items => 7, share => 0.1, speed_gain => 1.5)]);
SELECT forensics.register_exam('tip', 'tipped',
    known_items => (SELECT array_agg(DISTINCT item::text) FROM tipped WHERE item_leak IS NOT NULL));
SELECT forensics.analyze_exam('tip') AS ignored \gset
SELECT unnest(ARRAY[cmp_ok(count(examinee_leak), '>=', 48::bigint, 'known items show their users'),
    cmp_ok(count(*) - count(examinee_leak), '<=', 1::bigint, 'and hardly anyone else')])
FROM forensics.flagged_examinees JOIN (SELECT DISTINCT examinee::text, examinee_leak FROM tipped) t USING (examinee)
WHERE exam = 'tip' AND known_items_p_value < 0.001;

-- The drill
CREATE TABLE before AS SELECT * FROM forensics.examinee_results;
SELECT forensics.input_digest('exam') AS digest \gset
BEGIN READ ONLY;
SELECT json_agg(d) AS drilled FROM forensics.drill_exam('exam', items => 20, share => 0.1, trials => 2) d \gset
COMMIT;
SELECT unnest(ARRAY[is(json_agg(d)::text, :'drilled', 'a drill writes nothing, and repeats with its seed'),
    ok(bool_and(users_planted = 56 AND items_planted = 20), 'it plants what was asked for'),
    ok(bool_and(users_found >= 50 AND items_found >= 18), 'finds it'),
    ok(sum(false_examinee_flags) <= 4 AND sum(false_item_flags) <= 3, 'and does not count the real leaks as false flags')])
FROM forensics.drill_exam('exam', items => 20, share => 0.1, trials => 2) d;
SELECT is(forensics.input_digest('exam'), :'digest', 'the table is as it was');
SELECT bag_eq('TABLE forensics.examinee_results', 'TABLE before', 'and so are the results');
SELECT throws_ok($$SELECT forensics.drill_exam('exam', 81)$$, '22023', 'items must be between 1 and 80');
SELECT throws_ok($$SELECT forensics.drill_exam('exam', 5, share => 'NaN')$$, '22023', 'share must be between 0 and 1');
SELECT throws_ok($$SELECT forensics.drill_exam('exam', NULL)$$, '22023', 'items must not be null');

SELECT * FROM finish();
