-- One variant's tables and runs, for interfaces.sh. Whatever the variant before it left is dropped.
DROP SCHEMA IF EXISTS variant CASCADE;
DROP EXTENSION exam_forensics CASCADE;
CREATE EXTENSION exam_forensics;
CREATE SCHEMA variant;

CREATE TABLE design AS
SELECT :examinees AS examinees, :items AS items, :'form' AS form, :test_length AS test_length;

SELECT setseed(0.1);
CREATE UNLOGGED TABLE responses AS
SELECT examinee:::id_type, item:::id_type, score, choice, rt, taken_at, centre, is_reference, ability, speed, a, b, c,
    alpha, beta, item_leak IS NOT NULL AS known, score = 1 AS correct, p_correct(ability, a, b, c) AS p,
    rt_residual(rt, speed, alpha, beta) AS residual
FROM design, simulate_exam(examinees, items, form => form, test_length => test_length, days => 60, reference_share => 0.3,
    leaks => ARRAY[simulated_leak(items / 4, share => 0.1, speed_gain => 1.25, key_errors => 0.2, start_day => 30)])
ORDER BY :row_order;

-- The inputs of the statistics that need no registered exam.
CREATE TABLE people AS
SELECT array_agg(correct) AS correct, array_agg(known) AS known, array_agg(p) AS p, array_agg(p / 2) AS p_same,
    array_agg(a) AS a, array_agg(b) AS b, array_agg(rt) AS rt, array_agg(alpha) AS alpha, array_agg(beta) AS beta
FROM responses GROUP BY examinee;
CREATE TABLE items AS
SELECT item, sum(score) AS total, array_agg(p) AS p, rt_reference(rt, score) AS reference FROM responses GROUP BY item;
CREATE TABLE cells AS SELECT item, cell.* FROM items, rt_reference_cells(reference) cell;
CREATE TABLE summaries AS
SELECT item, item_compromise_summary(correct, p, residual) AS summary, compound_binom_summary(correct, p) AS trials,
    rt_reference(rt, score) AS reference
FROM responses GROUP BY item, centre;
CREATE TABLE bank AS SELECT DISTINCT item, a, b FROM responses;
-- For windows: as many rows as one item of a fixed form has.
CREATE TABLE arrivals AS SELECT DISTINCT ON (examinee) * FROM responses LIMIT :examinees * :test_length / 50;
CREATE TABLE few AS SELECT * FROM responses WHERE examinee::integer <= 200;

-- The exam "plain" has only scores and times, and no run. "bench" has everything.
SELECT register_exam('few', 'few'), register_exam('plain', 'responses');
CREATE TABLE last_day AS SELECT * FROM responses WHERE taken_at >= '2026-03-01 00:00+00';
DELETE FROM responses WHERE taken_at >= '2026-03-01 00:00+00';
CREATE TABLE leaked AS SELECT DISTINCT item::text FROM responses WHERE known;
CREATE INDEX ON responses (taken_at);
VACUUM ANALYZE responses;
SELECT register_exam('bench', 'responses', choice => 'choice', taken_at => 'taken_at', reference => 'is_reference',
    groups => '{centre}', cut_score => 0.6);
SELECT set_leaked_key('bench', 'post', (SELECT jsonb_object_agg(item, choice) FROM responses WHERE known AND correct));
SELECT analyze_exam('bench') FROM generate_series(1, :runs);
SELECT monitor_exam('bench');
SELECT record_decision(exam, 'open', examinee => examinee) FROM flagged_examinees;
CREATE TABLE chosen AS
SELECT examinee, (SELECT min(item) FROM item_results) AS item
FROM examinee_results ORDER BY evidence DESC NULLS LAST LIMIT 1;
ANALYZE;
