SELECT no_plan();

CREATE TABLE responses AS
SELECT *, CASE WHEN examinee > 10 THEN examinee % 2 = 0 END AS "Odd ""name"""
FROM forensics.simulate_exam(examinees => 800, items => 50, seed => 2, retakers => 0.05,
    leaks => ARRAY[forensics.simulated_leak(items => 15, share => 0.5, speed_gain => 1.25, centre => 3)]);
SELECT forensics.register_exam('grouped', 'responses', attempt => 'attempt', groups => '{centre,school}'),
    forensics.register_exam('plain', 'responses', attempt => 'attempt');
SELECT throws_ok($$SELECT forensics.flag_rates('plain', 'centre')$$, '42704', NULL, 'rates need a run');
SELECT count(forensics.analyze_exam(exam)) AS runs FROM forensics.exams \gset

SELECT results_eq($$SELECT group_name FROM forensics.group_results WHERE group_column = 'centre' AND status = 'flagged'$$,
    $$VALUES ('3')$$, 'the centre with the leak is flagged, and no other');
SELECT bag_eq($$SELECT group_name, sittings FROM forensics.group_results WHERE group_column = 'school'$$,
    'SELECT school::text, count(DISTINCT (examinee, attempt))::integer FROM responses GROUP BY 1', 'every group is listed');
SELECT bag_eq($$SELECT examinee, attempt, status, evidence FROM forensics.examinee_results WHERE exam = 'grouped'$$,
    $$SELECT examinee, attempt, status, evidence FROM forensics.examinee_results WHERE exam = 'plain'$$,
    'groups change no person''s result');

SELECT bag_eq($$SELECT value, sittings, flagged, watched FROM forensics.flag_rates('plain', 'centre')$$,
    $$SELECT group_name, sittings::bigint, flagged::bigint, watched::bigint FROM forensics.group_results
    WHERE group_column = 'centre'$$, 'rates are given by a column that was never registered');
SELECT ok(bool_and(flag_rate BETWEEN flag_rate_low AND flag_rate_high
        AND (value = '3') = (flag_rate_low > others_flag_rate AND excess_p_value < 1e-6)),
    'their intervals single out that centre')
FROM forensics.flag_rates('plain', 'centre');
SELECT results_eq($$SELECT count(*), count(value), sum(sittings)::bigint FROM forensics.flag_rates('plain', 'Odd "name"')$$,
    $$SELECT 3::bigint, 2::bigint, count(*) FROM forensics.examinee_results WHERE exam = 'plain'$$, 'NULL has its own row');
SELECT throws_ok($$SELECT forensics.flag_rates('plain', 'absent')$$, '42704', NULL, 'an unknown column');
CREATE FUNCTION hint_of(query text, OUT hint text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE query;
EXCEPTION WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS hint = PG_EXCEPTION_HINT;
END
$$;
SELECT alike(hint_of($$SELECT forensics.flag_rates('plain', 'absent')$$), '%by_column%', 'whose remedy is another argument');
SELECT throws_ok($$SELECT forensics.flag_rates('plain', 'score')$$, '22000', NULL, 'a column that varies within a sitting');
SELECT throws_ok($$SELECT forensics.flag_rates('plain', 'centre', 95)$$, '22023', NULL, 'a confidence in per cent');
SELECT throws_ok($$SELECT forensics.flag_rates('plain', NULL)$$, '22023', NULL, 'no column');

SELECT finish();
