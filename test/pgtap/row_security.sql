-- Roles outlive a database, so all this is rolled back.
BEGIN;
SET client_min_messages = error;
SELECT no_plan();

CREATE TABLE responses AS SELECT * FROM forensics.simulate_exam(examinees => 200, items => 20, omit_rate => 0.01);
SELECT forensics.register_exam(exam, 'responses', score => NULL, choice => 'choice',
    answer_key => (SELECT jsonb_object_agg(item, key) FROM responses))
FROM unnest('{granted,other}'::text[]) exam;
SELECT count(forensics.analyze_exam(exam)) AS runs FROM unnest('{granted,other}'::text[]) exam \gset
SELECT forensics.exam_id('other') AS other_id \gset

CREATE ROLE stranger;
CREATE ROLE dashboard;
CREATE ROLE board;
CREATE ROLE board_member IN ROLE board;
CREATE ROLE analyst;
SELECT forensics.grant_exam('granted', 'dashboard', 'pseudonyms'), forensics.grant_exam('granted', 'board'),
    forensics.grant_exam('granted', 'analyst', 'analyze');

SELECT is_empty($$SELECT relname FROM pg_class WHERE relnamespace = 'forensics'::regnamespace
    AND (relkind = 'r' AND NOT relrowsecurity
        OR relkind = 'v' AND NOT coalesce(reloptions && '{security_invoker=true,security_invoker=on}', false))$$,
    'every table has row security, and every view obeys it');

SET ROLE stranger;
SELECT is_empty(format('TABLE %s', oid::regclass), 'an ordinary role sees nothing in ' || relname)
FROM pg_class WHERE relnamespace = 'forensics'::regnamespace AND relkind IN ('r', 'v');
SELECT throws_ok($$SELECT forensics.analyze_exam('granted')$$, '42704', NULL, 'nor even that an exam exists');

SET ROLE board_member;
SELECT results_eq('SELECT exam, count(examinee) FROM forensics.examinee_results GROUP BY 1',
    $$VALUES ('granted', 200::bigint)$$, 'a viewer sees one exam, through an inherited grant');
SELECT is_empty('TABLE forensics.item_rules', 'but not its key');
SELECT is_empty('DELETE FROM forensics.sitting_verdicts RETURNING 1', 'and changes nothing');
SELECT throws_ok($$SELECT forensics.analyze_exam('granted')$$, '42501', NULL, 'a viewer cannot run an analysis');

SET ROLE dashboard;
SELECT results_eq('SELECT count(*), count(examinee) FROM forensics.examinee_results', 'VALUES (200::bigint, 0::bigint)',
    'under pseudonyms there are results but no ids');
SELECT alike(example, 'sitting %', 'even in examples') FROM forensics.data_quality WHERE problem = 'omitted item';

SET ROLE analyst;
SELECT cmp_ok(abs(corr(sitting_id, examinee::integer)), '<', 0.4::float8, 'surrogates do not follow the ids')
FROM forensics.sittings;
SELECT throws_ok($$SELECT forensics.analyze_exam('granted')$$, '42501', 'permission denied for table responses',
    'a run reads with the caller''s privileges');
RESET ROLE;
GRANT SELECT ON responses TO analyst;
ALTER TABLE responses ENABLE ROW LEVEL SECURITY;
CREATE POLICY half ON responses USING (examinee <= 100);
SET ROLE analyst;
SELECT forensics.analyze_exam('granted') AS run \gset
SELECT results_eq('SELECT run_by, sitting_count, row_security FROM forensics.runs WHERE is_latest',
    $$VALUES ('analyst', 100::bigint, true)$$, 'and row security, and says so');
SELECT throws_ok(format($$INSERT INTO forensics.sittings (exam_id, examinee, attempt) VALUES (%s, 'x', '')$$, :other_id),
    '42501', NULL, 'an analyst cannot write to another exam');
SELECT throws_ok($$UPDATE forensics.exams SET source_table = 'elsewhere'$$, '42501', NULL, 'nor repoint this one');
SELECT throws_ok($$SELECT forensics.drop_exam('granted')$$, '42501', NULL, 'nor drop it');

RESET ROLE;
CREATE VIEW as_caller WITH (security_invoker) AS TABLE responses;
CREATE VIEW as_owner AS TABLE responses;
GRANT SELECT ON as_caller, as_owner TO analyst;
SELECT forensics.register_exam(name, name::regclass), forensics.grant_exam(name, 'analyst', 'analyze')
FROM unnest('{as_caller,as_owner}'::text[]) name;
SET ROLE analyst;
SELECT forensics.analyze_exam('as_caller') AS first, forensics.analyze_exam('as_owner') AS second \gset
SELECT results_eq($$SELECT sitting_count, row_security FROM forensics.runs WHERE exam LIKE 'as%' ORDER BY exam$$,
    'VALUES (100::bigint, true), (200, false)', 'row security is noticed behind a view, where it applies');

SELECT finish();
ROLLBACK;
