-- What both reports are built from. A report is jsonb, drawn from stored rows alone, put through a template.

CREATE FUNCTION forensics.render_report(template text, data jsonb) RETURNS text
    AS 'MODULE_PATHNAME', 'forensics_render_report' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION forensics.render_report IS 'Part of the reports: fills a built-in template, escaping every value';

CREATE FUNCTION forensics.report_number(number float8, noun text DEFAULT NULL) RETURNS text LANGUAGE sql STABLE
RETURN to_char(number, 'FM999,999,999,990') || coalesce(' ' || noun || CASE round(number) WHEN 1 THEN '' ELSE 's' END, '');
COMMENT ON FUNCTION forensics.report_number IS 'Part of the reports: "1,234 items"';

CREATE FUNCTION forensics.report_percent(share float8) RETURNS text LANGUAGE sql IMMUTABLE
RETURN trim_scale(round(100 * share::numeric, CASE WHEN share < 0.001 THEN 4 WHEN share < 0.1 THEN 1 ELSE 0 END))::text || '%';
COMMENT ON FUNCTION forensics.report_percent IS 'Part of the reports: "2.5%"';

-- Rounded towards chance, and cut off where no model of honest behaviour can be checked.
CREATE FUNCTION forensics.report_odds(p float8) RETURNS text LANGUAGE sql STABLE
RETURN CASE WHEN p >= 0.1 THEN forensics.report_percent(p) WHEN p < 1e-9 THEN 'under 1 in a billion'
    ELSE '1 in ' || forensics.report_number(trunc((1 / p)::numeric, 1 - floor(-log(p))::integer)) END;
COMMENT ON FUNCTION forensics.report_odds IS 'Part of the reports: "1 in 2,300"';

CREATE FUNCTION forensics.report_day(moment timestamptz) RETURNS text LANGUAGE sql STABLE
RETURN to_char(moment AT TIME ZONE 'UTC', 'FMDD FMMonth YYYY');
COMMENT ON FUNCTION forensics.report_day IS 'Part of the reports: "5 April 2026", in UTC';

CREATE FUNCTION forensics.report_axis(highest float8, OUT top float8, OUT ticks jsonb) LANGUAGE sql STABLE
BEGIN ATOMIC
    SELECT step * steps, (
        SELECT jsonb_agg(jsonb_build_object('x', round(100.0 * k / steps, 1), 'y', round(100 - 100.0 * k / steps, 1),
            'label', CASE WHEN step < 1 THEN trim_scale(k * step)::text ELSE forensics.report_number(k * step) END))
        FROM generate_series(0, steps) k)
    FROM (SELECT greatest(highest, 1)::numeric AS most) m,
        LATERAL (SELECT min(size) AS step FROM unnest('{1,2,5,10}'::numeric[]) factor,
            LATERAL (SELECT factor * 10 ^ floor(log(most / 5)) AS size) s WHERE size >= most / 5) round_step,
        LATERAL (SELECT ceil(most / step)::integer AS steps) n;
END;
COMMENT ON FUNCTION forensics.report_axis IS 'Part of the reports: round ticks from 0, placed in per cent of a chart';

CREATE FUNCTION forensics.report_run(exam text, run_id bigint) RETURNS forensics.runs
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id constant integer := forensics.exam_id(exam);
    run forensics.runs;
BEGIN
    SELECT * INTO run FROM forensics.runs r WHERE r.exam_id = id AND coalesce(r.run_id = $2, r.is_latest);
    IF NOT FOUND THEN
        RAISE undefined_object USING MESSAGE = format('exam "%s" has no %s', exam, concat_ws(' ', 'run', run_id)),
            HINT = 'forensics.analyze_exam makes a run, and forensics.runs lists them.';
    END IF;
    RETURN run;
END
$$;
COMMENT ON FUNCTION forensics.report_run IS 'Part of the reports: the run asked for, or the latest';

CREATE FUNCTION forensics.report_settings(run forensics.runs) RETURNS jsonb LANGUAGE sql STABLE
RETURN (SELECT to_jsonb(part) FROM (
    SELECT run.exam, run.run_id, nullif(run.base_run_id, run.run_id) AS base_run_id, run.run_by, run.version,
        forensics.report_day(run.finished_at) || to_char(run.finished_at AT TIME ZONE 'UTC', ', HH24:MI "UTC"') AS finished_at,
        forensics.report_number(run.row_count) AS row_count, run.input_digest, run.row_security,
        forensics.report_percent((settings ->> 'examinee_fdr')::float8) AS examinee_fdr,
        forensics.report_percent((settings ->> 'item_fdr')::float8) AS item_fdr,
        forensics.report_percent((settings ->> 'cut_score')::float8) AS cut_score,
        (SELECT upper(c.model) || ', on ' || forensics.report_number(c.sittings, 'sitting') FROM forensics.calibrations c
            WHERE c.exam_id = run.exam_id AND c.calibration_id = run.calibration_id) AS calibration,
        (SELECT jsonb_agg(jsonb_build_object('name', key, 'value', value) ORDER BY key COLLATE "C")
            FROM jsonb_each_text(settings) WHERE value <> '[]') AS arguments
    FROM (SELECT run.settings::jsonb AS settings) s) part);
COMMENT ON FUNCTION forensics.report_settings IS 'Part of the reports: the record of a run';
