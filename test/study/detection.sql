-- Runs analyze_exam on default settings over simulated exams, and sets its flags against the truth. Beside it stands
-- van der Linden & Belov's combined test, put through the same Benjamini-Hochberg rule at 5%.
SET client_min_messages = error;
CREATE EXTENSION exam_forensics;

CREATE TABLE designs (kind text, name text, runs integer, arguments text);
INSERT INTO designs
SELECT 'clean', format('%s, %s examinees', form_name, examinees), runs,
    format('examinees => %s, items => %s, test_length => 40, form => %L', examinees, pool, form)
FROM (VALUES ('Fixed', 'fixed', 40), ('Linear on the fly', 'linear_on_the_fly', 160), ('Adaptive', 'adaptive', 160))
        AS forms (form_name, form, pool),
    (VALUES (200, 400), (2000, 200), (20000, 8), (100000, 4)) AS sizes (examinees, runs);
INSERT INTO designs
SELECT 'innocent', name, 40, 'examinees => 1500, items => 50, ' || arguments FROM (VALUES
    ('10% guess rapidly', 'rapid_guessers => 0.1'),
    ('30% guess at the end', 'end_guessers => 0.3'),
    ('30% guess at the end, untimed', 'end_guessers => 0.3, timed => false'),
    ('20% hurry at the end', 'end_hurriers => 0.2'),
    ('10% have extra time', 'extra_time => 0.1'),
    ('20% retake', 'retakers => 0.2, form => ''linear_on_the_fly'', test_length => 25'),
    ('Later cohort 0.8 SD stronger, and faster', 'later_ability => 0.8, later_speed => 0.3'),
    ('Later cohort 0.8 SD weaker, and slower', 'later_ability => -0.8, later_speed => -0.3'),
    ('Time factors hold 30% of the variance', 'time_factor_share => 0.3')) AS innocent (name, arguments);
INSERT INTO designs
SELECT 'leak', name, 20, format('examinees => 1500, %s, leaks => ARRAY[forensics.simulated_leak(%s)]', exam, leak)
FROM (VALUES
    ('5% know 20 of 100, gain 1.25', 'items => 100', 'speed_gain => 1.25'),
    ('5% know 20 of 100, gain 0.6', 'items => 100', 'speed_gain => 0.6'),
    ('1% know 20 of 100, gain 1.25', 'items => 100', 'share => 0.01, speed_gain => 1.25'),
    ('1% know 20 of 100, gain 0.6', 'items => 100', 'share => 0.01, speed_gain => 0.6'),
    ('75% know 20 of 100, gain 1', 'items => 100', 'share => 0.75'),
    ('10% know 35 of 100, at a normal pace', 'items => 100', 'items => 35, share => 0.1, speed_gain => 0'),
    ('10% know 35 of 100, untimed', 'items => 100, timed => false', 'items => 35, share => 0.1'),
    ('5% know 50 of 200, linear on the fly', 'items => 200, form => ''linear_on_the_fly''', 'items => 50'),
    ('5% know 50 of 200, adaptive', 'items => 200, form => ''adaptive''', 'items => 50'),
    ('10% know 5 of 100, gain 1.25', 'items => 100', 'items => 5, share => 0.1, speed_gain => 1.25'),
    ('20% know 1 of 100, gain 1.25', 'items => 100', 'items => 1, share => 0.2, speed_gain => 1.25')
) AS leaks (name, exam, leak);
INSERT INTO designs
SELECT 'shared answers: honest', * FROM (VALUES
    ('Fixed, 500 × 60', 200, 'examinees => 500, items => 60'),
    ('The same, with guessing, omissions and retakes', 200,
        'examinees => 500, items => 60, rapid_guessers => 0.05, end_guessers => 0.1, omit_rate => 0.03, retakers => 0.1'),
    ('Linear on the fly, 500 × 50 of 200', 200, $$examinees => 500, items => 200, form => 'linear_on_the_fly'$$),
    ('Adaptive, 500 × 50 of 200', 200, $$examinees => 500, items => 200, form => 'adaptive'$$),
    ('Fixed, 20,000 × 100', 5, 'examinees => 20000'),
    ('1,000 × 100 in 20 schools, `misconceptions => 0.2`', 40, 'misconceptions => 0.2'),
    ('The same, `misconceptions => 0.5`', 40, 'misconceptions => 0.5'),
    ('2,000 × 150 in 40 schools, `misconceptions => 1`', 20, 'examinees => 2000, items => 150, schools => 40, misconceptions => 1')
) AS honest;
INSERT INTO designs
SELECT 'shared answers: ring', name, 20,
    format('misconceptions => %s, leaks => ARRAY[forensics.simulated_leak(%s, %s, 0, %s, %s)]',
        misconceptions, items, people / 1000.0, recall, key_errors)
