\set SHOW_CONTEXT never
CREATE TABLE answers (examinee text, item text, score text, rt text, is_pilot text, centre text);
SELECT forensics.register_exam('x', 'answers', reference => 'is_pilot', groups => '{centre}');

SELECT forensics.analyze_exam('unknown');
SELECT forensics.analyze_exam(NULL);
SELECT forensics.analyze_exam('x');

-- Each case adds one row to a good one.
\set analyze_with 'DELETE FROM answers WHERE item IS DISTINCT FROM \'q1\' OR is_pilot IS NULL; INSERT INTO answers VALUES'
\set and_run '; SELECT forensics.analyze_exam(\'x\')'
INSERT INTO answers VALUES ('e1', 'q1', '1', '30', 'true', 'north');
:analyze_with ('e1', 'q1', '0', '20') :and_run;
:analyze_with ('e1', 'q2', '9', '20') :and_run;
:analyze_with ('e1', 'q2', '0.5', '20') :and_run;
:analyze_with (NULL, 'q2', '1', '20') :and_run;
:analyze_with ('e1', '', '1', '20') :and_run;
:analyze_with ('e1', 'q2', '1', '20,5') :and_run;
:analyze_with ('e1', 'q2', '1', 'soon') :and_run;
:analyze_with ('e1', 'q2', '1', '20', 'false') :and_run;
:analyze_with ('e1', 'q2', '1', '20', 'pilot') :and_run;
:analyze_with ('e1', 'q2', '1', '20', 'true', 'south') :and_run;

TRUNCATE answers;
INSERT INTO answers SELECT 'e1', n, 1, 1000 * n FROM generate_series(1, 100) n;
SELECT forensics.analyze_exam('x');

ALTER TABLE answers DROP COLUMN rt;
SELECT forensics.analyze_exam('x');
DROP TABLE answers;
SELECT forensics.analyze_exam('x');

-- None of them stored anything.
SELECT count(*) FROM forensics.runs WHERE exam = 'x';
SELECT count(*) FROM forensics.sittings WHERE exam_id = forensics.exam_id('x');
SELECT forensics.drop_exam('x');
