\echo A simulated exam of 2,000 examinees and 100 items, in which 5% of the examinees know 20 items.
\echo The analysis is told neither who nor which.
\echo

CREATE UNLOGGED TABLE responses AS
SELECT examinee, item, score, rt, choice, taken_at, centre, examinee_leak, item_leak
FROM forensics.simulate_exam(examinees => 2000, items => 100, seed => 1,
    leaks => ARRAY[forensics.simulated_leak(items => 20, share => 0.05)]);

SELECT forensics.register_exam('demo', 'responses', choice => 'choice', taken_at => 'taken_at', groups => '{centre}',
    cut_score => 0.6) \g /dev/null