FROM (VALUES
    ('As stated', 0, 40, 15, 0.9, 0.2),
    ('Among schools with `misconceptions => 0.2`', 0.2, 40, 15, 0.9, 0.2),
    ('5 people', 0, 40, 5, 0.9, 0.2),
    ('200 people', 0, 40, 200, 0.9, 0.2),
    ('450 people', 0, 40, 450, 0.9, 0.2),
    ('60% of the key taken', 0, 40, 15, 0.6, 0.2),
    ('20-item key', 0, 20, 15, 0.9, 0.2),
    ('5% of the key wrong', 0, 40, 15, 0.9, 0.05)
) AS rings (name, misconceptions, items, people, recall, key_errors);

CREATE TABLE outcomes (name text, has_reference boolean, judged text, total bigint, planted bigint, found bigint, wrong bigint);
CREATE UNLOGGED TABLE responses AS
SELECT examinee, attempt, item, item_position, score, rt, choice, taken_at, is_reference, examinee_leak, item_leak
FROM forensics.simulate_exam() WITH NO DATA;

CREATE PROCEDURE run(design designs, seed integer) LANGUAGE plpgsql AS $$
DECLARE
    -- Half of the runs have a reference, and half are told the options, the dates and the positions. Those on shared
    -- answers are all told, and have none.
    on_answers constant boolean := design.kind ^@ 'shared answers';
    has_reference constant boolean := seed % 2 = 1 AND NOT on_answers;
    is_told constant boolean := seed % 4 < 2 OR on_answers;
