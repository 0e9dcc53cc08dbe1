-- Roles outlive a database, so all this is rolled back.
BEGIN;
SELECT no_plan();

CREATE TABLE responses AS
SELECT 'person' || examinee || '.' AS examinee, attempt, item, score, rt, 'option' || choice AS choice, taken_at, centre,
    is_reference
FROM forensics.simulate_exam(examinees => 500, items => 40, seed => 1, reference_share => 0.4, retakers => 0.03,
    omit_rate => 0.01, leaks => ARRAY[forensics.simulated_leak(items => 12, share => 0.15, speed_gain => 1.25)]);
SELECT forensics.register_exam('exam', 'responses', attempt => 'attempt', choice => 'choice', taken_at => 'taken_at',
    reference => 'is_reference', groups => '{centre}', cut_score => 0.6);
SELECT throws_ok($$SELECT forensics.exam_report('exam')$$, '42704', 'exam "exam" has no run', 'a report needs a run');
SELECT forensics.analyze_exam('exam') AS run \gset

CREATE VIEW chosen AS
SELECT DISTINCT ON (status) status, examinee, attempt FROM forensics.examinee_history
WHERE run_id = :run AND status IN ('flagged', 'clear') ORDER BY status, evidence DESC;
CREATE VIEW pages AS
SELECT 'exam' AS kind, forensics.exam_report('exam', :run) AS page
UNION ALL SELECT status, forensics.sitting_report('exam', examinee, attempt, :run) FROM chosen;
CREATE TABLE first_pages AS TABLE pages;

-- What they say
SELECT alike(page, format('%%<b>%s of the %s sittings assessed%%<b>%s of the 40 items</b>%%',
        (SELECT count(*) FROM forensics.flagged_examinees), (SELECT count(p_value) FROM forensics.examinee_results),
        (SELECT count(*) FROM forensics.flagged_items)), 'the exam report counts the flags')
FROM first_pages WHERE kind = 'exam';
SELECT ok(bool_and(page LIKE '%Statistics alone do not prove cheating%' AND page !~ 'option\d|\{\{|NaN|src=|href=|url\('),
    'every page warns, shows no option and loads nothing') FROM first_pages;
SELECT is(ARRAY(SELECT DISTINCT regexp_matches(page, 'person\d+\.', 'g')), ARRAY[[examinee]],
    format('a %s sitting''s report names no one else', status))
FROM first_pages JOIN chosen ON kind = status;

CREATE VIEW expected_rows AS
SELECT examinee, attempt, format('<td class="id">%s( <span.{20,40}/span>)?</td><td>%s</td><td>\d+%%</td><td>%s</td><td>[0-9.]+</td><td[^>]*>%s</td>',
    item, CASE score WHEN 1 THEN 'right' ELSE 'wrong' END, round(rt::numeric, 1), round(z::numeric, 1)) AS pattern
FROM (SELECT *, forensics.conditional_zrt(rt, score, usual) OVER (PARTITION BY item) AS z FROM (
    SELECT r.*, r.is_reference AND v.status NOT IN ('flagged', 'watch') AS usual FROM responses r
    JOIN forensics.examinee_results v ON (v.examinee, v.attempt) = (r.examinee, r.attempt::text)) marked) scored
WHERE score IS NOT NULL;
SELECT cmp_ok(count(*) FILTER (WHERE page !~ pattern), '<=', 1::bigint,
    format('a %s sitting''s scores, times and zRTs are the source''s, but for rounding', status))
FROM first_pages JOIN chosen c ON kind = status
JOIN expected_rows e ON (e.examinee, e.attempt::text) = (c.examinee, c.attempt) GROUP BY status;
SELECT alike(page, format('%%expected to have <b>%s%%</b>%%', round(100 * t.secure_share)), 'its secure result is known_item_tests''')
FROM first_pages JOIN chosen c ON kind = status
JOIN forensics.known_item_tests('exam', ARRAY(SELECT item FROM forensics.flagged_items)) t USING (examinee, attempt)
WHERE status = 'flagged';
SELECT is(forensics.report_odds(p), words, 'odds of ' || p)
FROM (VALUES (1, '100%'), (0.05, '1 in 20'), (0.000427, '1 in 2,300'), (0, 'under 1 in a billion')) odds(p, words);

