-- Every view can be read whatever numbers and dates the tables under it hold.
SELECT no_plan();
\ir ../fixtures/full_exam.sql
CALL set_up_exam('exam');

-- Puts the value in every column of its type that takes it, and returns the views that then fail.
CREATE FUNCTION failures_with(type regtype, value text) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    change text;
    view regclass;
BEGIN
    FOR change IN
        SELECT format('UPDATE %s SET %I = %L', relation, attname, value)
        FROM stored_tables JOIN pg_attribute ON attrelid = relation
        WHERE atttypid = type AND attname !~ '_id$|_run$|^(checked|finished|reconciled)_at$'  -- keys, and the clock's
    LOOP
        BEGIN
            EXECUTE change;
        EXCEPTION WHEN integrity_constraint_violation THEN
        END;
    END LOOP;
    FOR view IN TABLE readable_relations EXCEPT TABLE stored_tables LOOP
        BEGIN
            EXECUTE format('SELECT count(v::text) FROM %s v', view);
        EXCEPTION WHEN OTHERS THEN
            RETURN NEXT view || ': ' || SQLERRM;
        END;
    END LOOP;
END
$$;

SELECT is_empty(format('SELECT failures_with(%L, %L)', type, value), format('views survive %s as %s', value, type))
FROM (VALUES
    ('float8', '{0, 5e-324, 1.7e308, -1.7e308, Infinity, -Infinity, NaN}'::text[]),
    ('timestamptz', '{4713-01-01 BC, 294276-12-31, infinity, -infinity}'),
    ('integer', '{0, 2147483647}'),
    ('bigint', '{0, 9223372036854775807}')) extremes (type, literals), unnest(literals) value;

SELECT finish();
