-- From source_schema on, the columns are register_exam's arguments.
CREATE TABLE forensics.exams (
    exam_id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    exam text NOT NULL UNIQUE,
    latest_run_id bigint,
    latest_base_run_id bigint,
    time_zone text NOT NULL,
    date_style text NOT NULL,
    source_schema text NOT NULL,
    source_table text NOT NULL,
    examinee text NOT NULL,
    item text,
    score text,
    rt text,
    choice text,
    taken_at text,
    reference text,
    groups text[] NOT NULL,
    attempt text,
    item_position text,
    visit text,
    item_fdr float8 NOT NULL,
    examinee_fdr float8 NOT NULL,
    known_items text[] NOT NULL,
    cut_score float8,
    max_score float8,
    rt_unit text,
    omitted_codes text[] NOT NULL,
    not_reached_codes text[] NOT NULL,
    not_presented_codes text[] NOT NULL,
    rt_missing_codes float8[] NOT NULL,
    decimal_mark text NOT NULL
);
COMMENT ON TABLE forensics.exams IS 'Registered exams: where the responses are, and how to read and judge them';
COMMENT ON SEQUENCE forensics.exams_exam_id_seq IS 'Numbers the exams';
CALL forensics.guard_exam_table('forensics.exams', analysts_write => false);
-- An analyst must not repoint an exam, since a more privileged role may be the next to read its source.
GRANT UPDATE (latest_run_id, latest_base_run_id) ON forensics.exams TO PUBLIC;
CREATE POLICY may_update ON forensics.exams FOR UPDATE
    USING (exam_id IN (SELECT g.exam_id FROM forensics.exam_grants g WHERE g.access = 'analyze'));
COMMENT ON POLICY may_update ON forensics.exams IS 'The exam''s analysts lock it and record its latest run';

CREATE TABLE forensics.item_rules (
    exam_id integer NOT NULL,
    item text NOT NULL,
    correct_options text[] NOT NULL,
    max_score float8,
    PRIMARY KEY (exam_id, item)
);
COMMENT ON TABLE forensics.item_rules IS 'Declared answer keys and maximum scores, hidden from viewers';
CALL forensics.guard_exam_table('forensics.item_rules', readers => '{analyze}', analysts_write => false);

CREATE FUNCTION forensics.exam_id(exam text) RETURNS integer
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id integer := (SELECT e.exam_id FROM forensics.exams e WHERE e.exam = $1);
BEGIN
    IF id IS NULL THEN
        RAISE undefined_object USING MESSAGE = format('exam "%s" is not registered', exam),
            HINT = 'Register it with forensics.register_exam, or ask for a grant on it.';
    END IF;
    RETURN id;
END
$$;
COMMENT ON FUNCTION forensics.exam_id IS 'Internal: the key of an exam that the current user may see, or an error';

CREATE FUNCTION forensics.exam_settings(exam forensics.exams) RETURNS jsonb LANGUAGE sql STABLE
RETURN jsonb_strip_nulls(to_jsonb(exam) - '{exam_id,exam,latest_run_id,latest_base_run_id}'::text[]);
COMMENT ON FUNCTION forensics.exam_settings IS 'Internal: a registration in the form that a run records';

CREATE FUNCTION forensics.lock_exam(exam text) RETURNS integer
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id integer;
BEGIN
    -- An update, not a mere lock, so that a rival with an older snapshot gets a serialization failure.
    -- The second try finds an exam that was registered anew while the first one waited.
    FOR try IN 1..2 LOOP
        UPDATE forensics.exams e SET latest_run_id = e.latest_run_id WHERE e.exam = $1 RETURNING e.exam_id INTO id;
        IF FOUND THEN
            RETURN id;
        END IF;
    END LOOP;
    PERFORM forensics.exam_id(exam);
    RAISE insufficient_privilege USING MESSAGE = format('permission denied for exam "%s"', exam),
        HINT = 'Only its analysts can change its results.';
END
$$;
COMMENT ON FUNCTION forensics.lock_exam IS 'Internal: holds an exam against other writers until the transaction ends';

CREATE FUNCTION forensics.drop_exam(exam text, if_exists boolean DEFAULT false) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id integer;
    exam_table regclass;
BEGIN
    IF if_exists AND NOT EXISTS (SELECT FROM forensics.exams e WHERE e.exam = $1) THEN
        RETURN;
    END IF;
    id := forensics.lock_exam(exam);
    FOR exam_table IN SELECT c.exam_table FROM forensics.exam_columns() c WHERE c.name = 'exam_id' LOOP
        EXECUTE format('DELETE FROM %s WHERE exam_id = $1', exam_table) USING id;
    END LOOP;
END
$$;
COMMENT ON FUNCTION forensics.drop_exam IS 'Forgets an exam and all its results; its response table is untouched';

