-- Every table that holds something of an exam has an exam_id column and is governed by this one.
CREATE TABLE forensics.exam_grants (
    exam_id integer NOT NULL,
    role_name text NOT NULL,
    access text NOT NULL CHECK (access IN ('pseudonyms', 'view', 'review', 'analyze')),
    PRIMARY KEY (exam_id, role_name)
);
COMMENT ON TABLE forensics.exam_grants IS
    'Who may view an exam''s results under pseudonyms, view them with real ids, also record decisions, or analyse it';
SELECT pg_catalog.pg_extension_config_dump('forensics.exam_grants', '');
ALTER TABLE forensics.exam_grants ENABLE ROW LEVEL SECURITY;
GRANT SELECT ON forensics.exam_grants TO PUBLIC;
-- The other tables' policies rely on this one to leave only the current user's grants.
CREATE POLICY own_grants ON forensics.exam_grants FOR SELECT
    USING (role_name IN (SELECT rolname::text FROM pg_catalog.pg_roles WHERE pg_catalog.pg_has_role(oid, 'USAGE')));
COMMENT ON POLICY own_grants ON forensics.exam_grants IS 'A role sees its own grants and those it inherits';

-- Has a table and its sequences dumped, and puts it under the exam's grants. It exists only during installation.
CREATE PROCEDURE forensics.guard_exam_table(
    exam_table regclass, readers text[] DEFAULT '{pseudonyms,view,analyze}', analysts_write boolean DEFAULT true)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    granted constant text := 'exam_id IN (SELECT g.exam_id FROM forensics.exam_grants g WHERE g.access = ANY (%L))';
    own_sequence regclass;
    command text;
BEGIN
    -- A reviewer reads what a viewer does.
    IF 'view' = ANY (readers) THEN
        readers := array_append(readers, 'review');
    END IF;
    PERFORM pg_extension_config_dump(exam_table, '');
    FOR own_sequence IN
        SELECT objid FROM pg_depend JOIN pg_sequence ON seqrelid = objid
        WHERE classid = 'pg_class'::regclass AND refclassid = classid AND refobjid = exam_table
    LOOP
        PERFORM pg_extension_config_dump(own_sequence, '');
    END LOOP;

    EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', exam_table);
    FOREACH command IN ARRAY CASE WHEN analysts_write THEN '{select,insert,update,delete}' ELSE '{select}'::text[] END
    LOOP
        EXECUTE format('GRANT %s ON %s TO PUBLIC', command, exam_table);
        EXECUTE format('CREATE POLICY may_%s ON %s FOR %1$s %3$s (%s)', command, exam_table,
            CASE command WHEN 'insert' THEN 'WITH CHECK' ELSE 'USING' END,
            format(granted, CASE command WHEN 'select' THEN readers ELSE '{analyze}' END));
        EXECUTE format('COMMENT ON POLICY may_%s ON %s IS %L', command, exam_table, 'Follows forensics.exam_grants');
    END LOOP;
END
$$;


CREATE FUNCTION forensics.exam_columns() RETURNS TABLE (exam_table regclass, name text, in_key boolean)
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
    SELECT attrelid::regclass, attname::text, attnum = ANY (conkey)
    FROM pg_extension
    JOIN pg_attribute ON attrelid = ANY (extconfig) AND attnum > 0 AND NOT attisdropped
    JOIN pg_constraint ON conrelid = attrelid AND contype = 'p'
    WHERE extname = 'exam_forensics'
$$;
COMMENT ON FUNCTION forensics.exam_columns IS 'Internal: the columns of every table that holds something of an exam';
