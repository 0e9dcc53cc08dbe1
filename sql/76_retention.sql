-- Pruning and erasure find their tables in the catalog, by the names of the columns.

CREATE FUNCTION forensics.lock_for_removal(exam text, needed text[], hint text) RETURNS integer
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id integer := forensics.check_access(exam, needed, hint);
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        RAISE invalid_transaction_state USING MESSAGE = 'pruning and erasure need READ COMMITTED',
            DETAIL = 'An older snapshot could miss a decision.';
    END IF;
    id := forensics.lock_exam(exam);
    PERFORM pg_advisory_xact_lock('forensics.decision_log'::regclass::oid::integer, id);
    RETURN id;
END
$$;
COMMENT ON FUNCTION forensics.lock_for_removal IS
    'Internal: holds an exam against runs and new decisions until the transaction ends';

CREATE FUNCTION forensics.prune_runs(exam text, finished_before timestamptz) RETURNS bigint
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id constant integer := forensics.lock_for_removal(exam, '{analyze}', 'Only its analysts prune runs.');
    pruned bigint[];
    stored record;
BEGIN
    IF finished_before IS NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = 'finished_before must not be null';
    END IF;
    -- The runs on one base share rows, so they stay or go together.
    pruned := ARRAY(
        SELECT r.run_id FROM forensics.run_log r
        WHERE r.exam_id = id AND r.base_run_id NOT IN (
            SELECT kept.base_run_id FROM forensics.runs kept
            WHERE kept.exam_id = id AND (kept.is_latest OR kept.finished_at >= finished_before OR kept.run_id IN (
                SELECT unnest(array_agg(d.run_id)) FROM forensics.decisions d WHERE d.exam_id = id
                GROUP BY d.sitting_id, d.item HAVING bool_or(d.is_current AND d.decision <> 'dismissed')))));

    FOR stored IN SELECT * FROM forensics.exam_columns() WHERE in_key AND name IN ('run_id', 'stored_in_run') LOOP
        EXECUTE format('DELETE FROM %s WHERE exam_id = $1 AND %I = ANY ($2)', stored.exam_table, stored.name)
        USING id, pruned;
    END LOOP;
    -- A real id is kept only while something refers to it.
    EXECUTE (
        SELECT format('DELETE FROM forensics.sittings WHERE exam_id = $1 AND sitting_id = ANY (ARRAY(
                SELECT sitting_id FROM forensics.sittings WHERE exam_id = $1 %s))',
            string_agg(format('EXCEPT SELECT %I FROM %s WHERE exam_id = $1', name, exam_table), ' '))
        FROM forensics.exam_columns() WHERE name ~ 'sitting_id$' AND exam_table <> 'forensics.sittings'::regclass)
    USING id;
    RETURN cardinality(pruned);
END
$$;
COMMENT ON FUNCTION forensics.prune_runs IS
    'Deletes old runs, except the latest and those under an open or confirmed decision, and returns how many';

CREATE FUNCTION forensics.erase_examinee(exam text, examinee text, force boolean DEFAULT false) RETURNS bigint
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id constant integer :=
        forensics.lock_for_removal(exam, '{}', 'Erasure deletes decisions too, so only the extension''s owner does it.');
    erased constant bigint[] :=
        ARRAY(SELECT s.sitting_id FROM forensics.sittings s WHERE s.examinee = $2 AND s.exam_id = id);
    stand_ins constant bigint[] := ARRAY(SELECT nextval('forensics.sittings_sitting_id_seq') FROM unnest(erased));
    stored record;
BEGIN
    IF examinee IS NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = 'examinee must not be null';
    END IF;
    IF force IS NOT TRUE AND EXISTS (
        SELECT FROM forensics.decisions d
        WHERE d.exam_id = id AND d.sitting_id = ANY (erased) AND d.is_current AND d.decision <> 'dismissed')
    THEN
        RAISE object_in_use USING MESSAGE = format('examinee "%s" has an open or confirmed case', examinee),
            HINT = 'Pass force => true to erase its evidence and decisions too.';
    END IF;

    -- A row that only mentions the sitting, such as a pair, is someone else's evidence too. It stays, under a new
    -- number that leads nowhere.
    FOR stored IN SELECT * FROM forensics.exam_columns() WHERE name ~ 'sitting_id$' LOOP
        EXECUTE format(
            CASE stored.name WHEN 'sitting_id' THEN 'DELETE FROM %s'
                ELSE 'UPDATE %s SET %I = $3[array_position($2, %2$I)]' END || ' WHERE exam_id = $1 AND %2$I = ANY ($2)',
            stored.exam_table, stored.name)
        USING id, erased, stand_ins;
    END LOOP;
    RETURN cardinality(erased);
END
$$;
COMMENT ON FUNCTION forensics.erase_examinee IS
    'Deletes one person''s id, results, kept responses and decisions from every run, and returns their number of sittings';
