-- What each kind of grant allows, on every table, view and function. Roles outlive a database, so it is rolled back.
BEGIN;
SET client_min_messages = error;
SELECT no_plan();
\i test/fixtures/full_exam.sql
CALL set_up_exam('granted');
CALL set_up_exam('other');
SELECT forensics.retire_item('granted', '1'), forensics.monitor_exam('granted') \gset
SELECT forensics.exam_id('granted') AS granted, forensics.exam_id('other') AS other \gset
SELECT examinee AS suspect, attempt FROM forensics.decisions WHERE exam = 'granted' \gset

CREATE ROLE stranger;
CREATE ROLE "BI ""tool""";
CREATE ROLE viewer;
CREATE ROLE reviewer;
CREATE ROLE analyst;
SELECT forensics.grant_exam('granted', 'BI "tool"', 'pseudonyms'), forensics.grant_exam('granted', 'viewer'),
    forensics.grant_exam('granted', 'reviewer', 'review'), forensics.grant_exam('granted', 'analyst', 'analyze');

SELECT isnt_empty(format('SELECT FROM %s WHERE exam_id = %s', relation, :granted), 'the fixture fills ' || relation)
FROM stored_tables;

-- The writes to an exam's rows that are neither refused nor without effect.
CREATE FUNCTION possible_writes(id integer) RETURNS SETOF text BEGIN ATOMIC
    SELECT statement
    FROM (
        SELECT format(form, relation, id) FROM stored_tables, unnest(ARRAY[
            'INSERT INTO %s (exam_id) OVERRIDING SYSTEM VALUE VALUES (%s) RETURNING 1',
            'DELETE FROM %s WHERE exam_id = %s RETURNING 1']) form
        UNION ALL
        SELECT format('UPDATE %s SET %I = %2$I WHERE exam_id = %s RETURNING 1', relation, attname, id)
        FROM stored_tables JOIN pg_attribute ON attrelid = relation AND attnum > 0 AND attidentity = ''
        WHERE has_column_privilege(relation, attnum, 'UPDATE')) writes(statement)
    WHERE outcome(statement) !~ '^(42501 |$)'
    UNION ALL
    SELECT 'TRUNCATE ' || relation FROM stored_tables WHERE has_table_privilege(relation, 'TRUNCATE, TRIGGER');
END;

-- Every function that takes an exam, with NULL for whatever else it requires.
CREATE VIEW exam_calls AS
SELECT format('SELECT * FROM %s(''granted''%s)', oid::regproc, (
    SELECT string_agg(', NULL::' || format_type(proargtypes[k], NULL), '' ORDER BY k)
    FROM generate_series(1, pronargs - pronargdefaults - 1) k)) AS statement
FROM pg_proc WHERE pronamespace = 'forensics'::regnamespace AND proargnames[1] = 'exam' AND proargtypes[0] = 'text'::regtype;
GRANT SELECT ON exam_calls TO PUBLIC;
CREATE TABLE before AS SELECT relation, outcome('TABLE ' || relation) AS contents FROM stored_tables;

SET ROLE stranger;
SELECT is_empty(format('SELECT possible_writes(%s)', :granted), 'an ordinary role can write nothing');
SELECT is(forensics.compound_binom_pvalue(1, '{0.5}'), 0.5::float8, 'but can use the statistics');

SET ROLE "BI ""tool""";
SELECT is_empty(format('SELECT possible_writes(%s)', :granted), 'a viewer under pseudonyms can write nothing');
SELECT is_empty($$SELECT relation FROM readable_relations WHERE holds(outcome('TABLE ' || relation), 'real-')$$,
    'and finds no real id in a table or view');
SELECT is_empty($$SELECT statement FROM exam_calls WHERE holds(outcome(statement), 'real-')$$, 'or from a function');
SELECT alike(forensics.exam_report('granted'), '%</html>%', 'though the exam''s report is open to it');
SELECT is(
    replace(outcome(format($$SELECT forensics.sitting_report('granted', %L)$$, :'suspect')), :'suspect', 'nobody'),
    outcome($$SELECT forensics.sitting_report('granted', 'nobody')$$), 'a right guess at an id looks like a wrong one');
