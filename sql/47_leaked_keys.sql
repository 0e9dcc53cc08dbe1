CREATE TABLE forensics.leaked_keys (
    exam_id integer NOT NULL,
    key_name text NOT NULL,
    item text NOT NULL,
    choice text NOT NULL,
    PRIMARY KEY (exam_id, key_name, item)
);
COMMENT ON TABLE forensics.leaked_keys IS 'Keys found outside the exam, on which every run tests everyone; hidden from viewers';
CALL forensics.guard_exam_table('forensics.leaked_keys', readers => '{analyze}');

CREATE FUNCTION forensics.set_leaked_key(exam text, key_name text, answers jsonb) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id constant integer := forensics.lock_exam(exam);
    malformed text;
BEGIN
    IF coalesce(key_name, '') = '' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'key_name must not be empty';
    END IF;
    IF jsonb_typeof(answers) <> 'object' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'answers must be a JSON object',
            HINT = 'Write it as ''{"item": "option", ...}'', or build it with jsonb_object_agg(item, option).';
    END IF;
    malformed := (SELECT min(key) FROM jsonb_each(answers) WHERE jsonb_typeof(value) IN ('array', 'object'));
    IF malformed IS NOT NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = 'a leaked key has one option for each item',
            DETAIL = format('Item "%s" has %s.', malformed, answers -> malformed),
            HINT = 'Give each version of the key a name of its own.';
    END IF;
    IF answers IS NOT NULL AND (SELECT e.choice FROM forensics.exams e WHERE e.exam_id = id) IS NULL THEN
        RAISE object_not_in_prerequisite_state USING MESSAGE = format('exam "%s" has no chosen options', exam),
            HINT = 'Register it with choice => ''...'', or give the key''s items as known_items.';
    END IF;

    DELETE FROM forensics.leaked_keys k WHERE k.exam_id = id AND k.key_name = $2;
    INSERT INTO forensics.leaked_keys SELECT id, $2, key, value FROM jsonb_each_text(answers) WHERE value <> '';
END
$$;
COMMENT ON FUNCTION forensics.set_leaked_key IS 'Stores or replaces a key found outside the exam; NULL answers remove it';

CREATE TABLE forensics.key_scores (
    exam_id integer NOT NULL,
    run_id bigint NOT NULL,
    key_name text NOT NULL,
    sitting_id bigint NOT NULL,
    entries integer,
    matches integer,
    wrong_entries integer,
    wrong_matches integer,
    answer_z float8,
    p_value float8,
    PRIMARY KEY (exam_id, run_id, key_name, sitting_id)
);
COMMENT ON TABLE forensics.key_scores IS 'Storage for the view leaked_key_results, for every run';
CALL forensics.guard_exam_table('forensics.key_scores');

CREATE VIEW forensics.leaked_key_results WITH (security_invoker) AS
SELECT e.exam, s.examinee, nullif(s.attempt, '') AS attempt, k.*
FROM forensics.exams e
JOIN forensics.key_scores k ON k.exam_id = e.exam_id AND k.run_id = e.latest_base_run_id
LEFT JOIN forensics.sittings s ON s.sitting_id = k.sitting_id AND s.exam_id = k.exam_id;
COMMENT ON VIEW forensics.leaked_key_results IS 'How every sitting of each exam''s latest full analysis agrees with each leaked key';

GRANT SELECT ON forensics.leaked_key_results TO PUBLIC;
