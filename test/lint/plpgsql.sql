-- Fails if plpgsql_check has anything to say about one of the extension's functions.
CREATE EXTENSION exam_forensics;
CREATE EXTENSION plpgsql_check;

DO $$
DECLARE
    findings text;
BEGIN
    SELECT string_agg(format('%s: %s', p.oid::regprocedure, finding), E'\n')
    INTO findings
    FROM pg_proc p
    JOIN pg_language l ON l.oid = p.prolang AND l.lanname = 'plpgsql'
    CROSS JOIN LATERAL plpgsql_check_function(p.oid, fatal_errors => false) AS finding
    WHERE p.pronamespace = 'forensics'::regnamespace;

    IF findings IS NOT NULL THEN
        RAISE EXCEPTION 'plpgsql_check found problems' USING DETAIL = findings;
    END IF;
END
$$;