SELECT results_eq('SELECT decision, decision_note FROM forensics.flagged_examinees WHERE decision IS NOT NULL',
    $$VALUES ('dismissed', NULL)$$, 'it sees decisions without their notes');

SET ROLE viewer;
SELECT is_empty(format('SELECT possible_writes(%s)', :granted), 'a viewer can write nothing');
SELECT cmp_ok(count(outcome(statement)), '>', 20::bigint, 'and tries every function') FROM exam_calls;
SELECT ok(holds(outcome('TABLE forensics.flagged_examinees'), 'Heard real-'), 'it sees ids and notes');
SELECT is_empty(format($$SELECT relation FROM stored_tables
    WHERE outcome(format('SELECT FROM %%s WHERE exam_id = %s', relation)) <> ''$$, :other), 'and nothing of another exam');
SELECT throws_ok($$SELECT forensics.record_decision('granted', 'open', item => '1')$$, '42501', NULL, 'nor does it decide');

SET ROLE analyst;
SELECT is_empty(format('SELECT possible_writes(%s)', :other), 'an analyst can write to no other exam');
SELECT throws_ok(format('UPDATE forensics.sitting_verdicts SET exam_id = %s', :other), '42501', NULL, 'nor move rows there');
SELECT throws_ok($$SELECT forensics.grant_exam('granted', 'stranger')$$, '42501', NULL, 'nor grant');
SELECT throws_ok($$SELECT forensics.revoke_exam('granted', 'viewer')$$, '42501', NULL, 'nor revoke');
SELECT throws_ok($$SELECT forensics.erase_examinee('granted', 'x')$$, '42501', NULL, 'nor erase');
SELECT throws_ok(statement, '42501', NULL, 'nor ' || statement) FROM unnest(ARRAY[
    'DELETE FROM forensics.decision_log', $$UPDATE forensics.decision_log SET decision = 'open'$$,
    'DELETE FROM forensics.decision_notes', 'UPDATE forensics.decision_notes SET note = NULL']) statement;

RESET ROLE;
SELECT is_empty($$SELECT relation FROM before WHERE contents <> outcome('TABLE ' || relation)$$, 'none of that changed a row');

SET ROLE reviewer;
SELECT lives_ok(format($$SELECT forensics.record_decision('granted', 'open', 'New facts', %L, %L)$$, :'suspect', :'attempt'),
    'a reviewer records decisions');
SELECT is((SELECT decided_by FROM forensics.decisions WHERE is_current), 'reviewer', 'in its own name');
SELECT throws_ok(format($$INSERT INTO forensics.decision_log (exam_id, run_id, item, decision, decided_by)
    VALUES (%s, 1, '1', 'open', 'analyst')$$, :granted), '42501', NULL, 'and no other');
SELECT is_empty(format($$SELECT * FROM possible_writes(%s) w WHERE w !~ '^INSERT INTO forensics.decision_log '$$, :granted),
    'it writes nothing else');
SELECT alike(forensics.sitting_report('granted', :'suspect', :'attempt'), '%' || :'suspect' || '%', 'and reads reports');
SELECT is_empty('TABLE forensics.item_rules', 'but not the key');

RESET ROLE;
SELECT forensics.grant_exam('granted', 'viewer', 'pseudonyms');
SELECT forensics.revoke_exam('granted', 'reviewer');
SELECT results_eq($$SELECT role_name, access FROM forensics.exam_access WHERE role_name LIKE '%viewer'$$,
    $$VALUES ('viewer', 'pseudonyms')$$, 'a grant replaces the earlier one');
SELECT throws_ok($$SELECT forensics.grant_exam('granted', 'nobody')$$, '42704', NULL, 'an unknown role');
SELECT throws_ok($$SELECT forensics.grant_exam('granted', 'viewer', NULL)$$, '22023', NULL, 'an unknown access');
SET ROLE reviewer;
SELECT is_empty('TABLE forensics.examinee_results', 'revoking takes effect at once');

SELECT finish();
ROLLBACK;
