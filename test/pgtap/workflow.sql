SELECT no_plan();

CREATE TABLE responses AS
SELECT * FROM forensics.simulate_exam(examinees => 600, items => 50, seed => 1, reference_share => 0.5,
    leaks => ARRAY[forensics.simulated_leak(items => 12, share => 0.2, speed_gain => 1.25)]);
SELECT forensics.register_exam('exam', 'responses', reference => 'is_reference', taken_at => 'taken_at');
SELECT is_empty('TABLE forensics.examinee_results', 'there are no results before a run');

SET application_name = 'mine';
BEGIN;
SELECT forensics.analyze_exam('exam') AS first_run \gset
SELECT is(current_setting('application_name'), 'mine', 'a run gives application_name back at once');
COMMIT;

SELECT bag_eq('SELECT examinee, attempt, is_reference, items_answered, items_correct FROM forensics.examinee_results',
    'SELECT examinee::text, NULL::text, is_reference, count(score)::integer, sum(score)::integer FROM responses GROUP BY 1, 3',
    'every sitting is listed once');
SELECT cmp_ok(max(abs(extract(epoch FROM r.taken_at - s.taken_at))), '<', 1e-5, 'with the time at which it began')
FROM forensics.examinee_results r
JOIN (SELECT examinee::text, min(taken_at) AS taken_at FROM responses GROUP BY 1) s USING (examinee);
SELECT bag_eq('SELECT item, times_answered, times_correct FROM forensics.item_results',
    'SELECT item::text, count(score)::integer, sum(score)::integer FROM responses GROUP BY 1', 'and every item');
SELECT cmp_ok(count(*), '>=', 10::bigint, 'the leaked items are flagged') FROM forensics.flagged_items
WHERE item IN (SELECT item::text FROM responses WHERE item_leak IS NOT NULL);
SELECT cmp_ok(avg((status = 'flagged')::integer), '>', 0.8, 'and their users') FROM forensics.examinee_results
WHERE examinee IN (SELECT examinee::text FROM responses WHERE examinee_leak IS NOT NULL);
SELECT ok(bool_and(q_value <= 0.01 AND reason <> ''), 'each flag has a reason') FROM forensics.flagged_examinees;
SELECT ok(bool_and(abs(evidence + log(p_value)) < 1e-9), 'evidence is -log10 of the p-value')
FROM forensics.examinee_results WHERE p_value > 0;
SELECT results_eq($$SELECT run_id, is_latest, run_by, row_count, input_digest, settings::jsonb ->> 'reference',
        started_at < finished_at FROM forensics.runs$$,
    format($$SELECT %s::bigint, true, current_user::text COLLATE "default", 30000::bigint, forensics.input_digest('exam'),
        'is_reference', true$$, :first_run), 'the run is recorded');

CREATE TABLE first_results AS SELECT * FROM forensics.examinee_results;

CREATE VIEW shuffled AS
SELECT examinee::text, item::text, score, rt, is_reference, taken_at FROM responses ORDER BY random();
SELECT forensics.register_exam('shuffled', 'shuffled', reference => 'is_reference', taken_at => 'taken_at');
SELECT forensics.analyze_exam('shuffled') AS ignored \gset
SELECT bag_eq($$SELECT examinee, status, evidence, reason FROM forensics.examinee_results WHERE exam = 'shuffled'$$,
    'SELECT examinee, status, evidence, reason FROM first_results', 'row order and id type change nothing');

-- Later runs
DELETE FROM responses WHERE examinee = 1;
UPDATE responses SET rt = CASE item WHEN 1 THEN 0 WHEN 2 THEN -1 END WHERE examinee IN (2, 3) AND item <= 3;
UPDATE responses SET score = NULL WHERE examinee = 4;
UPDATE responses SET score = 1 WHERE examinee = 5 OR item = 50 AND examinee <> 4;
UPDATE responses SET rt = CASE examinee WHEN 6 THEN 1e-30 ELSE 1e30 END WHERE examinee IN (6, 7);
SELECT forensics.register_exam('exam', 'responses', reference => 'is_reference', item_fdr => 0.01, replace => true);
SELECT forensics.analyze_exam('exam') AS second_run \gset

SELECT bag_eq(format('SELECT * FROM forensics.examinee_history WHERE run_id = %s', :first_run), 'TABLE first_results',
    'an earlier run stays as it was');
SELECT results_eq($$SELECT run_id, count(*), bool_and(first.sitting_id = latest.sitting_id)
        FROM forensics.examinee_results latest
        JOIN (SELECT examinee, sitting_id FROM first_results) first USING (examinee) WHERE exam = 'exam' GROUP BY 1$$,
    format('VALUES (%s::bigint, 599::bigint, true)', :second_run), 'the views show the latest, under the same surrogates');