BEGIN
    TRUNCATE responses;
    EXECUTE format('INSERT INTO responses
        SELECT examinee, attempt, item, item_position, score, rt, choice, taken_at, is_reference, examinee_leak, item_leak
        FROM forensics.simulate_exam(seed => $1, reference_share => $2, %s)', design.arguments)
    USING seed, has_reference::integer * 0.4;
    PERFORM forensics.register_exam('study', 'responses', attempt => 'attempt', reference => 'is_reference',
        rt => CASE WHEN design.arguments !~ 'timed => false' THEN 'rt' END, choice => CASE WHEN is_told THEN 'choice' END,
        taken_at => CASE WHEN is_told THEN 'taken_at' END, item_position => CASE WHEN is_told THEN 'item_position' END);
    PERFORM forensics.analyze_exam('study');

    INSERT INTO outcomes
    WITH users AS (SELECT DISTINCT examinee::text, attempt::text FROM responses WHERE examinee_leak IS NOT NULL),
    items AS MATERIALIZED (
        SELECT status, item IN (SELECT item::text FROM responses WHERE item_leak IS NOT NULL) AS is_planted, p,
            p * count(p) OVER () / rank() OVER (ORDER BY p) AS adjusted
        FROM forensics.item_results, coalesce(combined_p_value, response_p_value) AS p),
    flags (judged, is_planted, is_flagged) AS (
        SELECT 'examinees', (examinee, attempt) IN (TABLE users), status = 'flagged' FROM forensics.examinee_results
        UNION ALL SELECT 'items', is_planted, status = 'flagged' FROM items
        UNION ALL SELECT 'published', is_planted, min(adjusted) OVER (ORDER BY p DESC) <= 0.05 FROM items
        UNION ALL SELECT 'ring p-values', false, ring_p_value < 0.01 FROM forensics.examinee_results
        UNION ALL SELECT 'rings', false, true FROM forensics.rings)
    SELECT design.name, has_reference, judged, count(*), count(*) FILTER (WHERE is_planted),
        count(*) FILTER (WHERE is_planted AND is_flagged), count(*) FILTER (WHERE is_flagged AND NOT is_planted)
    FROM flags GROUP BY judged;
    PERFORM forensics.drop_exam('study');
END
$$;

-- Each design has seeds of its own.
SELECT format('CALL run(%L, %s)', d, 1000 * number + seed)
FROM (SELECT d, row_number() OVER () AS number FROM designs d) numbered, generate_series(1, (d).runs) AS seed
WHERE strpos((d).kind || ' ' || (d).name, :'only') > 0 \gexec

CREATE FUNCTION percent(part numeric, whole numeric) RETURNS text RETURN round(100 * part / nullif(whole, 0)) || '%';
\pset format unaligned
\pset tuples_only
\echo '| Honest exam | Runs | With an examinee flagged | With an item flagged | With an item flagged by the published test |'
SELECT format('| %s | %s | %s | %s | %s |', name, runs, count(*) FILTER (WHERE judged = 'examinees' AND wrong > 0),
    count(*) FILTER (WHERE judged = 'items' AND wrong > 0), count(*) FILTER (WHERE judged = 'published' AND wrong > 0))
FROM designs d JOIN outcomes USING (name) WHERE kind IN ('clean', 'innocent') GROUP BY d.ctid, name, runs ORDER BY d.ctid;

\echo '| Leak | Users found | Items found | Items found by the published test |'
SELECT format('| %s | %s |', name, string_agg(cell, ' | ' ORDER BY judged))
FROM designs d JOIN (
    SELECT name, judged, format('%s, %s', percent(sum(found) FILTER (WHERE has_reference), sum(planted) FILTER (WHERE has_reference)),
        percent(sum(found) FILTER (WHERE NOT has_reference), sum(planted) FILTER (WHERE NOT has_reference))) AS cell
    FROM outcomes WHERE judged !~ '^ring' GROUP BY name, judged) cells USING (name)
WHERE kind = 'leak' GROUP BY d.ctid, name ORDER BY d.ctid;

SELECT format('False flags over all the leaks, %s: %s of %s', judged, sum(wrong), sum(found + wrong))
FROM outcomes JOIN designs USING (name) WHERE kind = 'leak' AND judged !~ '^ring' GROUP BY judged ORDER BY judged;

\echo '| Honest exam | Runs | With a ring | With an examinee flagged | Sittings with `ring_p_value` < 0.01 |'
SELECT format('| %s | %s | %s | %s | %s%% |', name, runs, count(*) FILTER (WHERE judged = 'rings'),
    count(*) FILTER (WHERE judged = 'examinees' AND wrong > 0),
    round(100 * sum(wrong) FILTER (WHERE judged = 'ring p-values') / sum(total) FILTER (WHERE judged = 'examinees'), 1))
FROM designs d JOIN outcomes USING (name) WHERE kind = 'shared answers: honest' GROUP BY d.ctid, name, runs ORDER BY d.ctid;

\echo '| Ring | Runs with a ring found | Users flagged | Others flagged, in all runs | Key''s items flagged |'
SELECT format('| %s | %s | %s | %s | %s |', name, count(*) FILTER (WHERE judged = 'rings'),
    percent(sum(found) FILTER (WHERE judged = 'examinees'), sum(planted) FILTER (WHERE judged = 'examinees')),
    sum(wrong) FILTER (WHERE judged = 'examinees'),
    percent(sum(found) FILTER (WHERE judged = 'items'), sum(planted) FILTER (WHERE judged = 'items')))
FROM designs d JOIN outcomes USING (name) WHERE kind = 'shared answers: ring' GROUP BY d.ctid, name ORDER BY d.ctid;
