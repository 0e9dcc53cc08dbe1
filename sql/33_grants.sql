CREATE FUNCTION forensics.check_access(exam text, needed text[], hint text) RETURNS integer
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id constant integer := forensics.exam_id(exam);
BEGIN
    -- The tables' owner needs no grant.
    IF NOT pg_has_role((SELECT relowner FROM pg_class WHERE oid = 'forensics.exams'::regclass), 'USAGE')
        AND NOT EXISTS (
            SELECT FROM forensics.exam_grants g
            WHERE g.exam_id = id AND g.access = ANY (needed) AND pg_has_role(to_regrole(quote_ident(g.role_name)), 'USAGE'))
    THEN
        RAISE insufficient_privilege USING MESSAGE = format('permission denied for exam "%s"', exam), HINT = hint;
    END IF;
    RETURN id;
END
$$;
COMMENT ON FUNCTION forensics.check_access IS
    'Internal: an exam''s key, or a clear error where row security would only hide rows';

CREATE FUNCTION forensics.grant_exam(exam text, role_name text, access text DEFAULT 'view') RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id constant integer := forensics.check_access(exam, '{}', 'Only the extension''s owner grants access.');
    grantee constant regrole := (SELECT oid FROM pg_roles WHERE rolname = role_name);
    source constant regclass :=
        (SELECT to_regclass(format('%I.%I', source_schema, source_table)) FROM forensics.exams WHERE exam_id = id);
    reads_source constant boolean := has_any_column_privilege(grantee, source, 'SELECT');
BEGIN
    IF grantee IS NULL THEN
        RAISE undefined_object USING MESSAGE = format('role "%s" does not exist', role_name),
            HINT = 'Give its name as pg_roles has it, without quotes.';
    END IF;
    IF (access IN ('pseudonyms', 'view', 'review', 'analyze')) IS NOT TRUE THEN
        RAISE invalid_parameter_value USING MESSAGE = 'access must be pseudonyms, view, review or analyze',
            DETAIL = format('It is %L.', access);
    END IF;
    INSERT INTO forensics.exam_grants VALUES (id, role_name, access)
    ON CONFLICT ON CONSTRAINT exam_grants_pkey DO UPDATE SET access = excluded.access;

    IF access = 'analyze' AND NOT reads_source THEN
        RAISE NOTICE USING MESSAGE = format('role "%s" cannot read the exam''s responses yet', role_name),
            HINT = format('A run reads with its caller''s privileges: GRANT SELECT ON %s TO %s.', source, grantee);
    ELSIF access = 'pseudonyms' AND (reads_source OR (SELECT rolbypassrls FROM pg_roles WHERE oid = grantee) OR EXISTS (
        SELECT FROM forensics.exam_grants g
        WHERE g.exam_id = id AND g.access <> 'pseudonyms'
            AND pg_has_role(grantee, to_regrole(quote_ident(g.role_name)), 'USAGE')))
    THEN
        RAISE WARNING USING MESSAGE = format('role "%s" can still see real ids', role_name),
            DETAIL = 'It can read the response table, bypasses row security, or inherits a wider grant.';
    END IF;
END
$$;
COMMENT ON FUNCTION forensics.grant_exam IS
    'Lets a role view an exam under pseudonyms, view it, review it or analyse it, in place of any earlier grant';

CREATE FUNCTION forensics.revoke_exam(exam text, role_name text) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id constant integer := forensics.check_access(exam, '{}', 'Only the extension''s owner revokes access.');
BEGIN
    DELETE FROM forensics.exam_grants g WHERE g.exam_id = id AND g.role_name = $2;
    IF NOT FOUND THEN
        RAISE WARNING USING MESSAGE = format('role "%s" has no grant of its own on exam "%s"', role_name, exam),
            HINT = 'forensics.exam_access lists the grants.';
    END IF;
END
$$;
COMMENT ON FUNCTION forensics.revoke_exam IS 'Takes away a role''s own grant on an exam';

CREATE VIEW forensics.exam_access WITH (security_invoker) AS
SELECT e.exam, g.role_name, g.access, to_regrole(quote_ident(g.role_name)) IS NOT NULL AS role_exists
FROM forensics.exams e JOIN forensics.exam_grants g USING (exam_id);
COMMENT ON VIEW forensics.exam_access IS 'The grants on each exam: all for the extension''s owner, and otherwise one''s own';
GRANT SELECT ON forensics.exam_access TO PUBLIC;

-- With row_security off, a query that a policy would filter is refused, even through views.
CREATE FUNCTION forensics.source_is_filtered(source_schema text, source_table text) RETURNS boolean
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET row_security = off AS $$
BEGIN
    EXECUTE format('SELECT FROM %I.%I WHERE false', source_schema, source_table);
    RETURN false;
EXCEPTION WHEN insufficient_privilege THEN
    RETURN true;
END
$$;
COMMENT ON FUNCTION forensics.source_is_filtered IS
    'Internal: whether row security applies when the current user reads a table or view';
