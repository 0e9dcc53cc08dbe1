-- What the reports need of the responses, kept so that a run's reports outlive the source rows.

CREATE TABLE forensics.item_references (
    exam_id integer NOT NULL,
    run_id bigint NOT NULL,
    item text NOT NULL,
    from_reference boolean NOT NULL,
    answers integer NOT NULL,
    correct integer NOT NULL,
    -- Of log seconds.
    right_mean float8,
    right_sd float8,
    wrong_mean float8,
    wrong_sd float8,
    heat_band text NOT NULL,
    heat_column integer NOT NULL,
    PRIMARY KEY (exam_id, run_id, item)
);
COMMENT ON TABLE forensics.item_references IS
    'For each full analysis, each item''s usual score and times, and its place in the heat map';
CALL forensics.guard_exam_table('forensics.item_references');

CREATE TABLE forensics.heat_map_rows (
    exam_id integer NOT NULL,
    run_id bigint NOT NULL,
    heat_row integer NOT NULL,
    band text NOT NULL,
    band_size integer NOT NULL,
    timed boolean NOT NULL,
    cells text NOT NULL,
    PRIMARY KEY (exam_id, run_id, heat_row)
);
COMMENT ON TABLE forensics.heat_map_rows IS 'Each full analysis''s heat map, whose rows are linked to no sitting';
CALL forensics.guard_exam_table('forensics.heat_map_rows');

CREATE TABLE forensics.kept_items (
    exam_id integer NOT NULL,
    base_run_id bigint NOT NULL,
    stored_in_run bigint NOT NULL,
    items text[] NOT NULL,
    PRIMARY KEY (exam_id, stored_in_run)
);
COMMENT ON TABLE forensics.kept_items IS 'The items to which one run''s kept_responses refer by number';
CALL forensics.guard_exam_table('forensics.kept_items');

CREATE TABLE forensics.kept_responses (
    exam_id integer NOT NULL,
    base_run_id bigint NOT NULL,
    stored_in_run bigint NOT NULL,
    sitting_id bigint NOT NULL,
    responses bytea NOT NULL,
    PRIMARY KEY (sitting_id, exam_id, stored_in_run)
);
-- Times do not compress.
ALTER TABLE forensics.kept_responses ALTER responses SET STORAGE EXTERNAL;
COMMENT ON TABLE forensics.kept_responses IS
    'Flagged and watched sittings'' scores and times; hidden under pseudonyms, since they could identify a person';
CALL forensics.guard_exam_table('forensics.kept_responses', readers => '{view,analyze}');

CREATE FUNCTION forensics.unpack_responses(responses bytea)
RETURNS TABLE (item_number integer, correct boolean, points float8, log_time float8)
    AS 'MODULE_PATHNAME', 'forensics_unpack_responses' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE ROWS 100;
COMMENT ON FUNCTION forensics.unpack_responses IS 'Internal: the rows in one value of kept_responses';

CREATE FUNCTION forensics.pack_responses(exam text, examinee text, attempt text,
    OUT input_digest text, OUT items text[], OUT responses bytea)
    AS 'MODULE_PATHNAME', 'forensics_pack_responses' LANGUAGE c STRICT SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.pack_responses IS 'Internal: one sitting as the source has it today, in the form of kept_responses';