SELECT bag_eq($$SELECT problem, count, example FROM forensics.data_quality WHERE exam = 'exam'$$, $$VALUES
    ('zero time', 2, 'examinee 2, item 1'), ('negative time', 2, 'examinee 2, item 2'),
    ('missing time', 2, 'examinee 2, item 3'), ('omitted item', 50, 'examinee 4, item 1'),
    ('sitting without answers', 1, 'examinee 4'), ('item with one score for everyone', 1, 'item 50')$$,
    'flaws in the input are counted');
SELECT results_eq($$SELECT status, p_value FROM forensics.examinee_results WHERE (exam, examinee) = ('exam', '4')$$,
    $$VALUES ('not_assessable', NULL::float8)$$, 'a person with no answers is not assessable');
SELECT ok(sum(evidence ^ 2) < 'Infinity' AND bool_and(p_value BETWEEN 0 AND 1), 'extreme times give finite results')
FROM forensics.examinee_results;

-- A run that stores only what changed
INSERT INTO forensics.run_log OVERRIDING SYSTEM VALUE
SELECT (jsonb_populate_record(r, '{"run_id": 100}')).*
FROM forensics.run_log r WHERE run_id = :second_run;
INSERT INTO forensics.sitting_verdicts
SELECT (jsonb_populate_record(v, '{"status": "watch", "stored_in_run": 100}')).*
FROM forensics.sitting_verdicts v WHERE base_run_id = :second_run AND status = 'flagged';
UPDATE forensics.sitting_verdicts SET replaced_in_run = 100 WHERE stored_in_run = :second_run AND status = 'flagged';
UPDATE forensics.exams SET latest_run_id = 100 WHERE exam = 'exam';
SELECT results_eq($$SELECT count(*), count(*) FILTER (WHERE status = 'flagged') FROM forensics.examinee_results
    WHERE exam = 'exam'$$, 'VALUES (599::bigint, 0::bigint)', 'a later row takes the place of an earlier one');
SELECT isnt_empty(format($$SELECT FROM forensics.examinee_history WHERE run_id = %s AND status = 'flagged'$$, :second_run),
    'but not in the history');

-- Too little data
CREATE FUNCTION statuses(query text, options text DEFAULT '') RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
    SET LOCAL client_min_messages = warning;
    DROP TABLE IF EXISTS small;
    EXECUTE 'CREATE TABLE small AS ' || query;
    EXECUTE format($call$SELECT forensics.register_exam('small', 'small', replace => true %s)$call$, options);
    PERFORM forensics.analyze_exam('small');
    RETURN QUERY SELECT DISTINCT status FROM forensics.examinee_results WHERE exam = 'small';
END
$$;
SELECT is(ARRAY(SELECT statuses(query)), '{not_assessable}', description)
FROM (VALUES
    ('one response', 'TABLE responses LIMIT 1'),
    ('one person', 'SELECT * FROM responses WHERE examinee = 10'),
    ('no answers at all', 'SELECT examinee, item, NULL::integer AS score, rt FROM responses')) cases(description, query);
SELECT ok('flagged' <> ALL (ARRAY(SELECT statuses(query, options))), description)
FROM (VALUES
    ('one item', 'SELECT * FROM responses WHERE item = 1', ''),
    ('everyone perfect', 'SELECT examinee, item, 1 AS score, rt FROM responses', ', rt => NULL'),
    ('no usable time', 'SELECT examinee, item, score, 0 AS rt FROM responses WHERE is_reference', ''),
    ('one time for all', 'SELECT examinee, item, score, 30 AS rt FROM responses WHERE is_reference', ''),
    ('whole seconds with many ties',
        'SELECT examinee, item, score, round(rt / 15) AS rt FROM responses WHERE is_reference AND examinee > 7', ''),
    ('everyone in the reference', 'SELECT * FROM responses WHERE is_reference', $$, reference => 'is_reference'$$),
    ('no one in the reference', 'SELECT *, false AS pilot FROM responses WHERE is_reference', $$, reference => 'pilot'$$),
    ('a window of one person', 'SELECT *, examinee <> (SELECT max(examinee) FROM responses WHERE is_reference) AS pilot
        FROM responses WHERE is_reference', $$, reference => 'pilot'$$)) cases(description, query, options);

SELECT forensics.drop_exam(exam) FROM forensics.exams;
SELECT is_empty(format('TABLE %s', oid::regclass), 'drop_exam empties ' || relname)
FROM pg_class WHERE relnamespace = 'forensics'::regnamespace AND relkind = 'r';
SELECT isnt_empty('TABLE responses', 'and leaves the responses');
SELECT lives_ok($$SELECT forensics.drop_exam('exam', if_exists => true)$$, 'if_exists');

SELECT finish();
