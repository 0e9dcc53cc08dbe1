CREATE FUNCTION forensics.report_sitting(run forensics.runs, examinee text, attempt text)
RETURNS forensics.examinee_history LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    ids constant bigint[] := ARRAY(SELECT s.sitting_id FROM forensics.sittings s
        WHERE s.examinee = $2 AND s.attempt = coalesce($3, s.attempt) AND s.exam_id = run.exam_id);
    matches constant forensics.examinee_history[] := ARRAY(SELECT h FROM forensics.examinee_history h
        WHERE h.exam_id = run.exam_id AND h.run_id = run.run_id AND h.sitting_id = ANY (ids));
BEGIN
    IF cardinality(matches) = 0 THEN
        RAISE undefined_object USING MESSAGE = format('run %s of exam "%s" has no such sitting', run.run_id, run.exam),
            DETAIL = format('It was asked for examinee "%s"%s.', examinee, ', attempt "' || attempt || '"'),
            HINT = 'Give the ids as forensics.examinee_history shows them. A grant under pseudonyms is not enough.';
    ELSIF cardinality(matches) > 1 THEN
        RAISE cardinality_violation USING MESSAGE = format('examinee "%s" has more than one sitting', examinee),
            DETAIL = (SELECT format('The attempts are %s.', string_agg(format('"%s"', m.attempt), ', ' ORDER BY m.attempt))
                FROM unnest(matches) m),
            HINT = 'Name one with attempt => ''...''.';
    END IF;
    RETURN matches[1];
END
$$;
COMMENT ON FUNCTION forensics.report_sitting IS 'Part of sitting_report: the sitting''s result in that run';

CREATE FUNCTION forensics.report_responses(run forensics.runs, sitting forensics.examinee_history,
    OUT items text[], OUT responses bytea) LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    SELECT i.items, k.responses INTO items, responses
    FROM forensics.kept_responses k JOIN forensics.kept_items i USING (exam_id, stored_in_run)
    WHERE k.exam_id = run.exam_id AND k.base_run_id = run.base_run_id AND k.stored_in_run <= run.run_id
        AND k.sitting_id = sitting.sitting_id AND sitting.status IN ('flagged', 'watch')
    ORDER BY k.stored_in_run DESC LIMIT 1;
    IF NOT FOUND THEN
        SELECT p.items, p.responses INTO items, responses
        FROM forensics.pack_responses(run.exam, sitting.examinee, coalesce(sitting.attempt, '')) p
        WHERE p.input_digest = run.input_digest;
    END IF;
EXCEPTION WHEN data_exception OR syntax_error_or_access_rule_violation THEN
    -- The source is gone, unreadable or closed to this user. The report says that it lacks the responses.
    RETURN;
END
$$;
COMMENT ON FUNCTION forensics.report_responses IS
    'Part of sitting_report: the responses that the run kept, or else those in the source if it is unchanged';

CREATE FUNCTION forensics.report_evidence(run forensics.runs, sitting forensics.examinee_history) RETURNS jsonb
LANGUAGE sql STABLE
RETURN (
    WITH screened AS MATERIALIZED (
        SELECT count(p_value) AS n FROM forensics.examinee_history h WHERE h.exam_id = run.exam_id AND h.run_id = run.run_id
    ), lines AS (
        SELECT left(key, -length('p_value') - 1) AS line, value::float8 AS p FROM jsonb_each_text(to_jsonb(sitting))
        WHERE key LIKE '%\_p\_value' AND value IS NOT NULL
    ), described AS (
        SELECT line, p, jsonb_build_object('is', jsonb_build_object(line, true), 'line', replace(line, '_', ' '),
            'odds', forensics.report_odds(p), 'expected', CASE WHEN p * n < 0.001 THEN 'under 0.001'
                WHEN p * n < 10 THEN trim_scale(round((p * n)::numeric, 1 - floor(log(p * n))::integer))::text
                ELSE forensics.report_number(p * n) END) AS part
        FROM (SELECT * FROM lines UNION ALL SELECT 'all', sitting.p_value) l, screened
    )
    SELECT jsonb_build_object('screened', forensics.report_number(n, 'sitting'),
        'lines', (SELECT jsonb_agg(part ORDER BY line = 'all', p, line COLLATE "C") FROM described),
        'ordinary', (SELECT string_agg(part ->> 'line', ', ' ORDER BY line COLLATE "C") FROM described
            WHERE p > 0.05 AND line <> 'all'),
        'follows_key', EXISTS (SELECT FROM lines WHERE line IN ('ring', 'key') AND p * n < 1),
        'q_value', forensics.report_odds(sitting.q_value))
    FROM screened WHERE sitting.p_value IS NOT NULL);
