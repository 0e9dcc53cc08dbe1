-- Rules for every object of the extension.
SELECT no_plan();

CREATE VIEW members AS
SELECT classid, objid FROM pg_depend
WHERE refobjid = (SELECT oid FROM pg_extension WHERE extname = 'exam_forensics') AND deptype = 'e';

-- Array types, row types and constraints' indexes come with another object.
SELECT is_empty($$
    SELECT pg_describe_object(classid, objid, 0)
    FROM (TABLE members
        UNION SELECT tableoid, oid FROM pg_namespace WHERE nspname = 'forensics'
        UNION SELECT tableoid, oid FROM pg_class WHERE relnamespace = 'forensics'::regnamespace
        UNION SELECT tableoid, oid FROM pg_policy) objects
    WHERE (classid, objid) NOT IN (
            SELECT classid, objid FROM pg_depend
            WHERE deptype = 'i' AND objid NOT IN (SELECT seqrelid FROM pg_sequence))
        AND NOT EXISTS (SELECT FROM pg_description WHERE (classoid, objoid, objsubid) = (classid, objid, 0))$$,
    'every object has a comment');

CREATE VIEW functions AS
SELECT p.*, p.oid::regprocedure AS signature, lanname FROM pg_proc p JOIN pg_language l ON l.oid = prolang
WHERE pronamespace = 'forensics'::regnamespace;

SELECT is_empty('SELECT signature FROM functions WHERE prosecdef', 'no function runs with its owner''s rights');
SELECT is_empty($$
    SELECT signature FROM functions
    WHERE (lanname = 'plpgsql' OR lanname = 'sql' AND prosqlbody IS NULL OR lanname = 'c' AND proargnames[1] = 'exam')
        AND NOT coalesce('search_path=pg_catalog, pg_temp' = ANY (proconfig), false)$$,
    'every function that looks up names when it runs sets its own search_path');

-- PL/pgSQL keeps a bare expression's state for the whole transaction. A SQL function in it would keep its plan, and
-- with it the row security of whichever role came first.
SELECT is_empty($$
    SELECT caller.signature, callee.signature
    FROM functions caller, regexp_split_to_table(caller.prosrc, ';|\mTHEN\s*\n|\mLOOP\M') statement, functions callee
    WHERE caller.lanname = 'plpgsql' AND callee.lanname = 'sql' AND callee.provolatile <> 'i'
        AND strpos(statement, 'forensics.' || callee.proname || '(') > 0
        AND statement !~ '\m(SELECT|PERFORM|INSERT|UPDATE|DELETE)\M'$$,
    'PL/pgSQL calls SQL functions only from queries, whose plans do not outlive SET ROLE');

-- Dropping, pruning and erasure rely on these.
SELECT set_eq($$SELECT exam_table FROM forensics.exam_columns() WHERE name = 'exam_id'$$,
    $$SELECT oid::regclass FROM pg_class WHERE relnamespace = 'forensics'::regnamespace AND relkind = 'r'$$,
    'every table is guarded, and has an exam_id and a primary key');
SELECT is_empty($$SELECT exam_table, name FROM forensics.exam_columns()
    WHERE name ~ '(^|_)examinees?$' AND exam_table <> ALL ('{forensics.sittings,forensics.exams}'::regclass[])
        OR name ~ 'sitting_ids'$$, 'people are referred to by a column named sitting_id or <role>_sitting_id');
SELECT is_empty($$SELECT exam_table FROM forensics.exam_columns()
    WHERE name IN ('run_id', 'stored_in_run') AND NOT in_key AND exam_table <> 'forensics.decision_log'::regclass$$,
    'a run''s rows have its id in their key');

SELECT is_empty($$
    SELECT relname, attname FROM pg_class c JOIN pg_attribute ON attrelid = c.oid JOIN pg_type t ON t.oid = atttypid
    WHERE relnamespace = 'forensics'::regnamespace AND relkind = 'v' AND typcategory NOT IN ('B', 'D', 'N', 'S', 'T')$$,
    'the views have only plain scalar columns');

SELECT finish();