-- Bad calls
SELECT throws_ok($$SELECT forensics.exam_report('exam', -1)$$, '42704', 'exam "exam" has no run -1', 'an unknown run');
SELECT throws_ok($$SELECT forensics.sitting_report('exam', 'nobody')$$, '42704', NULL, 'an unknown examinee');
SELECT throws_ok($$SELECT forensics.sitting_report('exam', NULL)$$, '42704', NULL, 'no examinee');
SELECT throws_ok(format($$SELECT forensics.sitting_report('exam', %L)$$, min(examinee)), '21000', NULL,
    'a retaker needs an attempt') FROM responses WHERE attempt = 2;
SELECT throws_ok($$SELECT forensics.render_report('other.html', '{}')$$, '42704', NULL, 'an unknown template');
SELECT throws_ok($$SELECT forensics.render_report('exam.html', '1')$$, '22023', NULL, 'data that is no object');
SELECT throws_ok($$SELECT forensics.render_report('exam.html', ('{"a":' || repeat('[', 99) || repeat(']', 99) || '}')::jsonb)$$,
    '54000', NULL, 'data nested too deeply');
SELECT unalike(forensics.render_report('exam.html', '{"timeline": {"axis.html": "<u>"}}'), '%<u>%', 'data is never a template');

-- Access
CREATE ROLE report_board;
CREATE ROLE report_dashboard;
INSERT INTO forensics.exam_grants
VALUES (forensics.exam_id('exam'), 'report_board', 'view'), (forensics.exam_id('exam'), 'report_dashboard', 'pseudonyms');
GRANT SELECT ON chosen, pages, first_pages TO PUBLIC;
SET ROLE report_board;
SELECT bag_eq($$SELECT * FROM pages WHERE kind <> 'clear'$$, $$SELECT * FROM first_pages WHERE kind <> 'clear'$$,
    'a viewer without the source gets the same pages');
SELECT alike(page, '%responses cannot be shown%', 'but not a clear sitting''s responses') FROM pages WHERE kind = 'clear';
SET ROLE report_dashboard;
SELECT ok(page !~ 'person\d' AND page ~ '>sitting \d+<', 'under pseudonyms the exam report names no one')
FROM forensics.exam_report('exam') page;
SELECT throws_ok($$SELECT * FROM pages WHERE kind = 'flagged'$$, '42704', NULL, 'and no sitting has a report');
SELECT is_empty('TABLE forensics.kept_responses', 'nor responses');
RESET ROLE;

-- Appeals
SET TimeZone = 'Pacific/Kiritimati';
SET DateStyle = 'German';
SET extra_float_digits = -10;
SELECT bag_eq('TABLE pages', 'TABLE first_pages', 'session settings change nothing');
UPDATE responses SET score = 1 - score, rt = 2 * rt WHERE item <= 5;
DELETE FROM responses WHERE examinee IN (SELECT examinee FROM chosen WHERE status = 'flagged');
SELECT alike(page, '%responses cannot be shown%', 'changed responses never pass for the run''s') FROM pages WHERE kind = 'clear';
SELECT forensics.register_exam('exam', 'responses', attempt => 'attempt', cut_score => 0.8, replace => true);
SELECT forensics.analyze_exam('exam') AS later_run \gset
DROP VIEW expected_rows;
DROP TABLE responses;
SELECT bag_eq($$SELECT * FROM pages WHERE kind <> 'clear'$$, $$SELECT * FROM first_pages WHERE kind <> 'clear'$$,
    'reports read the same after corrections, a later run and the loss of the table');
SELECT alike(page, '%responses cannot be shown%', 'and a clear sitting still has its result') FROM pages WHERE kind = 'clear';

-- A ring
CREATE TABLE ringed AS
SELECT examinee, item, score, rt, 'option' || choice AS choice FROM forensics.simulate_exam(examinees => 400, items => 100,
    leaks => ARRAY[forensics.simulated_leak(items => 80, share => 0.04, speed_gain => 0, key_errors => 0.3)]);
