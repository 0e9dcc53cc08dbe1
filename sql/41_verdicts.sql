-- A row holds from stored_in_run until replaced_in_run, among the runs on one base. So a run that adds to a full
-- analysis need only store what changed, and a new full analysis touches no earlier row. Nothing but replaced_in_run
-- is ever updated. The views show every column of these tables.

CREATE TABLE forensics.sitting_verdicts (
    status text NOT NULL,
    p_value float8,
    q_value float8,
    evidence float8,
    reason text,
    leak integer,
    -- One <name>_p_value for each line of evidence.
    leak_p_value float8,
    flagged_items_p_value float8,
    known_items_p_value float8,
    speed_p_value float8,
    pair_p_value float8,
    ring_p_value float8,
    key_p_value float8,

    is_reference boolean NOT NULL,
    taken_at timestamptz,
    items_answered integer NOT NULL,
    items_correct integer NOT NULL,
    sitting_id bigint NOT NULL,
    exam_id integer NOT NULL,
    base_run_id bigint NOT NULL,
    stored_in_run bigint NOT NULL,
    replaced_in_run bigint,
    PRIMARY KEY (exam_id, base_run_id, sitting_id, stored_in_run)
);
CREATE INDEX sitting_verdicts_flagged ON forensics.sitting_verdicts (exam_id, base_run_id) WHERE status = 'flagged';
CREATE INDEX sitting_verdicts_by_sitting ON forensics.sitting_verdicts (sitting_id);
COMMENT ON TABLE forensics.sitting_verdicts IS 'Storage for the views examinee_history and examinee_results';
COMMENT ON INDEX forensics.sitting_verdicts_flagged IS 'Serves flagged_examinees';
COMMENT ON INDEX forensics.sitting_verdicts_by_sitting IS 'Finds one examinee''s results without reading the exam''s';
CALL forensics.guard_exam_table('forensics.sitting_verdicts');

CREATE TABLE forensics.item_verdicts (
    item text NOT NULL,
    status text NOT NULL,
    p_value float8,
    q_value float8,
    evidence float8,
    reason text,
    leak integer,
    -- One <name>_p_value for each line of evidence.
    leak_p_value float8,
    shift_p_value float8,
    ring_p_value float8,
    shape_p_value float8,

    -- van der Linden & Belov's tests, on the answers outside the reference.
    monitored_answers integer,
    fast_correct integer,
    expected_fast_correct float8,
    monitored_correct integer,
    expected_correct float8,
    combined_p_value float8,
    response_p_value float8,
    time_p_value float8,

    times_answered integer NOT NULL,
    times_correct integer NOT NULL,
    exam_id integer NOT NULL,
    base_run_id bigint NOT NULL,
    stored_in_run bigint NOT NULL,
    replaced_in_run bigint,
    PRIMARY KEY (exam_id, base_run_id, item, stored_in_run)
);
COMMENT ON TABLE forensics.item_verdicts IS 'Storage for the views item_history and item_results';
CALL forensics.guard_exam_table('forensics.item_verdicts');

