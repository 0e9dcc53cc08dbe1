-- Odd values in every argument of every function give a result or an ordinary error.
SELECT no_plan();
\ir ../fixtures/full_exam.sql
\ir ../fixtures/calls.sql
CALL set_up_exam('exam');

CREATE TABLE odd_literals (type regtype, literal text);
INSERT INTO odd_literals
SELECT type::regtype, unnest(literals) FROM (VALUES
    ('float8', '{NaN, Infinity, -Infinity, 0, -1, 1, 1.7e308, -1.7e308, 5e-324, 0.9999999999999999}'::text[]),
    ('integer', '{0, -1, 1, 2147483647, -2147483648}'),
    ('bigint', '{0, -1, 9223372036854775807, -9223372036854775808}'),
    ('boolean', '{true, false}'),
    ('text', ARRAY['', ' ', '*', $$'"\%s{{é$$, repeat('é', 5000)]),
    ('cstring', '{"", x}'),
    ('bytea', ARRAY['', '\x00', '\xffffffffffffffffffffffff']),
    ('timestamptz', '{infinity, -infinity, 4713-01-01 BC, 294276-01-01}'),
    ('interval', '{0, -1 day, 1 microsecond, 178000000 years, -178000000 years}'),
    ('regclass', '{0, 4294967295, pg_class_oid_index, pg_roles}'),
    ('jsonb', ARRAY['null', '1', '[]', '[[1]]', '{}', '{"": ""}', '{"1": null}', '{"1": "NaN"}', '{"1": 1e1000}',
        '{"1": -1}', '{"1": {"1": []}}', repeat('{"1":', 100) || '1' || repeat('}', 100)])) v (type, literals);

CREATE TABLE odd_values AS
SELECT type, format('%L::%s', literal, type) AS value FROM odd_literals
UNION SELECT oid, format('NULL::%s', oid::regtype) FROM pg_type
    WHERE oid IN (SELECT type FROM arguments UNION SELECT 'forensics.leak_design'::regtype) AND typname <> 'any';

-- Records: all fields null, and for settings each field odd in turn.
INSERT INTO odd_values
SELECT reltype, format($$jsonb_populate_record(NULL::%s, '{}')$$, reltype::regtype) FROM pg_class
WHERE reltype IN (SELECT type FROM odd_values)
UNION
SELECT t.oid, format('jsonb_populate_record(%s, jsonb_build_object(%L, (%s)::text))', usual, attname, value)
FROM (VALUES ('forensics.zrt_method()'::text, pg_typeof(forensics.zrt_method())),
    ('forensics.simulated_leak()', pg_typeof(forensics.simulated_leak()))) settings (usual, type)
JOIN pg_type t ON t.oid = settings.type JOIN pg_attribute ON attrelid = typrelid JOIN odd_values o ON o.type = atttypid;

-- Arrays: of each odd element, and of odd shapes.
INSERT INTO odd_values
SELECT typarray, format(shape, value, usual)
FROM odd_values o JOIN pg_type t ON t.oid = o.type
LEFT JOIN (SELECT type, value AS usual FROM usual_values) u USING (type),
LATERAL (VALUES ('ARRAY[%1$s]'), ('ARRAY[%1$s, %1$s, %1$s]'), ('ARRAY[%2$s, %1$s, %2$s]')) shapes (shape)
WHERE typarray IN (SELECT type FROM arguments) AND (usual IS NOT NULL OR shape = 'ARRAY[%1$s]')
UNION
SELECT typarray, format(shape, coalesce(value, 'NULL'), t.oid::regtype)
FROM pg_type t LEFT JOIN usual_values u ON u.type = t.oid,
LATERAL (VALUES ($$'{}'$$), ($$array_fill(%s::%s, '{3, 1}')$$), ($$array_fill(%s::%s, '{2, 2, 2}')$$),
    ($$array_fill(%s::%s, '{3}', '{-2147483648}')$$)) shapes (shape)
WHERE typarray IN (SELECT type FROM arguments);

SELECT is_empty('SELECT function::regprocedure, place FROM arguments WHERE usual IS NULL', 'every argument has a usual value');

SELECT DISTINCT format('CALL attempt(%L, %L)', function::regproc, call_of(function)) FROM arguments \gexec
-- The exceptions take bytes that only the extension writes, or run only inside an aggregate or the install script.
SELECT is_empty($$SELECT label, message FROM attempts WHERE state IS NOT NULL
    AND label !~ '_summary_(in|add|remove|combine)$|survey_shard|guard_exam_table'$$, 'the usual values make valid calls');

-- Each argument alone, and all of one type together.
SELECT DISTINCT format('CALL attempt(%L, %L)', function::regproc, call_of(function, places, value))
FROM (SELECT function, type, array_agg(place) AS places FROM arguments
      GROUP BY GROUPING SETS ((function, type, place), (function, type))) a
JOIN odd_values USING (type) \gexec

SELECT cmp_ok(count(*), '>', 3000::bigint, 'the catalog gave thousands of calls') FROM attempts;
SELECT is_empty('TABLE faults', 'none ends in an internal error or hangs');

SELECT finish();
