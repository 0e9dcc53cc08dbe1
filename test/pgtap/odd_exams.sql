-- Degenerate exams and extreme values go through every function of an exam, and then through every view.
SELECT no_plan();
\ir ../fixtures/calls.sql

CREATE TABLE plain AS
SELECT examinee, item, score::float8, choice, rt, taken_at, centre, is_reference
FROM forensics.simulate_exam(examinees => 80, items => 12, reference_share => 0.5, days => 20);
CREATE TABLE responses AS SELECT ''::text AS person, 1 AS attempt, * FROM plain WHERE false;

CREATE TABLE shapes (name text, change text);
INSERT INTO shapes VALUES
    ('empty', 'DELETE FROM responses'),
    ('one response', 'DELETE FROM responses WHERE (examinee, item) <> (1, 1)'),
    ('one sitting', 'DELETE FROM responses WHERE examinee > 1'),
    ('two sittings', 'DELETE FROM responses WHERE examinee > 2'),
    ('one item', 'DELETE FROM responses WHERE item > 1'),
    ('two items', 'DELETE FROM responses WHERE item > 2'),
    ('no item shared', 'UPDATE responses SET item = item + 12 * (examinee - 1)'),
    ('one answer each', 'DELETE FROM responses WHERE item <> 1 + (examinee - 1) % 12'),
    ('all right', 'UPDATE responses SET score = 1, choice = 1'),
    ('all wrong', 'UPDATE responses SET score = 0'),
    ('all times equal', 'UPDATE responses SET rt = 30'),
    ('no times', 'UPDATE responses SET rt = NULL'),
    ('everyone alike', 'UPDATE responses SET score = item % 2, choice = item % 3, rt = 10 + item, centre = 1'),
    ('all reference', 'UPDATE responses SET is_reference = true'),
    ('one in the reference', 'UPDATE responses SET is_reference = examinee = 1'),
    ('nobody answered', 'UPDATE responses SET score = NULL, choice = NULL'),
    ('no dates or groups', 'UPDATE responses SET taken_at = NULL, centre = NULL'),
    ('one sitting of a thousand items', 'DELETE FROM responses WHERE examinee > 1; INSERT INTO responses
        SELECT person, 1, 1, n, n % 2, n % 4, 10 + n % 50, taken_at, centre, is_reference
        FROM responses, generate_series(13, 1000) n WHERE item = 1'),
    ('extreme times', $$UPDATE responses SET rt = ('{1e-300, 1e-37, 1e38, 1e300, NaN, Infinity, -Infinity, 0}'::float8[])[item]
        WHERE examinee % 10 = 1 AND item <= 8$$),
    ('extreme dates', $$UPDATE responses SET taken_at = ('{4713-01-01 BC, 294276-01-01}'::timestamptz[])[examinee]
        WHERE examinee <= 2$$),
    ('infinite dates', $$UPDATE responses SET taken_at = ('{infinity, -infinity}'::timestamptz[])[examinee]
        WHERE examinee <= 2$$);

SELECT forensics.register_exam('exam', 'responses', examinee => 'person', attempt => 'attempt', choice => 'choice',
    taken_at => 'taken_at', reference => 'is_reference', groups => '{centre}') \g /dev/null

CREATE VIEW view_queries AS
SELECT format('SELECT count(v::text) FROM %s v', oid::regclass) AS query FROM pg_class
WHERE relnamespace = 'forensics'::regnamespace AND relkind = 'v';

CREATE PROCEDURE try_shape(name text, change text) LANGUAGE plpgsql AS $$
DECLARE
    statement text;
BEGIN
    TRUNCATE responses;
    INSERT INTO responses SELECT 'real-' || examinee || '-id', 1, * FROM plain;
    EXECUTE change;
    FOREACH statement IN ARRAY ARRAY['monitor_exam(''exam'', renew => true)', 'analyze_exam(''exam'')', 'monitor_exam(''exam'')'] LOOP
        BEGIN
            EXECUTE 'SELECT forensics.' || statement;
        EXCEPTION WHEN OTHERS THEN
            INSERT INTO attempts VALUES (name, statement, SQLSTATE, SQLERRM);
        END;
    END LOOP;
    FOR statement IN SELECT call_of(function) FROM arguments a WHERE a.name = 'exam' UNION ALL TABLE view_queries LOOP
        CALL attempt(name, statement);
    END LOOP;
    INSERT INTO flags SELECT name, (SELECT count(*) FROM forensics.flagged_examinees) + count(*) FROM forensics.flagged_items;
END
$$;
CREATE TABLE flags (shape text, flags bigint);

SELECT format('CALL try_shape(%L, %L)', name, change) FROM shapes \gexec

SELECT is_empty('TABLE faults', 'no call ends in an internal error or hangs');
SELECT is_empty($$SELECT label, statement, message FROM attempts WHERE state IS NOT NULL
    AND (statement IN (TABLE view_queries) OR state NOT IN ('22000', '22023', '42704'))$$,
    'no view fails, and every error is a refusal that the extension worded');
SELECT set_eq($$SELECT label FROM attempts WHERE statement LIKE 'analyze_exam%'$$, ARRAY['empty'],
    'only the empty exam cannot be analysed');
SELECT is_empty('SELECT * FROM flags WHERE flags > 0', 'nothing is flagged');

SELECT finish();
