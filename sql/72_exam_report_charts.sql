-- One picture for each band of sittings against each band of items. A path holds all the runs of one colour.
CREATE FUNCTION forensics.report_heat_map(run forensics.runs) RETURNS jsonb LANGUAGE sql STABLE
RETURN (
    WITH heat_rows AS MATERIALIZED (
        SELECT * FROM forensics.heat_map_rows h WHERE h.exam_id = run.exam_id AND h.run_id = run.base_run_id
    ), sitting_bands AS (
        SELECT band, band_size, min(heat_row) AS top, count(*) AS height FROM heat_rows GROUP BY 1, 2
    ), item_bands AS (
        SELECT heat_band AS band, count(*) AS items, min(heat_column) AS first,
            max(heat_column) - min(heat_column) + 1 AS width
        FROM forensics.item_references i WHERE i.exam_id = run.exam_id AND i.run_id = run.base_run_id GROUP BY 1
    ), strokes AS (
        SELECT h.band, i.first, level, h.heat_row, format('M0 %s', h.heat_row) || (
            SELECT string_agg(format('m%s 0h%s', length(stretch[1]), length(stretch[2])), '')
            FROM regexp_matches(substr(h.cells, i.first + 1, i.width), format('([^%s]*)(%1$s+)', level), 'g') stretch) AS d
        FROM heat_rows h, item_bands i, unnest('{-,0,1,2,4,5,6}'::text[]) level
    ), paths AS (
        SELECT band, first, jsonb_agg(jsonb_build_object('level', level, 'd', d) ORDER BY level COLLATE "C") AS paths
        FROM (SELECT band, first, level, string_agg(d, '' ORDER BY heat_row) AS d FROM strokes GROUP BY 1, 2, 3) p
        WHERE d IS NOT NULL GROUP BY 1, 2
    )
    SELECT jsonb_build_object(
        'timed', (SELECT bool_or(timed) FROM heat_rows),
        'pooled', (SELECT bool_or(items > width) FROM item_bands),
        'item_bands', (SELECT jsonb_agg(jsonb_build_object('band', band, 'width', width,
            'size', forensics.report_number(items, 'item')) ORDER BY first) FROM item_bands),
        'sitting_bands', jsonb_agg(jsonb_build_object('band', s.band, 'top', top - 0.5, 'height', height,
            'size', forensics.report_number(band_size, 'sitting'), 'shown', nullif(height, band_size),
            'blocks', (SELECT jsonb_agg(jsonb_build_object('width', i.width, 'paths', p.paths) ORDER BY i.first)
                FROM item_bands i LEFT JOIN paths p ON p.first = i.first AND p.band = s.band)) ORDER BY top))
    FROM sitting_bands s HAVING count(*) > 0);
COMMENT ON FUNCTION forensics.report_heat_map IS 'Part of exam_report: the heat map';

CREATE FUNCTION forensics.report_items(run forensics.runs) RETURNS jsonb LANGUAGE sql STABLE
RETURN (
    WITH verdicts AS MATERIALIZED (
        SELECT *, bool_or(fast_correct IS NOT NULL) OVER () AS timed
        FROM forensics.item_history h WHERE h.exam_id = run.exam_id AND h.run_id = run.run_id
    ), items AS (
        SELECT item, status, leak, reason, p_value, timed,
            CASE WHEN timed THEN fast_correct ELSE monitored_correct END AS observed,
            CASE WHEN timed THEN expected_fast_correct ELSE expected_correct END AS expected,
            row_number() OVER (PARTITION BY status ORDER BY evidence DESC, item COLLATE "C") AS rank,
            1 + count(*) OVER (PARTITION BY status) / 500 AS thinning
        FROM verdicts
    )
    SELECT jsonb_build_object(
        'timed', (SELECT bool_or(timed) FROM items),
        'thinned', (SELECT bool_or(thinning > 1) FROM items),
        'axis', jsonb_build_object('x_ticks', x.ticks, 'y_ticks', y.ticks,
            'equal_x', round(100 * (least(x.top, y.top) / x.top)::numeric, 1),
            'equal_y', round(100 - 100 * (least(x.top, y.top) / y.top)::numeric, 1)),
        'points', (SELECT jsonb_agg(jsonb_build_object('item', item, 'status', status,
                'x', round((100 * expected / x.top)::numeric, 1), 'y', round((100 - 100 * observed / y.top)::numeric, 1))
                ORDER BY status = 'flagged', status COLLATE "C", rank)
            FROM items WHERE observed + expected IS NOT NULL AND (rank - 1) % thinning = 0),
        'any_point', (SELECT count(observed + expected) > 0 FROM items),
        'any_flagged', EXISTS (SELECT FROM items WHERE status = 'flagged'),
        'more', (SELECT forensics.report_number(nullif(count(*), 0)) FROM items WHERE status = 'flagged' AND rank > 60),
        'listed', (SELECT jsonb_agg(jsonb_build_object('item', item, 'leak', leak, 'reason', reason,
                'observed', forensics.report_number(observed), 'expected', forensics.report_number(expected),
                'odds', forensics.report_odds(p_value)) ORDER BY leak, rank)
            FROM items WHERE status = 'flagged' AND rank <= 60))
    FROM forensics.report_axis((SELECT max(expected) FROM items)) x,
        forensics.report_axis((SELECT max(greatest(observed, expected)) FROM items)) y);
