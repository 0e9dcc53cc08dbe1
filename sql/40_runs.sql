-- base_run_id is the full analysis that a run adds to, or the run itself. It is set, with finished_at, at the end.
CREATE TABLE forensics.run_log (
    exam_id integer NOT NULL,
    run_id bigint GENERATED ALWAYS AS IDENTITY,
    base_run_id bigint,
    started_at timestamptz NOT NULL,
    finished_at timestamptz,
    run_by text NOT NULL,
    version text NOT NULL,
    settings jsonb NOT NULL,
    calibration_id bigint NOT NULL,
    row_count bigint NOT NULL,
    sitting_count bigint NOT NULL,
    item_count bigint NOT NULL,
    input_digest text NOT NULL,
    row_security boolean NOT NULL,
    PRIMARY KEY (exam_id, run_id)
);
COMMENT ON TABLE forensics.run_log IS 'Storage for the view runs';
COMMENT ON SEQUENCE forensics.run_log_run_id_seq IS 'Numbers the runs';
CALL forensics.guard_exam_table('forensics.run_log');

CREATE VIEW forensics.runs WITH (security_invoker) AS
SELECT e.exam, r.run_id, r.run_id = e.latest_run_id AS is_latest, r.started_at, r.finished_at, r.run_by, r.version,
    r.settings::text, r.calibration_id, r.row_count, r.sitting_count, r.item_count, r.input_digest, r.row_security,
    r.exam_id, r.base_run_id
FROM forensics.run_log r JOIN forensics.exams e USING (exam_id);
COMMENT ON VIEW forensics.runs IS 'Every run: when, by whom, with which settings and on what input';

-- Neither index starts with exam_id, which the planner would take for selective just after a first run.
CREATE TABLE forensics.sittings (
    sitting_id bigint GENERATED ALWAYS AS IDENTITY,
    exam_id integer NOT NULL,
    examinee text NOT NULL,
    attempt text NOT NULL,
    PRIMARY KEY (sitting_id, exam_id)
);
-- With plain exam_id in both, a planner that thinks the table empty may scan all of either in place of the other.
CREATE UNIQUE INDEX sittings_by_name ON forensics.sittings (examinee, attempt, (exam_id + 0));
COMMENT ON INDEX forensics.sittings_by_name IS 'Finds a sitting by its real ids';
COMMENT ON TABLE forensics.sittings IS
    'The only table with examinees'' real ids; results refer to sitting_id, which is dealt at random';
COMMENT ON COLUMN forensics.sittings.attempt IS 'Empty if there is none';
COMMENT ON SEQUENCE forensics.sittings_sitting_id_seq IS 'Numbers the sittings';
CALL forensics.guard_exam_table('forensics.sittings', readers => '{view,analyze}');

CREATE TABLE forensics.quality_findings (
    exam_id integer NOT NULL,
    run_id bigint NOT NULL,
    problem text NOT NULL,
    count bigint NOT NULL,
    example_sitting_id bigint,
    example_item text,
    action text NOT NULL,
    PRIMARY KEY (exam_id, run_id, problem)
);
COMMENT ON TABLE forensics.quality_findings IS 'Storage for the view data_quality, for every run';
CALL forensics.guard_exam_table('forensics.quality_findings');

CREATE VIEW forensics.data_quality WITH (security_invoker) AS
SELECT e.exam, q.run_id, q.problem, q.count,
    nullif(concat_ws(', ', coalesce('examinee ' || s.examinee, 'sitting ' || q.example_sitting_id),
        'attempt ' || nullif(s.attempt, ''), 'item ' || q.example_item), '') AS example,
    q.action
FROM forensics.exams e
JOIN forensics.quality_findings q ON q.exam_id = e.exam_id AND q.run_id = e.latest_run_id
LEFT JOIN forensics.sittings s ON s.sitting_id = q.example_sitting_id AND s.exam_id = q.exam_id;
COMMENT ON VIEW forensics.data_quality IS
    'The flaws in the input of each exam''s latest run, and what was done about them';

-- Anyone can read application_name, so it carries the exam's key and not its name.
CREATE VIEW forensics.run_progress WITH (security_invoker) AS
SELECT e.exam, a.pid, a.usename::text AS run_by, a.query_start AS started_at,
    split_part(a.application_name, ': ', 2) AS stage
FROM pg_catalog.pg_stat_activity a
JOIN forensics.exams e ON starts_with(a.application_name, 'exam_forensics ' || e.exam_id || ': ')
WHERE a.datname = current_database();
COMMENT ON VIEW forensics.run_progress IS 'The runs now under way, and the stage that each has reached';

GRANT SELECT ON forensics.runs, forensics.data_quality, forensics.run_progress TO PUBLIC;

