CREATE VIEW forensics.monitor_status WITH (security_invoker) AS
SELECT e.exam, e.latest_run_id AS run_id, r.finished_at AS updated_at, m.checked_at,
    now() - greatest(r.finished_at, m.checked_at) AS age, m.data_through,
    CASE WHEN isfinite(m.data_through) THEN now() - m.data_through END AS data_age,
    m.reconciled_at, now() - m.reconciled_at AS reconciliation_age,
    m.look_back, m.window_start, m.horizon, m.frozen_at, m.calibration_id, m.baseline_sittings, e.exam_id
FROM forensics.exams e
LEFT JOIN forensics.run_log r ON r.exam_id = e.exam_id AND r.run_id = e.latest_run_id
LEFT JOIN forensics.monitors m ON m.exam_id = e.exam_id;
COMMENT ON VIEW forensics.monitor_status IS 'How stale each exam''s results, data, reconciliation and baseline are';

CREATE VIEW forensics.monitor_runs WITH (security_invoker) AS
SELECT r.exam, r.finished_at, l.*
FROM forensics.runs r JOIN forensics.monitor_log l USING (exam_id, run_id);
COMMENT ON VIEW forensics.monitor_runs IS 'What each run of monitor_exam took in, and how many flags it raised';

CREATE VIEW forensics.item_evidence WITH (security_invoker) AS
SELECT h.exam, h.item, h.run_id, r.as_of, h.status, h.p_value, h.q_value, h.evidence, h.leak, h.times_answered,
    t.retired_at, h.exam_id
FROM forensics.item_history h
JOIN (
    SELECT r.exam_id, r.run_id, coalesce(l.data_through,
        (SELECT max(v.taken_at) FROM forensics.sitting_verdicts v
         WHERE v.exam_id = r.exam_id AND v.base_run_id = r.run_id AND v.stored_in_run = r.run_id),
        r.finished_at) AS as_of
    FROM forensics.run_log r LEFT JOIN forensics.monitor_log l USING (exam_id, run_id)
    -- Keeps the date from being worked out again for each item.
    GROUP BY r.exam_id, r.run_id, l.data_through) r ON r.exam_id = h.exam_id AND r.run_id = h.run_id
LEFT JOIN forensics.retired_items t ON t.exam_id = h.exam_id AND t.item = h.item;
COMMENT ON VIEW forensics.item_evidence IS 'Each item''s evidence after each run, by the date of the newest sitting';

CREATE VIEW forensics.leak_timeline WITH (security_invoker) AS
SELECT e.exam, l.leak, l.began_at, l.earliest_start, l.first_flagged_at, l.first_flagged_as_of, l.first_flagged_run_id,
    (SELECT count(*) FROM forensics.leak_exposures x WHERE x.exam_id = l.exam_id AND x.leak = l.leak)
        AS exposed_sittings,
    e.exam_id
FROM forensics.exams e JOIN forensics.monitored_leaks l USING (exam_id);
COMMENT ON VIEW forensics.leak_timeline IS 'When each monitored leak probably began, and when it was first flagged';

CREATE VIEW forensics.exposed_sittings WITH (security_invoker) AS
SELECT r.exam, x.leak, r.examinee, r.attempt, r.taken_at, x.items_seen, r.status, r.sitting_id, r.exam_id
FROM forensics.leak_exposures x JOIN forensics.examinee_results r USING (exam_id, sitting_id);
COMMENT ON VIEW forensics.exposed_sittings IS
    'The sittings that saw a leak''s items after it began; exposure is no evidence of use';

GRANT SELECT ON forensics.monitor_status, forensics.monitor_runs, forensics.item_evidence, forensics.leak_timeline,
    forensics.exposed_sittings TO PUBLIC;
