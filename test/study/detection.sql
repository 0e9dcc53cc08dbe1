-- Runs analyze_exam on default settings over simulated exams, and sets its flags against the truth. Beside it stands
-- van der Linden & Belov's combined test, put through the same Benjamini-Hochberg rule at 5%.
SET client_min_messages = error;
CREATE EXTENSION exam_forensics;

-- Odd seeds have a reference (the first 40%) and even seeds none, unless the design says otherwise.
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

CREATE TABLE outcomes (name text, has_reference boolean, judged text, planted bigint, found bigint, wrong bigint);
CREATE UNLOGGED TABLE responses AS
SELECT examinee, attempt, item, item_position, score, rt, choice, taken_at, is_reference, examinee_leak, item_leak
FROM forensics.simulate_exam() WITH NO DATA;

CREATE PROCEDURE run(design designs, seed integer) LANGUAGE plpgsql AS $$
BEGIN
    TRUNCATE responses;
    EXECUTE format('INSERT INTO responses
        SELECT examinee, attempt, item, item_position, score, rt, choice, taken_at, is_reference, examinee_leak, item_leak
        FROM forensics.simulate_exam(seed => $1, reference_share => $2, %s)', design.arguments) USING seed, seed % 2 * 0.4;
    -- Half of the runs are also told the options, the dates and the positions.
    PERFORM forensics.register_exam('study', 'responses', attempt => 'attempt', reference => 'is_reference',
        rt => CASE WHEN design.arguments !~ 'timed => false' THEN 'rt' END, choice => CASE WHEN seed % 4 < 2 THEN 'choice' END,
        taken_at => CASE WHEN seed % 4 < 2 THEN 'taken_at' END, item_position => CASE WHEN seed % 4 < 2 THEN 'item_position' END);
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
        UNION ALL SELECT 'published', is_planted, min(adjusted) OVER (ORDER BY p DESC) <= 0.05 FROM items)
    SELECT design.name, seed % 2 = 1, judged, count(*) FILTER (WHERE is_planted),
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
FROM designs d JOIN outcomes USING (name) WHERE kind <> 'leak' GROUP BY d.ctid, name, runs ORDER BY d.ctid;

\echo '| Leak | Users found | Items found | Items found by the published test |'
SELECT format('| %s | %s |', name, string_agg(cell, ' | ' ORDER BY judged))
FROM designs d JOIN (
    SELECT name, judged, format('%s, %s', percent(sum(found) FILTER (WHERE has_reference), sum(planted) FILTER (WHERE has_reference)),
        percent(sum(found) FILTER (WHERE NOT has_reference), sum(planted) FILTER (WHERE NOT has_reference))) AS cell
    FROM outcomes GROUP BY name, judged) cells USING (name)
WHERE kind = 'leak' GROUP BY d.ctid, name ORDER BY d.ctid;

SELECT format('False flags over all the leaks, %s: %s of %s', judged, sum(wrong), sum(found + wrong))
FROM outcomes JOIN designs USING (name) WHERE kind = 'leak' GROUP BY judged ORDER BY judged;
