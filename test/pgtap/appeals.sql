SELECT no_plan();
\i test/fixtures/full_exam.sql
CALL set_up_exam('exam');
CALL set_up_exam('other');
SELECT forensics.exam_id('exam') AS id, forensics.exam_id('other') AS other_id \gset
SELECT examinee AS suspect, attempt, run_id AS first_run FROM forensics.decisions WHERE exam = 'exam' \gset
SELECT base_run_id AS base_run FROM forensics.runs WHERE run_id = :first_run \gset
SELECT min(item) AS item FROM forensics.flagged_items WHERE exam = 'exam' \gset

CREATE FUNCTION record_of(run bigint) RETURNS text RETURN md5(concat(
    outcome('SELECT * FROM forensics.examinee_history WHERE run_id = ' || run),
    outcome('SELECT * FROM forensics.item_history WHERE run_id = ' || run),
    forensics.exam_report('exam', run), forensics.sitting_report('exam', :'suspect', :'attempt', run)));
CREATE FUNCTION rows_of(id integer) RETURNS text RETURN (
    SELECT string_agg(outcome(format('SELECT * FROM %s WHERE exam_id = %s', relation, id)), '' ORDER BY relation)
    FROM stored_tables);
CREATE TABLE before AS SELECT record_of(:first_run) AS first_run, rows_of(:other_id) AS other_exam;

-- Decisions.
SELECT forensics.record_decision('exam', 'open', 'On appeal', :'suspect', :'attempt') AS a,
    forensics.record_decision('exam', 'confirmed', item => :'item') AS b \gset
SELECT results_eq($$SELECT examinee, decision, decision_note, decided_by FROM forensics.flagged_examinees
    WHERE exam = 'exam' AND decision IS NOT NULL$$,
    format($$VALUES (%L, 'open', 'On appeal', current_user::text COLLATE "default")$$, :'suspect'),
    'a flag shows its latest decision');
SELECT results_eq('SELECT item, decision FROM forensics.flagged_items WHERE decision IS NOT NULL',
    format($$VALUES (%L, 'confirmed')$$, :'item'), 'for items too, and in one exam only');
SELECT results_eq($$SELECT decision, is_current FROM forensics.decisions WHERE exam = 'exam' ORDER BY decision_id$$,
    $$VALUES ('dismissed', false), ('open', true), ('confirmed', true)$$, 'the log keeps the earlier ones');
SELECT throws_ok(format($$SELECT forensics.record_decision('exam', %s)$$, arguments), state, NULL, arguments)
FROM (VALUES ($$'guilty', item => '1'$$, '22023'), ($$NULL, item => '1'$$, '22023'), ($$'open'$$, '22023'),
    ($$'open', examinee => 'x', item => '1'$$, '22023'), ($$'open', examinee => 'x'$$, '42704'),
    ($$'open', item => 'x'$$, '42704'), ($$'open', item => '1', run_id => 99$$, '42704')) cases(arguments, state);

-- Checking a run against today's data.
PREPARE changes AS SELECT input_changed, settings_changed FROM forensics.check_run('exam', :first_run);
SELECT results_eq('changes', 'VALUES (false, false)', 'nothing has changed yet');
UPDATE responses SET rt = rt + 1 WHERE examinee = :'suspect' AND item = 1;
SELECT results_eq('changes', 'VALUES (true, false)', 'one corrected time is noticed');
DELETE FROM responses WHERE examinee = :'suspect';
SELECT forensics.analyze_exam('exam') AS second_run \gset
SELECT is(input_changed, false, 'the latest run is the default') FROM forensics.check_run('exam');
SELECT forensics.register_exam('exam', 'responses', attempt => 'attempt', choice => 'choice', taken_at => 'taken_at',
    replace => true);
SELECT is(settings_changed, true, 'new settings are noticed') FROM forensics.check_run('exam');
SELECT forensics.analyze_exam('exam') AS third_run \gset
BEGIN;
DELETE FROM responses;
SELECT input_changed AS emptied, record_of(:first_run) AS without_source FROM forensics.check_run('exam') \gset
ROLLBACK;
SELECT ok(:'emptied', 'so is an emptied table');
SELECT is(:'without_source', first_run, 'the first run and its reports read the same after all that') FROM before;

