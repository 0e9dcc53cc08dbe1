CREATE TABLE forensics.decision_log (
    exam_id integer NOT NULL,
    decision_id bigint GENERATED ALWAYS AS IDENTITY,
    run_id bigint NOT NULL,
    sitting_id bigint,
    item text,
    decision text NOT NULL CHECK (decision IN ('open', 'confirmed', 'dismissed')),
    decided_at timestamptz NOT NULL DEFAULT pg_catalog.clock_timestamp(),
    decided_by text NOT NULL DEFAULT CURRENT_USER,
    PRIMARY KEY (exam_id, decision_id),
    CHECK (pg_catalog.num_nonnulls(sitting_id, item) = 1)
);
CREATE INDEX decision_log_by_sitting ON forensics.decision_log (sitting_id, exam_id, decision_id);
CREATE INDEX decision_log_by_item ON forensics.decision_log (item, exam_id, decision_id);
COMMENT ON TABLE forensics.decision_log IS 'Storage for the view decisions; reviewers can only add to it';
COMMENT ON SEQUENCE forensics.decision_log_decision_id_seq IS 'Numbers the decisions';
COMMENT ON INDEX forensics.decision_log_by_sitting IS 'Finds a sitting''s latest decision';
COMMENT ON INDEX forensics.decision_log_by_item IS 'Finds an item''s latest decision';
CALL forensics.guard_exam_table('forensics.decision_log', analysts_write => false);
-- The other columns take their defaults, so that no one can sign for another or backdate.
GRANT INSERT (exam_id, run_id, sitting_id, item, decision) ON forensics.decision_log TO PUBLIC;
CREATE POLICY may_insert ON forensics.decision_log FOR INSERT
    WITH CHECK (exam_id IN (SELECT g.exam_id FROM forensics.exam_grants g WHERE g.access IN ('review', 'analyze')));
COMMENT ON POLICY may_insert ON forensics.decision_log IS 'The exam''s reviewers and analysts add decisions';

-- A decision without a note has a row too, so that none can be added later.
CREATE TABLE forensics.decision_notes (
    exam_id integer NOT NULL,
    decision_id bigint NOT NULL,
    note text,
    PRIMARY KEY (exam_id, decision_id),
    FOREIGN KEY (exam_id, decision_id) REFERENCES forensics.decision_log ON DELETE CASCADE
);
COMMENT ON TABLE forensics.decision_notes IS 'Decisions'' notes; hidden under pseudonyms, since they may name people';
CALL forensics.guard_exam_table('forensics.decision_notes', readers => '{view,analyze}', analysts_write => false);
GRANT INSERT ON forensics.decision_notes TO PUBLIC;
CREATE POLICY may_insert ON forensics.decision_notes FOR INSERT
    WITH CHECK (exam_id IN (SELECT g.exam_id FROM forensics.exam_grants g WHERE g.access IN ('review', 'analyze'))
        AND EXISTS (SELECT FROM forensics.decision_log d
            WHERE (d.exam_id, d.decision_id) = (decision_notes.exam_id, decision_notes.decision_id)
                AND d.decided_by = CURRENT_USER));
COMMENT ON POLICY may_insert ON forensics.decision_notes IS 'Whoever made a decision writes its note';

CREATE VIEW forensics.decisions WITH (security_invoker) AS
SELECT e.exam, d.decision_id, d.run_id, s.examinee, nullif(s.attempt, '') AS attempt, d.item, d.decision, n.note,
    d.decided_at, d.decided_by,
    d.decision_id = max(d.decision_id) OVER (PARTITION BY e.exam, d.exam_id, d.sitting_id, d.item) AS is_current,
    d.sitting_id, d.exam_id
FROM forensics.exams e
JOIN forensics.decision_log d USING (exam_id)
LEFT JOIN forensics.decision_notes n USING (exam_id, decision_id)
LEFT JOIN forensics.sittings s USING (sitting_id, exam_id);
COMMENT ON VIEW forensics.decisions IS 'Every decision on a sitting or an item; the latest on each is current';
GRANT SELECT ON forensics.decisions TO PUBLIC;