SELECT forensics.register_exam('ringed', 'ringed', choice => 'choice');
SELECT forensics.analyze_exam('ringed') AS ring_run \gset
SELECT ok(page LIKE '%The search found 1 ring.%' AND page !~ 'option\d', 'a ring is reported without its key')
FROM forensics.exam_report('ringed') page;
SELECT ok(bool_and(forensics.sitting_report(exam, examinee) ~ 'appears to share.*may also cover items'),
    'and is a line of its members'' evidence, which qualifies their secure result')
FROM forensics.flagged_examinees WHERE exam = 'ringed';

-- A later run on the same base, which withdraws one flag
INSERT INTO forensics.run_log OVERRIDING SYSTEM VALUE
SELECT (jsonb_populate_record(r, '{"run_id": 100}')).* FROM forensics.run_log r WHERE run_id = :run;
UPDATE forensics.item_verdicts SET replaced_in_run = 100
WHERE base_run_id = :run AND item = (SELECT min(item) FROM forensics.item_history WHERE run_id = :run AND status = 'flagged');
SELECT matches(forensics.exam_report('exam', 100),
    format('Run %s, [^<]*</td><td class="number">%s<.*Run 100, [^<]*</td><td class="number">%s<', :run, count(*), count(*) - 1),
    'flags are counted run by run')
FROM forensics.item_history WHERE run_id = :run AND status = 'flagged';
SELECT is(forensics.exam_report('exam', :run), page, 'and the earlier report stays') FROM first_pages WHERE kind = 'exam';

-- A base that was no full analysis
CREATE TABLE counted AS SELECT * FROM forensics.item_references WHERE run_id = :run;
DELETE FROM forensics.item_references WHERE run_id = :run;
DELETE FROM forensics.heat_map_rows WHERE run_id = :run;
SELECT ok(count(share + mean + sd) = 40 AND avg(abs(share - correct::float8 / answers)) < 0.02
        AND avg(abs(mean - right_mean)) < 0.1 AND avg(abs(sd - right_sd)) < 0.1, 'the calibration stands in for the reference')
FROM counted, forensics.report_usual(forensics.report_run('exam', :run), item, true);
SELECT matches(page, 'never analysed in full|from\s+the item calibration', format('and the %s page says so', kind))
FROM pages WHERE kind <> 'clear';

-- Thin data
CREATE TABLE plain AS SELECT * FROM forensics.simulate_exam(examinees => 100, items => 20);
CREATE FUNCTION both_pages(query text, options text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    SET LOCAL client_min_messages = error;
    DROP TABLE IF EXISTS small;
    EXECUTE 'CREATE TABLE small AS ' || query;
    EXECUTE format($call$SELECT forensics.register_exam('small', 'small', replace => true %s)$call$, options);
    PERFORM forensics.analyze_exam('small');
    RETURN forensics.exam_report('small') || forensics.sitting_report('small', '1');
END
$$;
SELECT matches(both_pages(query, options), words, description)
FROM (VALUES
    ('an honest exam', 'TABLE plain', '', 'Nothing is flagged.*met no suspect item'),
    ('one response', 'TABLE plain LIMIT 1', $$, taken_at => 'taken_at', groups => '{centre}'$$, 'too little data.*Not assessable'),
    ('no answers', 'SELECT examinee, item, NULL::integer AS score, rt FROM plain', '', 'too little data.*omitted'),
    ('no times', 'TABLE plain', ', rt => NULL', 'no usable response times'),
    ('extreme times', 'SELECT examinee, item, score, CASE examinee WHEN 1 THEN 10.0 ^ (60 * (item % 2) - 30) ELSE rt END AS rt
        FROM plain', '', 'Item by item'),
    ('partial credit', 'SELECT examinee, item, score + item % 2 AS score, rt FROM plain', $$, max_score => '2'$$, 'right \(2.00\)'),
    ('a tip', 'TABLE plain', $$, known_items => '{1,2,3,4,5}'$$, 'reported as leaked\?.*Suspect items')
) cases(description, query, options, words);

SELECT finish();
ROLLBACK;
