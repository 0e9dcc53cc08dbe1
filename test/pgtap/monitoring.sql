SELECT no_plan();

-- 40 sittings a day. The first 10 days are the reference, and 12 items leak on day 40.
CREATE TABLE stream AS
SELECT *, taken_at::date - '2026-01-01' AS day
FROM forensics.simulate_exam(examinees => 2400, items => 50, days => 60, reference_share => 1 / 6.0, seed => 2,
    leaks => ARRAY[forensics.simulated_leak(items => 12, share => 0.1, speed_gain => 1.25, start_day => 40)]);
CREATE TABLE responses AS TABLE stream WITH NO DATA;
CREATE INDEX ON responses (taken_at);
SELECT forensics.register_exam('daily', 'responses', taken_at => 'taken_at', reference => 'is_reference');

CREATE PROCEDURE load_days(first integer, last integer) LANGUAGE plpgsql AS $$
BEGIN
    FOR today IN first..last LOOP
        INSERT INTO responses SELECT * FROM stream WHERE day = today;
        PERFORM forensics.monitor_exam('daily');
    END LOOP;
END
$$;
CREATE VIEW latest AS SELECT * FROM forensics.monitor_runs WHERE exam = 'daily' ORDER BY run_id DESC LIMIT 1;
CREATE VIEW problems AS SELECT problem, count FROM forensics.data_quality WHERE exam = 'daily';
CREATE FUNCTION counted_once(description text) RETURNS text RETURN set_eq(
    $$SELECT item, times_answered, times_correct FROM forensics.item_results WHERE exam = 'daily'
      UNION ALL SELECT examinee, items_answered, items_correct FROM forensics.examinee_results WHERE exam = 'daily'$$,
    'SELECT coalesce(item, examinee)::text, count(score)::integer, sum(score)::integer FROM responses
     GROUP BY GROUPING SETS (item, examinee)', description);
CREATE FUNCTION rows_stored() RETURNS bigint RETURN (
    SELECT count(*) FROM latest, LATERAL (
        SELECT FROM forensics.sitting_verdicts WHERE stored_in_run = run_id
        UNION ALL SELECT FROM forensics.item_verdicts WHERE stored_in_run = run_id) stored);

SELECT throws_ok($$SELECT forensics.monitor_exam('daily')$$, '22000', 'too few sittings to start monitoring');
SELECT is((SELECT age FROM forensics.monitor_status), NULL, 'an exam that was never run has a status, and no age');

INSERT INTO responses SELECT * FROM stream WHERE day < 30;
CALL load_days(30, 39);
SELECT counted_once('daily looks count every response once');
SELECT is_empty($$SELECT 1 FROM forensics.item_history WHERE status = 'flagged'
    UNION ALL SELECT 1 FROM forensics.examinee_history WHERE status = 'flagged'$$, 'clean days raise no flag');
SELECT results_eq('SELECT count(DISTINCT calibration_id) FROM forensics.runs', 'VALUES (1::bigint)', 'on one calibration');
SELECT cmp_ok((SELECT row_count FROM forensics.runs WHERE is_latest), '<', 50 * 650::bigint, 'a look reads the window alone');
SELECT is(rows_stored(), 50 + (SELECT new_sittings FROM latest), 'and stores the new sittings and the items');

CALL load_days(40, 54);
SELECT is(forensics.monitor_exam('daily'), run_id, 'a look with nothing new stores no run') FROM latest;
SELECT cmp_ok(checked_at, '>', updated_at, 'and says that it checked') FROM forensics.monitor_status;
SELECT set_eq($$SELECT item::integer FROM forensics.flagged_items WHERE leak = 1$$,
    'SELECT item FROM stream WHERE item_leak > 0', 'the leaked items are flagged');
CREATE VIEW users AS SELECT DISTINCT examinee::text FROM responses WHERE examinee_leak > 0;
SELECT is_empty('SELECT examinee FROM forensics.flagged_examinees EXCEPT TABLE users', 'no honest examinee is');
SELECT cmp_ok((SELECT users FROM forensics.leaks)::numeric, '>', 0.5 * (SELECT count(*) FROM users), 'most users are');
SELECT ok(began_at BETWEEN '2026-02-09' AND '2026-02-12' AND earliest_start <= began_at, 'the start is dated'),
    ok(first_flagged_as_of BETWEEN began_at AND '2026-02-14', 'and the leak is flagged within days')
FROM forensics.leak_timeline \g (fieldsep='\n')
SELECT set_eq('SELECT examinee::integer FROM forensics.exposed_sittings',
    'SELECT examinee FROM responses, forensics.leak_timeline WHERE taken_at >= began_at', 'everyone since was exposed');
SELECT ok(max(evidence) FILTER (WHERE as_of < '2026-02-10') < 1 AND min(evidence) FILTER (WHERE as_of > '2026-02-20') > 3,
    'item_evidence shows the rise')
FROM forensics.item_evidence WHERE item::integer IN (SELECT item FROM stream WHERE item_leak > 0);
SELECT is(sum(new_item_flags), 12::numeric, 'each flag is new once') FROM forensics.monitor_runs;
SELECT alike(forensics.sitting_report('daily', min(examinee)), '%<svg%', 'a flagged sitting has a report')
FROM forensics.flagged_examinees;

-- Late, split, corrected and deleted rows inside the window.
INSERT INTO responses SELECT * FROM stream WHERE day = 56 AND item <= 25;
CALL load_days(-1, -1);
INSERT INTO responses SELECT * FROM stream WHERE day = 56 AND item > 25;
CALL load_days(55, 55);
SELECT results_eq('SELECT new_sittings, changed_sittings FROM latest',
    'SELECT count(*) FILTER (WHERE day = 55), count(*) FILTER (WHERE day = 56) FROM stream WHERE item = 1',
    'a late day is new, and sittings split across two loads have changed');
SELECT min(examinee) AS corrected, max(examinee) AS deleted
FROM forensics.flagged_examinees WHERE taken_at > '2026-02-20' \gset
UPDATE responses SET score = 0, rt = rt * 3 WHERE examinee = :corrected AND item_leak > 0;
DELETE FROM responses WHERE examinee = :deleted;
CALL load_days(-1, -1);
SELECT is_empty(format('SELECT 1 FROM forensics.flagged_examinees WHERE examinee IN (%L, %L)', :corrected, :deleted),
    'a correction or a deletion lifts a flag');
SELECT isnt_empty(format($$SELECT 1 FROM forensics.examinee_history WHERE examinee = %L AND status = 'flagged'$$, :corrected),
    'which the history keeps');
SELECT set_has('TABLE problems', $$VALUES ('changed sitting', 1::bigint), ('withdrawn sitting', 1)$$, 'both are reported');
SELECT counted_once('and everything still counts once');

SELECT is(input_changed, false, 'a run has the digest of the whole table') FROM forensics.check_run('daily');

-- Changes before the window.
UPDATE responses SET score = 1 - score WHERE examinee = (SELECT min(examinee) FROM stream WHERE day = 20) AND item = 1;
UPDATE responses SET taken_at = '2026-02-25' WHERE examinee = (SELECT min(examinee) FROM stream WHERE day = 21) AND item > 40;
CALL load_days(-1, -1);
SELECT results_eq('TABLE problems', $$VALUES ('new rows for a sitting before the look-back window', 1::bigint)$$,
    'new rows of an old sitting are reported, and not taken for a new one');
SELECT reconciled_at AS before FROM forensics.monitor_status \gset
SELECT forensics.monitor_exam('daily', reconcile => true) AS run \gset
SELECT counted_once('a reconciliation takes in older changes');
SELECT results_eq('SELECT changed_sittings, new_item_flags FROM latest', 'VALUES (1::bigint, 0::bigint)', 'and only those');
SELECT cmp_ok(reconciled_at, '>', :'before', 'its age is shown') FROM forensics.monitor_status;

-- The pool changes: item 1 gives way to item 101, and a leaked item is retired.
SELECT min(item) AS retired FROM stream WHERE item_leak > 0 AND item > 1 \gset
SELECT forensics.retire_item('daily', :'retired', '2026-02-27');
SELECT round(evidence) AS before FROM forensics.item_results WHERE item = :'retired' \gset
UPDATE stream SET item = 101 WHERE item = 1 AND day > 56;
CALL load_days(57, 59);
SELECT results_eq(format('SELECT status, round(evidence) FROM forensics.item_results WHERE item = %L', :retired),
    format($$VALUES ('flagged', %s::float8)$$, :before), 'a retired item keeps its verdict, and gains no evidence');
SELECT set_has('SELECT problem FROM problems', $$VALUES ('response to a retired item'), ('item new to the baseline')$$,
    'its later responses and the new item are reported');
SELECT is(status, 'not_assessable', 'a new item is not cleared') FROM forensics.item_results WHERE item = '101';
SELECT forensics.monitor_exam('daily', renew => true) AS run \gset
SELECT isnt(status, 'not_assessable', 'until the baseline is renewed') FROM forensics.item_results WHERE item = '101';
SELECT results_eq('SELECT count(*), max(calibration_id) FROM forensics.leak_timeline, forensics.monitor_status
    WHERE first_flagged_as_of < ''2026-02-14''', 'VALUES (1::bigint, 2::bigint)', 'which keeps the leak''s history');
SELECT cmp_ok(count(*), '>=', 11::bigint, 'and its flags') FROM forensics.flagged_items;

-- A full analysis in between.
SELECT forensics.analyze_exam('daily') AS analysis \gset
CREATE TABLE analysed AS SELECT item AS id FROM forensics.flagged_items UNION ALL SELECT examinee FROM forensics.flagged_examinees;
CALL load_days(-1, -1);
SELECT is(base_run_id, :analysis::bigint, 'the monitor carries on from a full analysis') FROM forensics.runs WHERE is_latest;
SELECT bag_has('SELECT item FROM forensics.flagged_items UNION ALL SELECT examinee FROM forensics.flagged_examinees',
    'TABLE analysed', 'keeps its flags');
SELECT is(count(*), 1::bigint, 'and knows its leak for the same one') FROM forensics.leaks;
SELECT counted_once('with every sitting there once');

SELECT forensics.configure_monitor('daily', look_back => '30 days');
CALL load_days(-1, -1);
SELECT is(data_through::date - window_start::date, 30, 'the look-back can be set') FROM forensics.monitor_status;
SELECT throws_ok($$SELECT forensics.configure_monitor('daily', horizon => '0')$$, '22023');
SELECT throws_ok($$SELECT forensics.retire_item('daily', 'none')$$, '42704');
UPDATE forensics.monitors SET memory = set_byte(memory, 99, 255 - get_byte(memory, 99));
SELECT throws_ok($$SELECT forensics.monitor_exam('daily')$$, '22000', NULL, 'a damaged state is refused');
SELECT throws_ok($$SELECT forensics.survey_shard('nonsense', ARRAY[1])$$, '22000', NULL, 'and so is a damaged request');

SELECT finish();