COMMENT ON FUNCTION forensics.report_items IS 'Part of exam_report: items'' observed against expected counts';

-- At most 26 periods of whole days.
CREATE FUNCTION forensics.report_timeline(run forensics.runs) RETURNS jsonb LANGUAGE sql STABLE
RETURN (
    WITH days AS MATERIALIZED (
        SELECT (taken_at AT TIME ZONE 'UTC')::date AS day, count(*) AS sittings,
            count(*) FILTER (WHERE status = 'flagged') AS flagged, count(*) FILTER (WHERE status = 'watch') AS watched
        FROM forensics.examinee_history h
        WHERE h.exam_id = run.exam_id AND h.run_id = run.run_id AND status <> 'not_assessable' AND isfinite(taken_at)
        GROUP BY 1
    ), span AS (
        SELECT min(day) AS first_day, max(day) - min(day) + 1 AS days, (max(day) - min(day)) / 26 + 1 AS step FROM days
    ), periods AS (
        SELECT (day - first_day) / step AS k, sum(sittings) AS sittings, sum(flagged) AS flagged, sum(watched) AS watched
        FROM days, span GROUP BY 1
    )
    SELECT jsonb_build_object(
        'period', forensics.report_number(step, 'day'),
        'first_flag', (SELECT forensics.report_day(min(day)::timestamp AT TIME ZONE 'UTC') FROM days WHERE flagged > 0),
        'axis', jsonb_build_object('y_ticks', ticks, 'unit', '%', 'x_ticks', (
            SELECT jsonb_agg(jsonb_build_object('x', round(100 * (k + 0.5) / bars, 1),
                'label', to_char((first_day + k * step)::timestamp, 'FMDD Mon YYYY')))
            FROM generate_series(0, bars - 1, bars / 6 + 1) k)),
        'bars', (SELECT jsonb_agg(jsonb_build_object('status', status, 'count', number, 'sittings', sittings,
                'x', round(100 * (k + 0.1) / bars, 2), 'width', round(80.0 / bars, 2),
                'y', round(100 - 1e4 * (below + number) / sittings / top::numeric, 2),
                'height', round(1e4 * number / sittings / top::numeric, 2)) ORDER BY k, below)
            FROM periods, LATERAL (VALUES ('flagged', flagged, 0), ('watch', watched, flagged)) v(status, number, below)
            WHERE number > 0))
    FROM span, LATERAL (SELECT (days - 1) / step + 1 AS bars) b,
        forensics.report_axis((SELECT max(100 * (flagged + watched) / sittings) FROM periods))
    WHERE first_day IS NOT NULL);
COMMENT ON FUNCTION forensics.report_timeline IS 'Part of exam_report: the share of sittings flagged, by date';

-- Only runs on the same base count, since others may be pruned while this one stays.
CREATE FUNCTION forensics.report_flags_by_run(run forensics.runs) RETURNS jsonb LANGUAGE sql STABLE
RETURN (
    WITH flags AS (
        SELECT 1 AS items, 0 AS sittings, stored_in_run, replaced_in_run FROM forensics.item_verdicts v
        WHERE v.exam_id = run.exam_id AND v.base_run_id = run.base_run_id AND status = 'flagged'
        UNION ALL
        SELECT 0, 1, stored_in_run, replaced_in_run FROM forensics.sitting_verdicts v
        WHERE v.exam_id = run.exam_id AND v.base_run_id = run.base_run_id AND status = 'flagged'
    ), changes AS (
        SELECT step.run_id, sum(sum(sign * items)) OVER so_far AS items, sum(sum(sign * sittings)) OVER so_far AS sittings
        FROM flags, LATERAL (VALUES (stored_in_run, 1), (replaced_in_run, -1)) step(run_id, sign)
        WHERE step.run_id <= run.run_id AND run.run_id <> run.base_run_id
        GROUP BY 1 HAVING sum(sign * items) <> 0 OR sum(sign * sittings) <> 0
        WINDOW so_far AS (ORDER BY step.run_id) ORDER BY 1 DESC LIMIT 12
    )
    SELECT jsonb_build_object('listed', jsonb_agg(jsonb_build_object('run_id', c.run_id,
        'day', forensics.report_day(r.finished_at), 'items', forensics.report_number(items),
        'sittings', forensics.report_number(sittings)) ORDER BY c.run_id))
    FROM changes c JOIN forensics.run_log r ON r.exam_id = run.exam_id AND r.run_id = c.run_id HAVING count(*) > 0);
COMMENT ON FUNCTION forensics.report_flags_by_run IS 'Part of exam_report: how a monitor''s counts of flags changed';
