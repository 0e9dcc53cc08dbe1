CREATE FUNCTION forensics.monitor_exam(exam text, reconcile boolean DEFAULT false, renew boolean DEFAULT false)
RETURNS bigint
    AS 'MODULE_PATHNAME', 'forensics_monitor_exam' LANGUAGE c SET search_path = pg_catalog, pg_temp SET jit = off;
COMMENT ON FUNCTION forensics.monitor_exam IS
    'Takes in an exam''s new and changed sittings, updates its results, and returns the run''s id';

CREATE FUNCTION forensics.configure_monitor(exam text, look_back interval DEFAULT NULL, horizon interval DEFAULT NULL)
RETURNS void LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id integer := forensics.lock_exam(exam);
BEGIN
    IF look_back NOT BETWEEN '1 day' AND '100 years' OR horizon NOT BETWEEN '1 day' AND '100 years' THEN
        RAISE invalid_parameter_value USING MESSAGE = 'look_back and horizon must be between 1 day and 100 years';
    END IF;
    INSERT INTO forensics.monitors (exam_id) VALUES (id) ON CONFLICT DO NOTHING;
    -- Without its registration, the next run reconciles.
    UPDATE forensics.monitors m
    SET look_back = coalesce($2, m.look_back), horizon = coalesce($3, m.horizon), registration = NULL
    WHERE m.exam_id = id;
END
$$;
COMMENT ON FUNCTION forensics.configure_monitor IS
    'Sets how far back monitor_exam reads, and the time over which its error rates hold';

CREATE FUNCTION forensics.retire_item(exam text, item text, retired_at timestamptz DEFAULT pg_catalog.now())
RETURNS void LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id integer := forensics.lock_exam(exam);
BEGIN
    IF NOT EXISTS (SELECT FROM forensics.item_results r WHERE r.exam_id = id AND r.item = $2) THEN
        RAISE undefined_object USING MESSAGE = format('exam "%s" has no item "%s"', exam, item),
            HINT = 'Spell it as item_results does.';
    END IF;
    -- If that changes the past, the next run must reconcile.
    WITH earlier AS (DELETE FROM forensics.retired_items r WHERE r.exam_id = id AND r.item = $2 RETURNING r.retired_at)
    UPDATE forensics.monitors m SET registration = NULL
    WHERE m.exam_id = id AND m.data_through > least($3, (TABLE earlier));
    INSERT INTO forensics.retired_items SELECT id, $2, $3 WHERE $3 IS NOT NULL;
END
$$;
COMMENT ON FUNCTION forensics.retire_item IS
    'Has monitor_exam leave out an item''s later responses and keep its history; a null date brings it back';

CREATE FUNCTION forensics.source_shards(source regclass, examinee text) RETURNS TABLE (shard text, obstacle text)
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
    WITH tree AS (
        SELECT c.oid, c.relkind, s.srvname, s.srvoptions
        FROM pg_class c
        LEFT JOIN pg_foreign_table f ON f.ftrelid = c.oid
        LEFT JOIN pg_foreign_server s ON s.oid = f.ftserver AND s.srvfdw IN (
            SELECT w.oid FROM pg_foreign_data_wrapper w JOIN pg_proc p ON p.oid = w.fdwhandler
            WHERE p.proname = 'postgres_fdw_handler')
        WHERE c.oid IN (SELECT source UNION SELECT relid FROM pg_partition_tree(source)))
    SELECT oid::regclass::text, CASE
        WHEN EXISTS (
            SELECT FROM tree t JOIN pg_partitioned_table p ON p.partrelid = t.oid
            LEFT JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = p.partattrs[0]
            WHERE p.partnatts > 1 OR a.attname IS DISTINCT FROM examinee)
            THEN 'The table is not partitioned by examinee alone.'
        WHEN row_security_active(source) THEN 'The table has row security.'
        WHEN NOT has_any_column_privilege(oid, 'SELECT')
            THEN format('The current role may not read %s directly.', oid::regclass)
        WHEN srvname IS NOT NULL AND NOT EXISTS (
            SELECT FROM unnest(srvoptions) option WHERE option ~ '^extensions=.*\mexam_forensics\M')
            THEN format('Server "%s" lacks the option extensions ''exam_forensics''.', srvname) END
    FROM tree WHERE relkind <> 'p' AND EXISTS (SELECT FROM tree WHERE srvname IS NOT NULL)
    ORDER BY 1
$$;
COMMENT ON FUNCTION forensics.source_shards IS
    'Internal: the partitions of a table on postgres_fdw servers, and whatever keeps work from being sent to them';

CREATE FUNCTION forensics.survey_shard(request bytea, VARIADIC columns "any") RETURNS bytea
    AS 'MODULE_PATHNAME', 'forensics_survey_shard' LANGUAGE c IMMUTABLE
    SET search_path = pg_catalog, pg_temp SET jit = off;
COMMENT ON FUNCTION forensics.survey_shard IS 'Internal: a monitor''s work on one shard''s rows, given as arrays';