COMMENT ON FUNCTION forensics.report_evidence IS 'Part of sitting_report: each line of evidence, with its error rate';

-- A monitor's run may have items that no full analysis saw. Their figures are then the calibration's, with the
-- share correct averaged over ability by five-point Gauss-Hermite quadrature.
CREATE FUNCTION forensics.report_usual(run forensics.runs, item text, correct boolean)
RETURNS TABLE (basis text, share float8, mean float8, sd float8, a float8, b float8, c float8)
LANGUAGE sql STABLE ROWS 1
BEGIN ATOMIC
    SELECT CASE r.from_reference WHEN true THEN 'reference' WHEN false THEN 'everyone' ELSE 'calibration' END,
        CASE WHEN r.item IS NOT NULL THEN r.correct::float8 / nullif(r.answers, 0) ELSE (
            SELECT sum(weight * forensics.p_correct(m.ability_mean + m.ability_sd * node, i.a, i.b, i.c))
            FROM (VALUES (-2.857, 0.0113), (-1.356, 0.2221), (0, 0.5332), (1.356, 0.2221), (2.857, 0.0113)) q(node, weight)) END,
        CASE WHEN r.item IS NULL THEN i.beta - m.speed_mean WHEN report_usual.correct THEN right_mean ELSE wrong_mean END,
        CASE WHEN r.item IS NULL THEN sqrt(i.alpha ^ -2 + m.speed_sd ^ 2) WHEN report_usual.correct THEN right_sd ELSE wrong_sd END,
        i.a, i.b, i.c
    FROM forensics.calibrations m
    LEFT JOIN forensics.calibrated_items i
        ON (i.exam_id, i.calibration_id, i.item) = (run.exam_id, run.calibration_id, report_usual.item)
    LEFT JOIN forensics.item_references r ON (r.exam_id, r.run_id, r.item) = (run.exam_id, run.base_run_id, report_usual.item)
    WHERE m.exam_id = run.exam_id AND m.calibration_id = run.calibration_id;
END;
COMMENT ON FUNCTION forensics.report_usual IS 'Part of sitting_report: an item''s usual score and log time, and its parameters';

