SELECT no_plan();

-- Three fair coins for each person: every match has a chance of a half.
SELECT results_eq(
    $$SELECT common_items, matches, expected_matches, round(omega::numeric, 6), round(gbt_p_value::numeric, 9)
      FROM forensics.score_similarity('{t,f,t,NULL}', '{t,f,t,t}', '{.5,.5,.5,.5}', '{.5,.5,.5,.5}')$$,
    $$VALUES (3, 3, 1.5::float8, 1.732051, 0.125)$$, 'score_similarity uses the common items');
SELECT is(forensics.answer_similarity(2, 1, '{.25,.25,.25}', '{.25,.25,.25}'),
    forensics.score_similarity('{t,f,t}', '{t,f,t}', '{.5,.5,.5}', '{.5,.5,.5}'), 'the two forms agree');
SELECT is((forensics.answer_similarity(0, 0, '{}', '{}')).gbt_p_value, 1::float8, 'no items are no evidence');
SELECT is(forensics.answer_similarity(NULL, 0, '{}', '{}'), NULL, 'NULL gives NULL');
SELECT throws_ok($$SELECT forensics.answer_similarity(-1, 0, '{.5}', '{.1}')$$, '22023', 'same_correct must be at least 0');
SELECT throws_ok($$SELECT forensics.answer_similarity(1, 1, '{.5}', '{.1}')$$, '22023', NULL, 'more matches than items');
SELECT throws_ok($$SELECT forensics.answer_similarity(1, 0, '{NaN}', '{.1}')$$, '22023', NULL, 'NaN');
SELECT throws_ok($$SELECT forensics.answer_similarity(1, 0, '{{.5}}', '{.1}')$$, NULL, NULL, 'two dimensions');
SELECT throws_ok($$SELECT forensics.score_similarity('{t}', '{t,f}', '{.5}', '{.5}')$$, '22023', 'the arrays differ in length');

CREATE TABLE responses AS SELECT * FROM forensics.simulate_exam(examinees => 500, items => 100,
    leaks => ARRAY[forensics.simulated_leak(items => 40, share => 0.03, speed_gain => 0, key_errors => 0.2)]);
CREATE TABLE users AS SELECT DISTINCT examinee::text FROM responses WHERE examinee_leak IS NOT NULL;
CREATE TABLE copiers AS
SELECT examinee FROM responses WHERE examinee_leak IS NULL GROUP BY 1 ORDER BY abs(avg(score) - 0.55), 1 LIMIT 2;
UPDATE responses r SET choice = s.choice, score = s.score FROM responses s
WHERE r.examinee = (SELECT max(examinee) FROM copiers) AND s.examinee = (SELECT min(examinee) FROM copiers) AND r.item = s.item;
CREATE TABLE stolen AS
SELECT item::text, mode() WITHIN GROUP (ORDER BY choice)::text AS choice, min(key)::text AS key
FROM responses WHERE examinee_leak = item_leak GROUP BY item;

SELECT forensics.register_exam('options', 'responses', choice => 'choice'), forensics.register_exam('scores', 'responses') \gset
SELECT forensics.set_leaked_key('options', 'forum', (SELECT jsonb_object_agg(item, ' ' || lower(choice)) FROM stolen)) \gset
SELECT forensics.analyze_exam('options') AS a, forensics.analyze_exam('scores') AS b \gset

SELECT results_eq('SELECT exam, ring, members, wrong_entries, p_value < 1e-20 FROM forensics.rings',
    $$VALUES ('options', 1, 15, 8, true)$$, 'one ring, and only where there are options');
SELECT set_eq('SELECT examinee FROM forensics.ring_examinees WHERE is_member', 'TABLE users', 'its members are the users');
SELECT set_eq('SELECT item, choice FROM forensics.ring_keys WHERE NOT is_correct',
    'SELECT item, choice FROM stolen WHERE choice <> key', 'its key has the errors');
SELECT set_eq($$SELECT examinee FROM forensics.flagged_examinees WHERE exam = 'options'$$,
    'TABLE users UNION SELECT examinee::text FROM copiers', 'users and copiers are flagged');
SELECT cmp_ok(count(*), '>=', 8::bigint, 'the ring shows the items')
FROM forensics.flagged_items JOIN stolen USING (item) WHERE exam = 'options' AND ring_p_value < 0.01;

SELECT set_eq(format($$SELECT unnest(ARRAY[first_examinee, second_examinee]) FROM forensics.similar_pairs
        WHERE exam = %L AND same_correct + same_incorrect = 100 AND greatest(gbt_p_value, m4_p_value) < 1e-15$$, exam),
    'SELECT examinee::text FROM copiers', 'the copiers are a pair on ' || exam)
FROM forensics.exams;
SELECT is(min(pairs_compared), 124750::bigint, 'all pairs were compared') FROM forensics.similar_pairs;

SELECT is(count(*), 500::bigint, 'everyone is tested on the leaked key') FROM forensics.leaked_key_results WHERE p_value IS NOT NULL;
SELECT set_eq('SELECT examinee FROM forensics.leaked_key_results WHERE p_value < 1e-5', 'TABLE users', 'and its users stand out');
SELECT throws_ok($$SELECT forensics.set_leaked_key('scores', 'k', '{"1": "A"}')$$, '55000', 'exam "scores" has no chosen options');
SELECT throws_ok($$SELECT forensics.set_leaked_key('options', 'k', '["A"]')$$, '22023', 'answers must be a JSON object');
SELECT throws_ok($$SELECT forensics.set_leaked_key('options', 'k', '{"1": ["A"]}')$$, '22023', 'a leaked key has one option for each item');
SELECT throws_ok($$SELECT forensics.set_leaked_key('options', NULL, '{}')$$, '22023', 'key_name must not be empty');

SET client_min_messages = error;
SELECT forensics.set_leaked_key('options', 'forum', NULL) AS a,
    forensics.set_leaked_key('options', 'other exam', '{"no such item": "A", "1": "Z"}') AS b \gset
SELECT forensics.analyze_exam('options') \gset
SELECT results_eq('SELECT DISTINCT key_name, p_value FROM forensics.leaked_key_results', $$VALUES ('other exam', NULL::float8)$$,
    'a key can be removed, and one that matches nothing says nothing');

CREATE TABLE many AS SELECT * FROM forensics.simulate_exam(examinees => 5200, items => 10);
SELECT forensics.register_exam('many', 'many', taken_at => 'taken_at'), forensics.analyze_exam('many') \gset
SELECT is(action, 'Pairs were compared only within 2 batches of at most 5000 sittings, formed by time.', 'a run states its limit')
FROM forensics.data_quality WHERE problem = 'too many sittings to compare all pairs';

-- Roles outlive a database.
BEGIN;
CREATE ROLE ring_viewer;
INSERT INTO forensics.exam_grants VALUES (forensics.exam_id('options'), 'ring_viewer', 'pseudonyms');
SET ROLE ring_viewer;
SELECT results_eq('SELECT count(*) > 0, count(first_examinee) FROM forensics.similar_pairs', 'VALUES (true, 0::bigint)',
    'under pseudonyms there are pairs but no ids');
SELECT is_empty('SELECT item FROM forensics.ring_keys UNION SELECT item FROM forensics.leaked_keys', 'and no keys');
SELECT throws_ok($$SELECT forensics.set_leaked_key('options', 'k', '{}')$$, '42501', NULL, 'nor can a viewer add one');
SELECT * FROM finish();
ROLLBACK;
