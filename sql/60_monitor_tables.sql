CREATE TABLE forensics.monitors (
    exam_id integer PRIMARY KEY,
    look_back interval NOT NULL DEFAULT '5 days',
    horizon interval NOT NULL DEFAULT '365 days',
    checked_at timestamptz,
    reconciled_at timestamptz,
    data_through timestamptz,
    window_start timestamptz,
    frozen_at timestamptz,
    calibration_id bigint,
    baseline_sittings bigint,
    builds_on bigint,
    base_is_analysis boolean NOT NULL DEFAULT false,
    registration text,
    memory bytea
);
-- It is rewritten by every run, and compressing it would take longer than writing it.
ALTER TABLE forensics.monitors ALTER memory SET STORAGE EXTERNAL;
COMMENT ON TABLE forensics.monitors IS 'Each monitor''s settings, and its totals of what has left the look-back window';
CALL forensics.guard_exam_table('forensics.monitors');

CREATE TABLE forensics.monitor_baselines (
    exam_id integer PRIMARY KEY,
    calibration_id bigint NOT NULL,
    baseline bytea NOT NULL
);
ALTER TABLE forensics.monitor_baselines ALTER baseline SET STORAGE EXTERNAL;
COMMENT ON TABLE forensics.monitor_baselines IS
    'Each monitor''s frozen model, with a small sample of responses that has no ids or dates';
CALL forensics.guard_exam_table('forensics.monitor_baselines', readers => '{analyze}');

CREATE TABLE forensics.monitored_sittings (
    sitting_id bigint NOT NULL,
    exam_id integer NOT NULL,
    digest bigint NOT NULL,
    taken_at float8 NOT NULL,
    PRIMARY KEY (sitting_id, exam_id)
);
CREATE INDEX monitored_sittings_by_date ON forensics.monitored_sittings (taken_at, exam_id);
COMMENT ON TABLE forensics.monitored_sittings IS 'The sittings that a monitor has taken in, with a digest of their rows';
COMMENT ON COLUMN forensics.monitored_sittings.taken_at IS 'In Unix seconds; infinite if unknown';
COMMENT ON INDEX forensics.monitored_sittings_by_date IS 'Finds the look-back window';
CALL forensics.guard_exam_table('forensics.monitored_sittings', readers => '{analyze}');

CREATE TABLE forensics.monitor_log (
    exam_id integer NOT NULL,
    run_id bigint NOT NULL,
    data_through timestamptz,
    look_back interval NOT NULL,
    horizon interval NOT NULL,
    reconciled boolean NOT NULL,
    renewed boolean NOT NULL,
    shards integer NOT NULL,
    new_sittings bigint NOT NULL,
    changed_sittings bigint NOT NULL,
    withdrawn_sittings bigint NOT NULL,
    new_item_flags bigint NOT NULL,
    new_examinee_flags bigint NOT NULL,
    PRIMARY KEY (exam_id, run_id)
);
COMMENT ON TABLE forensics.monitor_log IS 'Storage for the view monitor_runs';
CALL forensics.guard_exam_table('forensics.monitor_log');

CREATE TABLE forensics.monitored_leaks (
    exam_id integer NOT NULL,
    leak integer NOT NULL,
    began_at timestamptz,
    earliest_start timestamptz,
    first_flagged_at timestamptz NOT NULL,
    first_flagged_as_of timestamptz,
    first_flagged_run_id bigint NOT NULL,
    PRIMARY KEY (exam_id, leak)
);
COMMENT ON TABLE forensics.monitored_leaks IS 'Storage for the view leak_timeline';
CALL forensics.guard_exam_table('forensics.monitored_leaks');

CREATE TABLE forensics.leak_exposures (
    exam_id integer NOT NULL,
    sitting_id bigint NOT NULL,
    leak integer NOT NULL,
    items_seen integer NOT NULL,
    PRIMARY KEY (exam_id, sitting_id, leak)
);
COMMENT ON TABLE forensics.leak_exposures IS 'Storage for the view exposed_sittings';
CALL forensics.guard_exam_table('forensics.leak_exposures');

CREATE TABLE forensics.retired_items (
    exam_id integer NOT NULL,
    item text NOT NULL,
    retired_at timestamptz NOT NULL,
    retired_by text NOT NULL DEFAULT CURRENT_USER,
    PRIMARY KEY (exam_id, item)
);
COMMENT ON TABLE forensics.retired_items IS 'The items whose later responses a monitor leaves out';
CALL forensics.guard_exam_table('forensics.retired_items');