-- Pruning.
SELECT is(forensics.prune_runs('exam', now() - interval '1 day'), 0::bigint, 'recent runs stay');
SELECT is(forensics.prune_runs('exam', 'infinity'), 1::bigint, 'old ones go');
SELECT results_eq($$SELECT run_id FROM forensics.runs WHERE exam = 'exam' ORDER BY 1$$,
    ARRAY[:base_run, :first_run, :third_run]::bigint[], 'except the latest, and the one under appeal with its base');
SELECT is(record_of(:first_run), first_run, 'which reads the same') FROM before;
SELECT forensics.record_decision('exam', 'dismissed', item => :'item') AS a \gset
SELECT is(forensics.prune_runs('exam', 'infinity'), 0::bigint, 'one open case is enough to keep it');
SELECT throws_ok($$SELECT forensics.prune_runs('exam', NULL)$$, '22023', NULL, 'a date is required');
BEGIN ISOLATION LEVEL REPEATABLE READ;
SELECT throws_ok($$SELECT forensics.prune_runs('exam', 'infinity')$$, '25000', NULL, 'and a fresh snapshot');
COMMIT;

-- Erasure.
SELECT throws_ok(format($$SELECT forensics.erase_examinee('exam', %L)$$, :'suspect'), '55006', NULL,
    'an open case holds up erasure');
SELECT array_agg(sitting_id) AS erased FROM forensics.sittings WHERE examinee = :'suspect' AND exam_id = :id \gset
CREATE TABLE others_before AS SELECT * FROM forensics.examinee_history WHERE sitting_id <> ALL (:'erased');
SELECT count(*) AS pairs, count(*) FILTER (WHERE ARRAY[first_sitting_id, second_sitting_id] && :'erased') AS own_pairs
FROM forensics.found_pairs \gset
SELECT is(forensics.erase_examinee('exam', :'suspect', force => true), cardinality(:'erased'::bigint[])::bigint,
    'unless it is forced');
SELECT ok(NOT holds(rows_of(:id), :'suspect'), 'the id is in no table');
SELECT is_empty(format('SELECT FROM %s WHERE %I = ANY (%L)', relation, attname, :'erased'),
    format('nor the surrogate in %s.%s', relation, attname))
FROM stored_tables JOIN pg_attribute ON attrelid = relation WHERE attname ~ 'sitting_id';
SELECT bag_eq('TABLE forensics.examinee_history', 'TABLE others_before', 'everyone else''s results stay');
SELECT ok(count(*) = :pairs AND :own_pairs > 0, 'as do the pairs that are evidence on others') FROM forensics.found_pairs;
SELECT lives_ok(format($$SELECT forensics.exam_report('exam', %s)$$, :first_run), 'and the exam''s report');
SELECT is(forensics.erase_examinee('exam', :'suspect'), 0::bigint, 'a second request finds nothing');

SELECT min(examinee) AS departed FROM responses \gset
DELETE FROM responses WHERE examinee = :'departed';
SELECT forensics.analyze_exam('exam') AS last_run \gset
SELECT is(forensics.prune_runs('exam', 'infinity'), 3::bigint, 'with no case left, the first run can go');
SELECT is_empty(format('SELECT FROM %s WHERE exam_id = %s AND %I <> %s', relation, :id, attname, :last_run),
    format('from %s.%s', relation, attname))
FROM stored_tables JOIN pg_attribute ON attrelid = relation
WHERE attname IN ('run_id', 'stored_in_run') AND relation <> 'forensics.decision_log'::regclass;
SELECT isnt_empty($$SELECT FROM forensics.decisions WHERE exam = 'exam'$$, 'decisions outlive their runs');
SELECT is(rows_of(:other_id), other_exam, 'another exam is untouched') FROM before;

SELECT lives_ok($$SELECT forensics.monitor_exam('exam')$$, 'a monitor carries on after its runs were pruned');
SELECT forensics.prune_runs('exam', 'infinity') AS a \gset
SELECT ok(NOT holds(rows_of(:id), :'departed'), 'an id goes once nothing refers to it');
SELECT max(examinee) AS leaver FROM responses \gset
DELETE FROM responses WHERE examinee = :'leaver';
SELECT forensics.erase_examinee('exam', :'leaver') AS a, forensics.monitor_exam('exam', reconcile => true) AS b \gset
SELECT ok(NOT input_changed AND NOT holds(rows_of(:id), :'leaver'), 'and after an erasure') FROM forensics.check_run('exam');

SELECT finish();
