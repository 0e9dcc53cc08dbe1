SET client_min_messages = error;
SELECT no_plan();

CREATE TABLE responses AS
SELECT examinee::text, item, score, rt, examinee_leak IS NOT NULL AS cheats, item_leak IS NOT NULL AS known, ability, speed
FROM forensics.simulate_exam(examinees => 400, items => 60, textbook => true, omit_rate => 0.05,
    leaks => ARRAY[forensics.simulated_leak(items => 20, share => 0.05, recall => 1)]);
INSERT INTO responses (examinee, item, known) SELECT DISTINCT 'blank', item, known FROM responses;
CREATE TABLE truth AS
SELECT examinee, bool_or(cheats) AS cheats, min(ability) AS ability, min(speed) AS speed FROM responses GROUP BY 1;
SELECT forensics.register_exam('e', 'responses', cut_score => 0.6,
    known_items => ARRAY(SELECT DISTINCT item::text FROM responses WHERE known));

SELECT ok(corr(e.ability, t.ability) > 0.85 AND corr(e.speed, t.speed) > 0.9, method || ' recovers ability and speed')
FROM unnest('{eap,map,ml,wle}'::text[]) method, forensics.person_estimates('e', method) e JOIN truth t USING (examinee)
WHERE NOT cheats GROUP BY method;
SELECT is_empty('TABLE forensics.calibrations', 'these functions store nothing');
SELECT throws_ok($$SELECT forensics.person_estimates('e', 'best')$$, '22023', 'unknown method');

CREATE TABLE estimates AS SELECT * FROM forensics.person_estimates('e');
CREATE TABLE fit AS SELECT * FROM forensics.person_fit('e');
CREATE TABLE tests AS SELECT * FROM forensics.known_item_tests('e');
SELECT ok(e.answers = 0 AND num_nonnulls(ability, speed, lz, guttman, time_chi2, joint_lr, passed, would_pass) = 0,
    'a sitting without answers has a row of NULLs')
FROM estimates e JOIN fit USING (examinee) JOIN tests USING (examinee) WHERE examinee = 'blank';
SELECT ok(min(joint_lr) FILTER (WHERE cheats) > max(joint_lr) FILTER (WHERE NOT cheats),
    'the joint test separates a plain leak''s users') FROM tests JOIN truth USING (examinee);
SELECT ok(bool_or(passed AND NOT would_pass) AND bool_and(secure_share < share_correct),
    'who owe their scores, and some their pass, to it') FROM tests JOIN truth USING (examinee) WHERE cheats;
SELECT is(max(known_answers), 2, 'a list overrides the registered one') FROM forensics.known_item_tests('e', '{1,2,2,NULL}');
SELECT throws_ok($$SELECT forensics.known_item_tests('e', '{1,x}')$$, '22023', 'the exam has no item "x"');
SELECT throws_ok($$SELECT forensics.known_item_tests('e', '{}')$$, '22023', 'no item is listed as known');
SELECT throws_ok($$SELECT forensics.known_item_tests('e', cut_score => 60)$$, '22023');

-- The array functions give what the exam's functions give.
SELECT forensics.calibrate_exam('e');
CREATE TABLE arrays AS
SELECT examinee, array_agg(known) AS known, array_agg(score = 1) AS correct, array_agg(a) AS a, array_agg(b) AS b,
    array_agg(CASE WHEN score IS NOT NULL THEN rt END) AS rt, array_agg(alpha) AS alpha, array_agg(beta) AS beta,
    array_agg(score = 1 ORDER BY r.item) AS in_item_order
FROM responses r JOIN forensics.item_parameters p ON p.item = r.item::text GROUP BY examinee;

CREATE FUNCTION agree(query text, stored regclass) RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
    RETURN QUERY EXECUTE format($query$
        SELECT ok(bool_and(coalesce(CASE jsonb_typeof(value) WHEN 'number' THEN abs(value::float8 - other::float8) < 1e-3
            ELSE value = other END, false)), key || ' agrees')
        FROM (%s) q JOIN %s s USING (examinee), jsonb_each(to_jsonb(q) - 'examinee'),
            jsonb_extract_path(to_jsonb(s), key) other
        GROUP BY key$query$, query, stored);
END
$$;
SELECT agree('SELECT examinee, x.*, y.* FROM arrays,
    forensics.estimate_ability(correct, a, b) x, forensics.estimate_speed(rt, alpha, beta) y', 'estimates');
SELECT agree('SELECT examinee, x.*, y.*, (forensics.group_fit(in_item_order) OVER ()).* FROM arrays,
    forensics.score_fit(correct, a, b) x, forensics.time_fit(rt, alpha, beta) y', 'fit');
SELECT agree('SELECT examinee, x.* FROM arrays,
    forensics.known_item_test(known, correct, a, b, NULL, rt, alpha, beta, 0.6) x', 'tests');

SELECT results_eq($$SELECT (forensics.group_fit(scores) OVER (PARTITION BY form)).guttman
    FROM (VALUES (1, '{t,f}'::boolean[]), (1, '{t,f}'), (1, '{f,t}'), (2, '{f,f,t}'), (2, NULL), (2, '{}')) v (form, scores)
    ORDER BY 1$$, $$VALUES (0::float8), (0), (0), (1), (NULL), (NULL)$$, 'each partition is its own group');
SELECT is(round(speed::numeric, 5), round(4 - ln(20.0), 5), 'unusable times are left out')
FROM forensics.estimate_speed('{20,0,-1,NaN,Infinity,NULL}', '{2,2,2,2,2,2}', '{4,4,4,4,4,4}');
SELECT ok(forensics.estimate_ability(NULL, NULL, NULL) IS NULL AND forensics.score_fit('{}', '{}', '{}') IS NULL
    AND (forensics.known_item_test(NULL, NULL, NULL, NULL)).score_lr IS NULL, 'no data gives NULLs');
SELECT throws_ok('SELECT forensics.' || call, '22023', NULL, call) FROM unnest(ARRAY[
    $$score_fit('{t,f}', '{1}', '{0,0}')$$, $$score_fit('{{t},{f}}', '{1,1}', '{0,0}')$$,
    $$score_fit('{t}', '{NaN}', '{0}')$$, $$score_fit('{t}', '{1}', '{Infinity}')$$, $$score_fit('{t}', '{1}', '{0}', '{1}')$$,
    $$time_fit('{9}', '{0}', '{4}')$$, $$estimate_ability('{t}', '{1}', '{0}', ability_sd => 0)$$,
    $$group_fit(s) OVER () FROM (VALUES ('{t}'::boolean[]), ('{t,f}')) v (s)$$]) call;

SELECT * FROM finish();
