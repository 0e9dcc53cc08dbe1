CREATE FUNCTION forensics.report_findings(run forensics.runs) RETURNS jsonb LANGUAGE sql STABLE
RETURN (
    WITH counts AS MATERIALIZED (
        SELECT noun, status, leak, obstacle, count(*) AS n
        FROM (
            SELECT 'sitting' AS noun, status, leak, reason FROM forensics.examinee_history h
            WHERE h.exam_id = run.exam_id AND h.run_id = run.run_id
            UNION ALL
            SELECT 'item', status, leak, reason FROM forensics.item_history h
            WHERE h.exam_id = run.exam_id AND h.run_id = run.run_id) verdicts,
            LATERAL (SELECT CASE status WHEN 'not_assessable' THEN reason END AS obstacle) o
        GROUP BY 1, 2, 3, 4
    ), totals AS (
        SELECT noun, sum(n) AS total, coalesce(sum(n) FILTER (WHERE status = 'flagged'), 0) AS flagged,
            coalesce(sum(n) FILTER (WHERE status = 'watch'), 0) AS watched,
            coalesce(sum(n) FILTER (WHERE status <> 'not_assessable'), 0) AS assessed
        FROM counts GROUP BY 1
    )
    SELECT jsonb_object_agg(noun, jsonb_build_object('total', forensics.report_number(total, noun),
            'assessed', forensics.report_number(nullif(assessed, 0), noun), 'any_flagged', flagged > 0,
            'flagged', forensics.report_number(flagged), 'watched', forensics.report_number(watched),
            'flagged_share', forensics.report_percent(flagged / nullif(assessed, 0))))
        || jsonb_build_object(
            'any_flagged', sum(flagged) > 0,
            'any_obstacle', sum(total) > sum(assessed),
            'obstacles', (SELECT jsonb_agg(jsonb_build_object('size', forensics.report_number(n, noun), 'reason', obstacle)
                ORDER BY n DESC, noun, obstacle COLLATE "C") FROM counts WHERE obstacle IS NOT NULL),
            'leaks', (SELECT jsonb_agg(jsonb_build_object('leak', l.leak,
                    'items', forensics.report_number(coalesce(c.items, 0), 'flagged item'),
                    'users', forensics.report_number(coalesce(c.users, 0), 'flagged sitting'),
                    'estimated_users', forensics.report_number(estimated_users),
                    'time_taken', forensics.report_percent(exp(-speed_gain)),
                    'recall', forensics.report_percent(greatest(recall, 0))) ORDER BY l.leak)
                FROM forensics.found_leaks l, LATERAL (
                    SELECT sum(n) FILTER (WHERE noun = 'item') AS items, sum(n) FILTER (WHERE noun = 'sitting') AS users
                    FROM counts WHERE counts.leak = l.leak AND status = 'flagged') c
                WHERE l.exam_id = run.exam_id AND l.run_id = run.run_id))
    FROM totals);
COMMENT ON FUNCTION forensics.report_findings IS 'Part of exam_report: what was found, and what could not be assessed';

CREATE FUNCTION forensics.report_flagged_sittings(run forensics.runs) RETURNS jsonb LANGUAGE sql STABLE
RETURN (
    SELECT jsonb_build_object('more', forensics.report_number(nullif(max(total) - count(*), 0)),
        'listed', jsonb_agg(jsonb_build_object('reason', reason, 'odds', forensics.report_odds(p_value),
            'name', coalesce((SELECT examinee || coalesce(', attempt ' || nullif(attempt, ''), '') FROM forensics.sittings s
                WHERE s.sitting_id = strongest.sitting_id AND s.exam_id = run.exam_id), 'sitting ' || sitting_id))
            ORDER BY evidence DESC, sitting_id))
    FROM (SELECT sitting_id, reason, p_value, evidence, count(*) OVER () AS total FROM forensics.examinee_history h
        WHERE h.exam_id = run.exam_id AND h.run_id = run.run_id AND status = 'flagged'
        ORDER BY evidence DESC, sitting_id LIMIT 15) strongest
    HAVING count(*) > 0);
COMMENT ON FUNCTION forensics.report_flagged_sittings IS 'Part of exam_report: the sittings with the most evidence';

