CREATE FUNCTION forensics.source_columns(source regclass)
RETURNS TABLE (name text, type oid, type_name text, category text)
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
    WITH RECURSIVE typed AS (
        SELECT attnum, attname, atttypid FROM pg_attribute WHERE attrelid = source AND attnum > 0 AND NOT attisdropped
        UNION ALL
        SELECT attnum, attname, typbasetype FROM typed JOIN pg_type t ON t.oid = atttypid AND typtype = 'd')
    SELECT attname::text, atttypid, format_type(atttypid, NULL), typcategory::text
    FROM typed JOIN pg_type t ON t.oid = atttypid AND typtype <> 'd'
    ORDER BY attnum
$$;
COMMENT ON FUNCTION forensics.source_columns IS
    'Internal: a table''s columns, with domains reduced to their base types';

CREATE FUNCTION forensics.check_registration(exam text) RETURNS void
    AS 'MODULE_PATHNAME', 'forensics_check_registration' LANGUAGE c SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.check_registration IS
    'Internal: raises an error unless an exam''s settings are valid and its columns exist; reads no responses';

CREATE FUNCTION forensics.store_item_rules(id integer, answer_key jsonb, max_score jsonb) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF jsonb_typeof(answer_key) <> 'object' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'answer_key must be a JSON object',
            HINT = 'Write it as ''{"item": "option", ...}'', or build it with jsonb_object_agg(item, option).';
    END IF;
    IF jsonb_typeof(max_score) NOT IN ('number', 'object') THEN
        RAISE invalid_parameter_value USING MESSAGE = 'max_score must be a number or a JSON object',
            HINT = 'Write it as ''2'' for every item, or as ''{"item": 2, ...}''.';
    END IF;

    DELETE FROM forensics.item_rules WHERE exam_id = id;
    INSERT INTO forensics.item_rules (exam_id, item, correct_options, max_score)
    SELECT id, key,
        ARRAY(SELECT option FROM jsonb_array_elements_text('[]' || keys.value) option WHERE option <> ''),
        maxima.value::float8
    FROM jsonb_each(answer_key) keys
    FULL JOIN jsonb_each_text(CASE jsonb_typeof(max_score) WHEN 'object' THEN max_score END) maxima USING (key);
END
$$;
COMMENT ON FUNCTION forensics.store_item_rules IS 'Internal: replaces an exam''s answer key and maximum scores';

CREATE FUNCTION forensics.register_exam(
    exam text, source regclass,
    examinee text DEFAULT 'examinee', item text DEFAULT 'item', score text DEFAULT 'score', rt text DEFAULT 'rt',
    choice text DEFAULT NULL, taken_at text DEFAULT NULL, reference text DEFAULT NULL, groups text[] DEFAULT '{}',
    attempt text DEFAULT NULL, item_position text DEFAULT NULL, visit text DEFAULT NULL,
    item_fdr float8 DEFAULT 0.05, examinee_fdr float8 DEFAULT 0.01,
    known_items text[] DEFAULT '{}', cut_score float8 DEFAULT NULL,
    answer_key jsonb DEFAULT NULL, max_score jsonb DEFAULT NULL, rt_unit text DEFAULT NULL,
    omitted_codes text[] DEFAULT '{}', not_reached_codes text[] DEFAULT '{}', not_presented_codes text[] DEFAULT '{}',
    rt_missing_codes float8[] DEFAULT '{}', decimal_mark text DEFAULT '.', replace boolean DEFAULT false)
RETURNS void LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    null_argument text := CASE
        WHEN exam IS NULL THEN 'exam' WHEN source IS NULL THEN 'source' WHEN examinee IS NULL THEN 'examinee'
        WHEN item_fdr IS NULL THEN 'item_fdr' WHEN examinee_fdr IS NULL THEN 'examinee_fdr'
        WHEN decimal_mark IS NULL THEN 'decimal_mark'
        WHEN num_nulls(VARIADIC groups) > 0 THEN 'an element of groups'
        WHEN num_nulls(VARIADIC known_items) > 0 THEN 'an element of known_items'
        WHEN num_nulls(VARIADIC omitted_codes || not_reached_codes || not_presented_codes) > 0
            OR num_nulls(VARIADIC rt_missing_codes) > 0 THEN 'a missing code' END;
    relation record;
    earlier forensics.exams;
BEGIN
    IF null_argument IS NOT NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = format('%s must not be null', null_argument);
    END IF;
    SELECT CASE WHEN n.oid = pg_my_temp_schema() THEN 'pg_temp' ELSE n.nspname END AS nspname, c.relname INTO relation
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE c.oid = source AND c.relkind IN ('r', 'p', 'v', 'm', 'f');
    IF NOT FOUND THEN
        RAISE wrong_object_type USING MESSAGE = format('%s is not a table or view', source);
    END IF;

    DELETE FROM forensics.exams e WHERE e.exam = register_exam.exam RETURNING e.* INTO earlier;
    IF FOUND AND replace IS NOT TRUE THEN
        RAISE duplicate_object USING MESSAGE = format('exam "%s" is already registered', exam),
            HINT = 'Pass replace => true to change its settings and keep its runs, or call forensics.drop_exam.';
    END IF;
    INSERT INTO forensics.exams OVERRIDING SYSTEM VALUE VALUES (
        coalesce(earlier.exam_id, nextval('forensics.exams_exam_id_seq')), exam,
        earlier.latest_run_id, earlier.latest_base_run_id,
        current_setting('TimeZone'), 'ISO, ' || split_part(current_setting('DateStyle'), ', ', 2),
        relation.nspname, relation.relname, examinee, item, score, rt, choice, taken_at, reference,
        coalesce(groups, '{}'), attempt, item_position, visit, item_fdr, examinee_fdr,
        coalesce(known_items, '{}'), cut_score, CASE jsonb_typeof(max_score) WHEN 'number' THEN max_score::float8 END,
        rt_unit, coalesce(omitted_codes, '{}'), coalesce(not_reached_codes, '{}'), coalesce(not_presented_codes, '{}'),
        coalesce(rt_missing_codes, '{}'), decimal_mark);
    PERFORM forensics.store_item_rules(forensics.exam_id(exam), answer_key, max_score);
    PERFORM forensics.check_registration(exam);
END
$$;
COMMENT ON FUNCTION forensics.register_exam IS
    'Says which table holds an exam''s responses, and how to read and judge them';

CREATE FUNCTION forensics.responses_as_read(exam text)
RETURNS TABLE (examinee text, attempt text, item text, score integer, points float8, rt float8, choice text,
    item_position integer)
    AS 'MODULE_PATHNAME', 'forensics_responses_as_read' LANGUAGE c STRICT SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.responses_as_read IS 'An exam''s responses as an analysis would understand them now';

CREATE FUNCTION forensics.input_digest(exam text) RETURNS text
    AS 'MODULE_PATHNAME', 'forensics_input_digest' LANGUAGE c STRICT SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.input_digest IS 'The digest of an exam''s responses now, to compare with a run''s';

