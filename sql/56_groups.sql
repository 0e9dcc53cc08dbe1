CREATE TABLE forensics.group_verdicts (
    run_id bigint NOT NULL,
    group_column text NOT NULL,
    group_name text NOT NULL,
    status text NOT NULL,
    p_value float8,
    q_value float8,
    evidence float8,
    reason text NOT NULL,
    sittings integer NOT NULL,
    flagged integer NOT NULL,
    watched integer NOT NULL,
    people_tested integer NOT NULL,
    exam_id integer NOT NULL,
    PRIMARY KEY (exam_id, run_id, group_column, group_name)
);
COMMENT ON TABLE forensics.group_verdicts IS 'Storage for the view group_results, for every full analysis';
CALL forensics.guard_exam_table('forensics.group_verdicts');

CREATE VIEW forensics.group_results WITH (security_invoker) AS
SELECT e.exam, g.*
FROM forensics.exams e JOIN forensics.group_verdicts g ON g.exam_id = e.exam_id AND g.run_id = e.latest_base_run_id;
COMMENT ON VIEW forensics.group_results IS
    'Whether each centre, school or other group held more evidence than chance allows, in the latest full analysis';
GRANT SELECT ON forensics.group_results TO PUBLIC;

CREATE FUNCTION forensics.flag_rates(exam text, by_column text, confidence float8 DEFAULT 0.95)
RETURNS TABLE (value text, sittings bigint, assessed bigint, flagged bigint, watched bigint,
    flag_rate float8, flag_rate_low float8, flag_rate_high float8, others_flag_rate float8, excess_p_value float8)
    AS 'MODULE_PATHNAME', 'forensics_flag_rates' LANGUAGE c SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION forensics.flag_rates IS
    'The share of sittings flagged for each value of a column of the response table, with exact intervals';
