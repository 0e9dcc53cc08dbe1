CREATE VIEW forensics.examinee_history WITH (security_invoker) AS
SELECT r.exam, r.run_id, s.examinee, nullif(s.attempt, '') AS attempt, v.*
FROM forensics.runs r
JOIN forensics.sitting_verdicts v
    ON v.exam_id = r.exam_id AND v.base_run_id = r.base_run_id AND v.stored_in_run <= r.run_id
LEFT JOIN forensics.sittings s ON s.sitting_id = v.sitting_id AND s.exam_id = v.exam_id
WHERE v.replaced_in_run IS NULL OR v.replaced_in_run > r.run_id;
COMMENT ON VIEW forensics.examinee_history IS 'Every sitting''s result as it stood after each run';

CREATE VIEW forensics.item_history WITH (security_invoker) AS
SELECT r.exam, r.run_id, v.*
FROM forensics.runs r
JOIN forensics.item_verdicts v
    ON v.exam_id = r.exam_id AND v.base_run_id = r.base_run_id AND v.stored_in_run <= r.run_id
WHERE v.replaced_in_run IS NULL OR v.replaced_in_run > r.run_id;
COMMENT ON VIEW forensics.item_history IS 'Every item''s result as it stood after each run';

-- These two go straight from the exam to its rows. Built on the history, they would scan every earlier run.
CREATE VIEW forensics.examinee_results WITH (security_invoker) AS
SELECT e.exam, e.latest_run_id AS run_id, s.examinee, nullif(s.attempt, '') AS attempt, v.*
FROM forensics.exams e
JOIN forensics.sitting_verdicts v ON v.exam_id = e.exam_id AND v.base_run_id = e.latest_base_run_id
LEFT JOIN forensics.sittings s ON s.sitting_id = v.sitting_id AND s.exam_id = v.exam_id
WHERE v.replaced_in_run IS NULL;
COMMENT ON VIEW forensics.examinee_results IS 'Every sitting''s result in each exam''s latest run';

CREATE VIEW forensics.item_results WITH (security_invoker) AS
SELECT e.exam, e.latest_run_id AS run_id, v.*
FROM forensics.exams e
JOIN forensics.item_verdicts v ON v.exam_id = e.exam_id AND v.base_run_id = e.latest_base_run_id
WHERE v.replaced_in_run IS NULL;
COMMENT ON VIEW forensics.item_results IS 'Every item''s result in each exam''s latest run';

CREATE VIEW forensics.flagged_examinees WITH (security_invoker) AS
SELECT r.*, d.decision, d.decided_at, d.decided_by, n.note AS decision_note
FROM forensics.examinee_results r
LEFT JOIN LATERAL (
    SELECT * FROM forensics.decision_log l WHERE l.sitting_id = r.sitting_id AND l.exam_id = r.exam_id
    ORDER BY l.decision_id DESC LIMIT 1) d ON true
LEFT JOIN forensics.decision_notes n ON n.exam_id = r.exam_id AND n.decision_id = d.decision_id
WHERE r.status = 'flagged';
COMMENT ON VIEW forensics.flagged_examinees IS 'The sittings flagged at the exam''s false discovery rate, with the current decision';

CREATE VIEW forensics.flagged_items WITH (security_invoker) AS
SELECT r.*, d.decision, d.decided_at, d.decided_by, n.note AS decision_note
FROM forensics.item_results r
LEFT JOIN LATERAL (
    SELECT * FROM forensics.decision_log l WHERE l.item = r.item AND l.exam_id = r.exam_id
    ORDER BY l.decision_id DESC LIMIT 1) d ON true
LEFT JOIN forensics.decision_notes n ON n.exam_id = r.exam_id AND n.decision_id = d.decision_id
WHERE r.status = 'flagged';
COMMENT ON VIEW forensics.flagged_items IS 'The items flagged at the exam''s false discovery rate, with the current decision';

GRANT SELECT ON forensics.examinee_history, forensics.item_history, forensics.examinee_results,
    forensics.item_results, forensics.flagged_examinees, forensics.flagged_items TO PUBLIC;