CREATE FUNCTION forensics.report_rings(run forensics.runs) RETURNS jsonb LANGUAGE sql STABLE
RETURN (
    SELECT jsonb_build_object(
        'pairs', (SELECT forensics.report_number(nullif(count(*), 0), 'pair') FROM forensics.found_pairs p
            WHERE p.exam_id = run.exam_id AND p.run_id = run.base_run_id AND p.p_value <= 0.01),
        'found', forensics.report_number(nullif(count(*), 0), 'ring'),
        'listed', jsonb_agg(jsonb_build_object('ring', ring, 'members', members, 'key_entries', key_entries,
            'wrong_entries', wrong_entries, 'odds', forensics.report_odds(p_value),
            'flagged', (SELECT forensics.report_number(count(*)) FROM forensics.found_ring_sittings s
                WHERE (s.exam_id, s.run_id, s.ring) = (r.exam_id, r.run_id, r.ring) AND 'flagged' = (
                    SELECT status FROM forensics.examinee_history h
                    WHERE (h.exam_id, h.run_id, h.sitting_id) = (run.exam_id, run.run_id, s.sitting_id)))) ORDER BY ring))
    FROM forensics.found_rings r WHERE r.exam_id = run.exam_id AND r.run_id = run.base_run_id);
COMMENT ON FUNCTION forensics.report_rings IS 'Part of exam_report: the rings, without their keys';

CREATE FUNCTION forensics.report_groups(run forensics.runs) RETURNS jsonb LANGUAGE sql STABLE
RETURN (
    WITH ranked AS (
        SELECT *, status IN ('flagged', 'watch') AS stands_out, row_number() OVER (PARTITION BY group_column
            ORDER BY status = 'flagged' DESC, evidence DESC NULLS LAST, group_name COLLATE "C") AS rank
        FROM forensics.group_verdicts g WHERE g.exam_id = run.exam_id AND g.run_id = run.base_run_id
    )
    SELECT jsonb_agg(part ORDER BY group_column COLLATE "C") FROM (
        SELECT group_column, forensics.report_number(count(p_value), 'group') AS tested,
            forensics.report_number(nullif(count(*) - count(p_value), 0)) AS untested, bool_or(stands_out) AS any_listed,
            forensics.report_number(nullif(count(*) FILTER (WHERE stands_out AND rank > 20), 0)) AS more,
            jsonb_agg(jsonb_build_object('name', group_name, 'status', status, 'reason', reason,
                'sittings', forensics.report_number(sittings), 'flagged', forensics.report_number(flagged))
                ORDER BY rank) FILTER (WHERE stands_out AND rank <= 20) AS listed
        FROM ranked GROUP BY 1) part);
COMMENT ON FUNCTION forensics.report_groups IS 'Part of exam_report: the groups that stand out';

CREATE FUNCTION forensics.report_quality(run forensics.runs) RETURNS jsonb LANGUAGE sql STABLE
RETURN (
    SELECT jsonb_build_object('listed', jsonb_agg(jsonb_build_object('problem', problem, 'action', action,
        'count', forensics.report_number(count)) ORDER BY count DESC, problem COLLATE "C"))
    FROM forensics.quality_findings q WHERE q.exam_id = run.exam_id AND q.run_id = run.run_id HAVING count(*) > 0);
COMMENT ON FUNCTION forensics.report_quality IS 'Part of exam_report: the flaws in the input';

CREATE FUNCTION forensics.exam_report(exam text, run_id bigint DEFAULT NULL) RETURNS text
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    run constant forensics.runs := forensics.report_run(exam, run_id);
BEGIN
    -- As a bare expression, it would keep its parts' plans, and so their row security, across a SET ROLE.
    RETURN (SELECT forensics.render_report('exam.html', jsonb_build_object(
        'run', forensics.report_settings(run),
        'findings', forensics.report_findings(run),
        'heat_map', forensics.report_heat_map(run),
        'item_counts', forensics.report_items(run),
        'flagged_sittings', forensics.report_flagged_sittings(run),
        'timeline', forensics.report_timeline(run),
        'flags_by_run', forensics.report_flags_by_run(run),
        'rings', forensics.report_rings(run),
        'groups', forensics.report_groups(run),
        'quality', forensics.report_quality(run),
        'has_choices', run.settings::jsonb ? 'choice')));
END
$$;
COMMENT ON FUNCTION forensics.exam_report IS 'A self-contained HTML page on one run of an exam, by default the latest';
