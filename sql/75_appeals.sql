CREATE FUNCTION forensics.record_decision(
    exam text, decision text, note text DEFAULT NULL,
    examinee text DEFAULT NULL, attempt text DEFAULT NULL, item text DEFAULT NULL, run_id bigint DEFAULT NULL)
RETURNS bigint LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id constant integer :=
        forensics.check_access(exam, '{review,analyze}', 'Only its reviewers and analysts record decisions.');
    run forensics.runs;
    sitting bigint;
    recorded bigint;
BEGIN
    IF (decision IN ('open', 'confirmed', 'dismissed')) IS NOT TRUE THEN
        RAISE invalid_parameter_value USING MESSAGE = 'decision must be open, confirmed or dismissed',
            DETAIL = format('It is %L.', decision);
    END IF;
    IF num_nonnulls(examinee, item) <> 1 OR num_nonnulls(attempt, item) = 2 THEN
        RAISE invalid_parameter_value USING MESSAGE = 'a decision is on one sitting or one item',
            HINT = 'Pass either examinee => ''...'' or item => ''...''.';
    END IF;
    -- Waits for pruning or erasure, but not for a run.
    PERFORM pg_advisory_xact_lock_shared('forensics.decision_log'::regclass::oid::integer, id);

    run := forensics.report_run(exam, run_id);
    IF examinee IS NOT NULL THEN
        sitting := (forensics.report_sitting(run, examinee, attempt)).sitting_id;
    ELSIF NOT EXISTS (
        SELECT FROM forensics.item_history h
        WHERE h.exam_id = id AND h.run_id = run.run_id AND h.item = record_decision.item)
    THEN
        RAISE undefined_object USING MESSAGE = format('run %s of exam "%s" has no item "%s"', run.run_id, exam, item),
            HINT = 'Spell it as forensics.item_history does.';
    END IF;

    INSERT INTO forensics.decision_log (exam_id, run_id, sitting_id, item, decision)
    VALUES (id, run.run_id, sitting, item, decision) RETURNING decision_id INTO recorded;
    INSERT INTO forensics.decision_notes VALUES (id, recorded, note);
    RETURN recorded;
END
$$;
COMMENT ON FUNCTION forensics.record_decision IS
    'Logs that the case of a sitting or an item is open, confirmed or dismissed, and returns the decision''s id';

CREATE FUNCTION forensics.check_run(exam text, run_id bigint DEFAULT NULL,
    OUT checked_run_id bigint, OUT input_changed boolean, OUT settings_changed boolean,
    OUT run_digest text, OUT current_digest text, OUT row_security boolean)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    -- Without the answer key, a viewer would read the same responses differently.
    id constant integer := forensics.check_access(exam, '{analyze}', 'Only its analysts check a run.');
    run constant forensics.runs := forensics.report_run(exam, run_id);
BEGIN
    checked_run_id := run.run_id;
    run_digest := run.input_digest;
    current_digest := forensics.input_digest(exam);
    input_changed := current_digest <> run_digest;
    SELECT forensics.exam_settings(e) <> run.settings::jsonb,
        run.row_security OR forensics.source_is_filtered(e.source_schema, e.source_table)
    INTO settings_changed, row_security
    FROM forensics.exams e WHERE e.exam_id = id;
END
$$;
COMMENT ON FUNCTION forensics.check_run IS 'Says whether a run''s responses or its exam''s settings have changed since';
