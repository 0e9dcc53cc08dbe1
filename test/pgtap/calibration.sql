SET client_min_messages = error;
SELECT no_plan();

CREATE TABLE responses AS
SELECT * FROM forensics.simulate_exam(examinees => 1200, items => 30, textbook => true, reference_share => 0.7);
CREATE TABLE truth AS SELECT DISTINCT item::text, a::float8, b::float8, alpha::float8, beta::float8 FROM responses;
CREATE VIEW parameters AS SELECT * FROM forensics.item_parameters WHERE exam = 'e';
SELECT forensics.register_exam('e', 'responses', reference => 'is_reference');

SELECT is(forensics.calibrate_exam('e'), 1::bigint, 'calibrations are numbered from 1');
SELECT ok(count(*) = 30 AND corr(p.a, t.a) > 0.8 AND corr(p.b, t.b) > 0.95 AND corr(p.beta, t.beta) > 0.99,
    'the parameters are recovered') FROM parameters p JOIN truth t USING (item);
SELECT is((SELECT sittings FROM forensics.calibrations),
    (SELECT count(DISTINCT examinee) FROM responses WHERE is_reference), 'the reference is what is calibrated on');

DELETE FROM responses WHERE NOT is_reference AND examinee % 2 = 0;
SELECT is(forensics.calibrate_exam('e'), 1::bigint, 'the same result is stored once');
SELECT is(forensics.calibrate_exam('e', use_reference => false), 2::bigint, 'another is added');
SELECT is(count(*), 60::bigint, 'and the first is kept') FROM forensics.calibrated_items;

SELECT forensics.calibrate_exam('e', model => 'Rasch');
SELECT is(array_agg(DISTINCT a), '{1}', 'Rasch items have a = 1') FROM parameters;
SELECT forensics.calibrate_exam('e', model => '3pl');
SELECT ok(bool_and(c > 0 AND c < 0.5), '3PL items have guessing') FROM parameters;
SELECT throws_ok($$SELECT forensics.calibrate_exam('e', model => '4pl')$$, '22023', 'unknown model');
SELECT throws_ok($$SELECT forensics.calibrate_exam('e', priors => NULL)$$, '22023');
SELECT throws_ok($$SELECT forensics.calibrate_exam('nothing')$$, '42704');

SELECT forensics.register_exam('untimed', 'responses', rt => NULL);
SELECT forensics.calibrate_exam('untimed');
SELECT ok(count(a) = 30 AND count(alpha) = 0, 'an untimed exam has no time parameters')
FROM forensics.item_parameters WHERE exam = 'untimed';

-- What later calls use, once the responses have changed.
CREATE TABLE growing AS SELECT * FROM responses WHERE examinee <= 300 AND item < 30;
SELECT forensics.register_exam(name, 'growing') FROM unnest('{early,fixed,late}'::text[]) name;
SELECT forensics.calibrate_exam('early', 'rasch'), forensics.calibrate_exam('fixed', 'rasch', fixed => true);
CREATE TABLE before_growth AS SELECT * FROM forensics.person_estimates('fixed', 'wle');
INSERT INTO growing SELECT * FROM responses WHERE examinee > 300;
SELECT forensics.calibrate_exam('late', 'rasch');
SELECT set_eq($$SELECT * FROM forensics.person_estimates('early')$$, $$SELECT * FROM forensics.person_estimates('late')$$,
    'an earlier estimate leaves its settings and nothing else');
SELECT ok(max(abs(x.ability - y.ability) + abs(x.speed - y.speed)) < 1e-5, 'a fixed calibration stays')
FROM before_growth x JOIN forensics.person_estimates('fixed', 'wle') y USING (examinee);
SELECT is(max(answers), 30, 'and takes in a new item') FROM forensics.person_estimates('fixed');

-- Banks
SELECT forensics.load_item_parameters('e', 'truth', 'difficulty', 1);
SELECT results_eq('SELECT item, a, b, alpha, beta FROM parameters ORDER BY 1', 'TABLE truth ORDER BY 1',
    'a bank''s parameters are stored as they are');

CREATE VIEW "Normal; bank" AS SELECT item::int AS "Id", (a / 1.702)::numeric AS slope, -a * b / 1.702 AS d FROM truth;
SELECT forensics.load_item_parameters('e', '"Normal; bank"', 'intercept', 1.702, item => 'Id', a => 'slope', b => 'd');
SELECT ok(max(abs(p.a - t.a) + abs(p.b - t.b)) < 1e-9, 'other conventions are converted')
FROM parameters p JOIN truth t USING (item);
SELECT ok(bool_and(score_fixed AND NOT time_fixed AND abs(p.beta - t.beta) < 0.1), 'missing time parameters are estimated')
FROM parameters p JOIN truth t USING (item);

CREATE VIEW partial AS SELECT * FROM truth WHERE item <> '7' UNION ALL SELECT 'unused', 1, 0, 2, 4;
SELECT forensics.load_item_parameters('e', 'partial', 'difficulty', 1);
SELECT results_eq('SELECT item FROM parameters WHERE NOT score_fixed AND b IS NOT NULL', $$VALUES ('7')$$,
    'an item that the bank lacks is estimated');
SELECT ok(score_fixed, 'an item that nobody has met yet is kept') FROM parameters WHERE item = 'unused';

CREATE VIEW renamed AS SELECT 'Q' || item AS item, a, b FROM truth;
CREATE VIEW doubled AS TABLE truth UNION ALL TABLE truth;
CREATE VIEW in_milliseconds AS SELECT item, a, b, alpha, beta + ln(1000) AS beta FROM truth;
SELECT throws_ok(format($$SELECT forensics.load_item_parameters('e', %s)$$, arguments), NULL, message)
FROM (VALUES
    ($$'truth', 'intercept', 1$$, 'the bank''s score parameters do not fit the responses'),
    ($$'truth', 'difficulty', 1.7$$, 'the bank''s score parameters do not fit the responses'),
    ($$'in_milliseconds', 'difficulty', 1$$, 'the bank''s time parameters do not fit the responses'),
    ($$'renamed', 'difficulty', 1$$, 'the bank has none of the exam''s items'),
    ($$'doubled', 'difficulty', 1$$, 'the bank lists an item twice'),
    ($$'truth', 'difficulty', 1, c => 'guess'$$, 'the bank has no column "guess"'),
    ($$'truth', 'difficulty', 'NaN'$$, 'scaling must be 1 or 1.702'),
    ($$'truth', 'easiness', 1$$, 'unknown convention')) AS cases (arguments, message);

CREATE TABLE future (LIKE responses);
SELECT forensics.register_exam('future', 'future');
SELECT is(forensics.load_item_parameters('future', 'truth', 'difficulty', 1), 1::bigint,
    'a bank can be loaded before any responses');

SELECT forensics.drop_exam(exam) FROM forensics.exams;
SELECT is_empty('SELECT exam_id FROM forensics.calibrations UNION SELECT exam_id FROM forensics.calibrated_items',
    'drop_exam removes calibrations');

SELECT * FROM finish();
