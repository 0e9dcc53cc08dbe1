\set SHOW_CONTEXT never
CREATE TABLE answers (examinee text, item text, score text, rt text, choice text, is_pilot text, day date);

-- Registration checks the settings and the columns, and stores nothing if one is wrong.
SELECT forensics.register_exam('x', 'answers', examinee => 'candidate');
SELECT forensics.register_exam('x', 'answers', rt => 'seconds');
SELECT forensics.register_exam('x', 'answers', score => 'day');
SELECT forensics.register_exam('x', 'answers', groups => '{centre}');
SELECT forensics.register_exam('x', 'answers', groups => '{NULL}');
SELECT forensics.register_exam('x', 'answers', known_items => '{{1},{2}}');
SELECT forensics.register_exam(NULL, 'answers');
SELECT forensics.register_exam('x', 'pg_class_oid_index');
SELECT forensics.register_exam('x', 'answers', item_fdr => 5);
SELECT forensics.register_exam('x', 'answers', examinee_fdr => 'NaN');
SELECT forensics.register_exam('x', 'answers', cut_score => 70);
SELECT forensics.register_exam('x', 'answers', rt_unit => 'ms');
SELECT forensics.register_exam('x', 'answers', decimal_mark => '');
SELECT forensics.register_exam('x', 'answers', omitted_codes => '{0}');
SELECT forensics.register_exam('x', 'answers', score => NULL, choice => 'choice');
SELECT forensics.register_exam('x', 'answers', choice => 'choice', answer_key => '{"1": "A"}');
SELECT forensics.register_exam('x', 'answers', score => NULL, choice => 'choice', answer_key => '["A"]');
SELECT forensics.register_exam('x', 'answers', max_score => '{"1": 0}');
SELECT forensics.register_exam('x', 'answers', item => NULL);
SELECT forensics.register_exam('x', 'answers', item => NULL, score => 'q*', rt => NULL);
SELECT forensics.register_exam('x', 'answers', item => NULL, score => 'sc*', rt => 'time_*');
SELECT count(*) FROM forensics.exams WHERE exam = 'x';

SELECT forensics.register_exam('x', 'answers');
SELECT forensics.register_exam('x', 'answers');
SELECT forensics.drop_exam('y');
SELECT forensics.drop_exam('x');
DROP TABLE answers;