CREATE FUNCTION forensics.report_answers(run forensics.runs, items text[], responses bytea) RETURNS jsonb
LANGUAGE sql STABLE STRICT
RETURN (
    WITH suspect AS MATERIALIZED (
        SELECT item, min(leak) AS leak FROM (
            SELECT item, leak FROM forensics.item_history h
            WHERE h.exam_id = run.exam_id AND h.run_id = run.run_id AND status = 'flagged'
            UNION ALL SELECT btrim(jsonb_array_elements_text(run.settings::jsonb -> 'known_items')), NULL) listed
        GROUP BY 1
    ), answers AS MATERIALIZED (
        SELECT u.*, n.item, s.item IS NOT NULL AS suspect, s.leak, basis, a, b, c,
            usual.share AS usual_share, usual.mean, (u.log_time - usual.mean) / usual.sd AS z,
            row_number() OVER (ORDER BY s.item IS NULL, s.leak, u.item_number) - 0.5 AS place,
            count(*) OVER () AS total
        FROM forensics.unpack_responses(responses) u
        JOIN unnest(items) WITH ORDINALITY n(item, item_number) USING (item_number)
        LEFT JOIN suspect s USING (item)
        LEFT JOIN forensics.report_usual(run, n.item, u.correct) usual ON true
    ), sets AS (
        SELECT suspect, count(*) AS items, count(correct) AS answered, count(*) FILTER (WHERE correct) AS correct,
            nullif(count(*) FILTER (WHERE NOT correct), 0) AS wrong, nullif(count(*) FILTER (WHERE z >= 0), 0) AS unhurried,
            forensics.report_number(sum(usual_share ORDER BY place) FILTER (WHERE correct IS NOT NULL)) AS usual_correct,
            sum(correct::integer - usual_share ORDER BY place) >= 0 AS above_usual,
            forensics.report_percent(exp(percentile_cont(0.5) WITHIN GROUP (ORDER BY log_time - mean))) AS time_taken,
            round(100.0 * count(*) / max(total), 2) AS width,
            jsonb_agg(jsonb_build_object('item', item, 'leak', leak, 'points', round(points::numeric, 2),
                'result', CASE correct WHEN true THEN 'right' WHEN false THEN 'wrong' ELSE 'omitted' END,
                'usual_share', forensics.report_percent(usual_share), 'z', round(z::numeric, 1), 'fast', z < -1.96,
                'seconds', round(exp(log_time)::numeric, 1), 'usual_seconds', round(exp(mean)::numeric, 1),
                'x', round(100 * place / total, 2), 'y', round(50 - 10 * least(greatest(z, -5), 5)::numeric, 1))
                ORDER BY place) AS listed
        FROM answers GROUP BY 1
    )
    SELECT jsonb_build_object(
        'timed', count(z) > 0, 'basis', jsonb_object_agg(DISTINCT basis, true) FILTER (WHERE basis IS NOT NULL),
        'sets', (SELECT jsonb_agg(s ORDER BY suspect DESC) FROM sets s),
        'any_suspect', bool_or(suspect),
        'secure', (SELECT jsonb_build_object('observed', forensics.report_percent(share_correct),
                'expected', forensics.report_percent(secure_share), 'passed', passed, 'would_pass', would_pass,
                'chance', CASE WHEN pass_probability < 0.01 THEN 'under 1%' WHEN pass_probability > 0.99 THEN 'over 99%'
                    ELSE forensics.report_percent(pass_probability) END)
            FROM (SELECT (forensics.known_item_test(array_agg(suspect), array_agg(correct), array_agg(a), array_agg(b),
                    array_agg(c), cut_score => (run.settings::jsonb ->> 'cut_score')::float8)) AS outcome
                FROM (SELECT * FROM answers ORDER BY place) ordered) test, LATERAL (SELECT (outcome).*) o
            WHERE secure_share IS NOT NULL))
    FROM answers);
COMMENT ON FUNCTION forensics.report_answers IS
    'Part of sitting_report: scores and times against the reference, and the result on secure items alone';

CREATE FUNCTION forensics.sitting_report(exam text, examinee text, attempt text DEFAULT NULL, run_id bigint DEFAULT NULL)
RETURNS text LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    run constant forensics.runs := forensics.report_run(exam, run_id);
    sitting constant forensics.examinee_history := forensics.report_sitting(run, examinee, attempt);
BEGIN
    RETURN forensics.render_report('sitting.html', jsonb_build_object(
        'run', forensics.report_settings(run),
        'examinee', sitting.examinee, 'attempt', sitting.attempt, 'reason', sitting.reason,
        'status', jsonb_build_object(sitting.status, true), 'in_reference', sitting.is_reference,
        'taken_on', forensics.report_day(sitting.taken_at),
        'items_answered', sitting.items_answered, 'items_correct', sitting.items_correct,
        'evidence', forensics.report_evidence(run, sitting),
        'answers', (SELECT forensics.report_answers(run, items, responses) FROM forensics.report_responses(run, sitting))));
END
$$;
COMMENT ON FUNCTION forensics.sitting_report IS
    'A self-contained HTML page on one sitting, which names no other examinee and shows no answer option';
