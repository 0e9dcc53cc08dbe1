SET search_path = forensics, public;
SELECT no_plan();

-- One fast, correct answer rejects, as its null probability is 0.025. Here alpha * delta = -z, so a user is
-- fast half of the time.
SELECT results_eq(
    $$SELECT gamma, power::real, response_power::real, time_power::real
      FROM item_compromise_power(p_correct => ARRAY[0.5], alpha => 2, delta => 1.644853626951 / 2, p_known => 0.8)$$,
    $$VALUES (0, 0.025::real, 0::real, 0.05::real), (1, 0.4, 0, 0.5)$$, 'a window of one, worked by hand');
SELECT set_eq($$SELECT * FROM item_compromise_power_quantiles('{0.2, 0.5, 0.9}', 2, 1, draws => 9)$$,
              $$SELECT * FROM item_compromise_power_quantiles('{0.9, 0.2, 0.5}', 2, 1, draws => 9)$$,
              'quantiles do not depend on the order of the test takers');

SELECT throws_ok(format('SELECT item_compromise_power(%s)', arguments), '22023', message, message)
FROM (VALUES ($$'{}', 2, 1$$, 'the length of p_correct must be between 1 and 100000'),
             ($$'{1.2}', 2, 1$$, 'p_correct must be between 0 and 1'),
             ($$'{0.5}', 'NaN', 1$$, 'alpha must be positive and finite'),
             ($$'{0.5}', 2, -1$$, 'delta must be finite and not negative'),
             ($$'{0.5}', 2, 1, p_known => 2$$, 'p_known must be between 0 and 1'),
             ($$'{0.5}', 2, 1, level => 0$$, 'level must be strictly between 0 and 1')) AS bad (arguments, message);
SELECT throws_ok($$SELECT item_compromise_power_quantiles('{0.5}', 2, 1, quantiles => '{50}')$$, '22023',
                 'a quantile must be between 0 and 1');
SELECT throws_ok($$SELECT item_compromise_power_quantiles(array_fill(0.5, '{50000}'), 2, 1)$$, '54000',
                 'too many draws for a window of this size');

CREATE TABLE responses AS
SELECT * FROM simulate_exam(examinees => 1500, items => 60, textbook => true, reference_share => 0.5,
                            leaks => ARRAY[simulated_leak(items => 20, share => 0.1, speed_gain => 1.65, recall => 1)]);
DO $$ BEGIN
    PERFORM register_exam('timed', 'responses', reference => 'is_reference');
    PERFORM register_exam('untimed', 'responses', rt => NULL);
END $$;

CREATE TABLE plan AS SELECT * FROM item_compromise_plan('timed', power => 0.9, delta => 1, window_size => 200);
CREATE TABLE truth AS
SELECT item::text, min(gamma) FILTER (WHERE power >= 0.9) AS users_needed,
       min(gamma) FILTER (WHERE time_power >= 0.9) AS time_users_needed
FROM (SELECT item, alpha, array_agg(p_correct(ability, a, b, c) ORDER BY examinee) AS p
      FROM responses WHERE examinee <= 200 GROUP BY item, alpha) windows, item_compromise_power(p, alpha, 1)
GROUP BY item;
SELECT ok(count(*) = 60 AND abs(avg(ln(plan.users_needed::float8 / truth.users_needed))) < 0.05
          AND max(abs(ln(plan.time_users_needed::float8 / truth.time_users_needed))) < 0.2,
          'the plan agrees with the power at the true parameters')
FROM plan JOIN truth USING (item);
SELECT ok(count(users_needed) + count(time_users_needed) = 0 AND count(response_users_needed) > 0,
          'an untimed exam has only the response-only plan')
FROM item_compromise_plan('untimed');
SELECT is(count(response_users_needed), 0::bigint, 'NULL where the power is out of reach')
FROM item_compromise_plan('timed', p_known => 0);
SELECT throws_ok($$SELECT item_compromise_plan('timed', power => 80)$$, '22023', 'power must be strictly between 0 and 1');

CREATE TABLE ratios AS
SELECT r.*, is_user
FROM preknowledge_likelihood_ratio('timed', ARRAY(SELECT DISTINCT item::text FROM responses WHERE item_leak > 0)) r
JOIN (SELECT DISTINCT examinee::text, examinee_leak > 0 IS TRUE AS is_user FROM responses) people USING (examinee);
SELECT ok(count(*) = 1500 AND bool_and(answered = 20), 'a ratio for every sitting') FROM ratios;
SELECT ok(avg(log_ratio) FILTER (WHERE is_user) > 3 AND avg((log_ratio > ln(100))::integer) FILTER (WHERE NOT is_user) < 0.01,
          'users have large ratios, and others rarely') FROM ratios;
SELECT is(count(log_ratio), 0::bigint, 'no items, no ratio') FROM preknowledge_likelihood_ratio('timed', '{}');
SELECT throws_ok($$SELECT preknowledge_likelihood_ratio('timed', '{61}')$$, '42704',
                 'the exam''s responses have no item "61"');
SELECT throws_ok($$SELECT preknowledge_likelihood_ratio('timed')$$, '42704', 'exam "timed" has not been analysed');

DO $$ BEGIN PERFORM analyze_exam('timed'); END $$;
SELECT isnt_empty('TABLE flagged_items', 'the analysis finds the leak');
SELECT results_eq($$SELECT * FROM preknowledge_likelihood_ratio('timed')$$,
                  $$SELECT * FROM preknowledge_likelihood_ratio('timed', ARRAY(SELECT item FROM flagged_items))$$,
                  'the flagged items are the default');

SELECT * FROM finish();
