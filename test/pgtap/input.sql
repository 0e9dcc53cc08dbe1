-- Tables as people keep them are read exactly as a clean one is. The digest covers all that an analysis sees.
SELECT no_plan();

CREATE TABLE clean AS
SELECT examinee, item, score, round(rt * 10) / 10 + 1 AS rt, chr(64 + choice) AS choice, chr(64 + key) AS key
FROM forensics.simulate_exam(examinees => 60, items => 12, seed => 1);
SELECT forensics.register_exam('clean', 'clean', choice => 'choice');

-- Registers a query's rows as the exam "kept", and returns its digest.
CREATE FUNCTION digest_of(query text, options text DEFAULT '') RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    SET LOCAL client_min_messages = warning;
    DROP TABLE IF EXISTS kept;
    EXECUTE format('CREATE TABLE kept AS SELECT * FROM (%s) q ORDER BY random()', query);
    EXECUTE format($call$SELECT forensics.register_exam('kept', 'kept', replace => true %s)$call$, options);
    RETURN forensics.input_digest('kept');
END
$$;

CREATE FUNCTION reads_clean(description text, columns text, options text DEFAULT '') RETURNS text LANGUAGE sql
RETURN is(digest_of(format('SELECT %s FROM clean', columns), ', choice => ''choice''' || options),
    forensics.input_digest('clean'), description);

SELECT set_eq($$SELECT examinee, item, score, round(rt::numeric, 1), choice FROM forensics.responses_as_read('clean')$$,
    'SELECT examinee::text, item::text, score, rt::numeric, choice FROM clean', 'the clean table is read as it is');

-- Types
CREATE DOMAIN seconds AS numeric CHECK (VALUE >= 0);
CREATE DOMAIN item_seconds AS seconds;
SELECT reads_clean('ids as ' || type, format('examinee::%s, item::%1$s, score, rt, choice', type))
FROM unnest('{smallint,bigint,numeric,float8,text,varchar,char(12)}'::text[]) type;
SELECT reads_clean('scores as ' || type, format('examinee, item, score::%s, rt, choice', type))
FROM unnest('{boolean,smallint,bigint,real,float8,"numeric(3,2)",text}'::text[]) type;
SELECT reads_clean('times as ' || type, format('examinee, item, score, rt::%s, choice', type))
FROM unnest('{real,numeric,item_seconds,text}'::text[]) type;

CREATE FUNCTION uuid_of(id integer) RETURNS uuid RETURN md5(id::text)::uuid;
SELECT is(digest_of('SELECT uuid_of(examinee) AS examinee, uuid_of(item) AS item, score, rt FROM clean'),
    digest_of('SELECT uuid_of(examinee)::text AS examinee, uuid_of(item)::text AS item, score, rt FROM clean'),
    'ids as uuid');

-- Units
SELECT reads_clean(description, format('examinee, item, score, %s AS rt, choice', rt), options)
FROM (VALUES
    ('intervals', $$rt * interval '1 s'$$, ''),
    ('ISO 8601 durations', $$'PT' || rt::numeric || 'S'$$, ''),
    ('clock times', $$(rt * interval '1 s')::text$$, ''),
    ('minutes and seconds', $$to_char(rt * interval '1 s', 'MI:SS.MS')$$, ''),
    ('decimal commas', $$replace(rt::text, '.', ',')$$, $$, decimal_mark => ','$$),
    ('milliseconds', '(rt * 1000)::integer', $$, rt_unit => 'milliseconds'$$),
    ('minutes', 'rt / 60', $$, rt_unit => 'minutes'$$),
    ('logarithms', 'ln(rt)', $$, rt_unit => 'log seconds'$$)) cases(description, rt, options);

SELECT throws_ok(format('SELECT digest_of(%L)', format('SELECT examinee, item, score, %s AS rt FROM clean', rt)),
    '22000', 'response times look like ' || likeness, 'undeclared ' || likeness || ' are caught')
FROM (VALUES ('rt * 1000', 'milliseconds'), ('rt / 60', 'minutes'), ('ln(rt)', 'logarithms')) cases(rt, likeness);

SELECT is(digest_of($$SELECT examinee, item, score, rt * interval '100 s' AS rt FROM clean$$),
    digest_of('SELECT examinee, item, score, rt * 100 AS rt FROM clean', $$, rt_unit => 'seconds'$$), 'times of hours');
SELECT is(digest_of($$SELECT 1 AS examinee, 1 AS item, 1 AS score, '1:30' AS rt$$),
    digest_of('SELECT 1 AS examinee, 1 AS item, 1 AS score, 90 AS rt'), '1:30 is a minute and a half');

-- Text straight from a file
SELECT reads_clean('stray spaces, TRUE and options in either case',
    $$' ' || examinee || repeat(' ', item % 3) AS examinee, item || E'\t' AS item,
    CASE item % 3 WHEN 0 THEN upper(score::boolean::text) WHEN 1 THEN score || '.0' ELSE ' ' || score END AS score,
    ' ' || rt || ' ' AS rt, CASE examinee % 2 WHEN 0 THEN lower(choice) ELSE choice || ' ' END AS choice$$);

CREATE VIEW gaps AS
SELECT examinee, item, CASE WHEN item > 1 THEN score END AS score, CASE WHEN item <> 2 THEN rt END AS rt FROM clean;
SELECT is(digest_of(format('SELECT examinee, item, coalesce(score::text, %L) AS score, coalesce(rt::text, %1$L) AS rt
    FROM gaps', blank)), digest_of('TABLE gaps'), format('"%s" is a missing value', blank))
FROM unnest(ARRAY['', ' ', 'NA', 'n/a', 'NULL', '.', 'NaN']) blank;

-- Codes, keys and partial credit
SELECT is(digest_of('SELECT examinee, item, coalesce(score, 9) AS score, coalesce(rt, 9999) AS rt FROM gaps
        UNION ALL SELECT 1, 13, 99, 0 UNION ALL SELECT 2, 13, -1, 0 UNION ALL SELECT 3, 13, 1, 9',
        $$, omitted_codes => '{9}', not_reached_codes => '{99}', not_presented_codes => '{-1}',
        rt_missing_codes => '{9999}'$$),
    digest_of('TABLE gaps UNION ALL SELECT 3, 13, 1, 9'), 'declared codes, none of them taken for a time');

SELECT reads_clean('options and a key', 'examinee, item, rt, choice',
    ', score => NULL, answer_key => (SELECT jsonb_object_agg(item, lower(key)) FROM clean)');

SELECT digest_of($$SELECT 1 AS examinee, *, 30 AS rt FROM (VALUES ('a', 1.5), ('b', 2), ('c', 1)) v(item, score)$$,
    $$, max_score => '{"a": 2, "b": 2}'$$) AS digest \gset
SELECT results_eq($$SELECT score, points FROM forensics.responses_as_read('kept')$$,
    'VALUES (0, 1.5::float8), (1, 2), (1, 1)', 'half points are kept, and only full credit is correct');

-- Names and kinds of relation
SELECT reads_clean('mixed-case and quoted names',
    'examinee AS "Candidate ""ID""", item AS "Item", score AS "select", rt AS "Time (s); --", choice',
    $$, examinee => 'Candidate "ID"', score => '"select"', rt => 'Time (s); --'$$);

CREATE SCHEMA "Odd schema";
CREATE VIEW "Odd schema"."A view" AS TABLE clean;
CREATE MATERIALIZED VIEW snapshot AS TABLE clean;
CREATE TEMP TABLE scratch AS TABLE clean;
CREATE TABLE parted (LIKE clean) PARTITION BY HASH (examinee);
CREATE TABLE part_0 PARTITION OF parted FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE part_1 PARTITION OF parted FOR VALUES WITH (MODULUS 2, REMAINDER 1);
INSERT INTO parted TABLE clean;
CREATE EXTENSION postgres_fdw;
CREATE SERVER itself FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host :'HOST', dbname :'DBNAME');
CREATE USER MAPPING FOR CURRENT_USER SERVER itself;
CREATE SCHEMA remote;
IMPORT FOREIGN SCHEMA public LIMIT TO (clean) FROM SERVER itself INTO remote;

SELECT count(forensics.register_exam(source, source::regclass, choice => 'choice')) AS registered
FROM unnest(ARRAY['"Odd schema"."A view"', 'snapshot', 'scratch', 'parted', 'remote.clean']) source \gset
SELECT is(forensics.input_digest(exam), forensics.input_digest('clean'), 'read from ' || exam)
FROM forensics.exams WHERE exam NOT IN ('clean', 'kept');

SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
SELECT forensics.input_digest('parted') AS in_parallel \gset
RESET ALL;
SELECT is(:'in_parallel', forensics.input_digest('clean'), 'read by a parallel plan');

-- Wide tables
CREATE VIEW sparse AS SELECT * FROM clean WHERE (examinee + item) % 4 > 0;
SELECT format('SELECT examinee, sum(rt) AS total_time, %s FROM sparse GROUP BY examinee', string_agg(format(
    'max(score) FILTER (WHERE item = %s) AS "Q%1$s", max(rt) FILTER (WHERE item = %1$s) AS q%1$s_time,
    max(choice) FILTER (WHERE item = %1$s) AS "option.%1$s"', item), ', ')) AS wide
FROM generate_series(1, 12) item \gset
SELECT is(digest_of(:'wide', $$, item => NULL, score => 'q*', rt => 'q*_time', choice => 'option.*'$$),
    digest_of('TABLE sparse', $$, choice => 'choice'$$), 'a wide table, whose empty cells are items not seen');

-- Retakes, visits and long sittings
SELECT digest_of($$SELECT *, date '2026-01-01' + 40 * n AS day FROM clean, generate_series(1, 2) n$$,
    $$, attempt => 'day', taken_at => 'day'$$) AS dated \gset
SET TimeZone = 'Asia/Tokyo';
SET DateStyle = 'German';
SELECT is(forensics.input_digest('kept'), :'dated', 'dates are read alike in every session');
SELECT results_eq($$SELECT attempt FROM forensics.responses_as_read('kept') WHERE (examinee, item) = ('1', '1')$$,
    ARRAY['2026-02-10', '2026-03-22'], 'retakes are separate sittings');
SELECT is(current_setting('TimeZone'), 'Asia/Tokyo', 'reading leaves the session''s settings alone');
RESET ALL;

SELECT is(digest_of(format('SELECT examinee, item, CASE n WHEN 1 THEN 1 - score WHEN 2 THEN score END AS score,
        CASE n WHEN 3 THEN 0 ELSE rt / 2 END AS rt, %s AS seen FROM clean, generate_series(1, 3) n', visit),
        $$, visit => 'seen'$$),
    digest_of('TABLE clean'), 'repeated visits, ordered by ' || visit)
FROM unnest(ARRAY['n', $$timestamp '2026-01-01' + n * interval '1 ms'$$]) visit;

SELECT digest_of('SELECT 1 AS examinee, item, 1 AS score, 30 AS rt, -10 * item AS place FROM generate_series(1, 1000) item',
    $$, item_position => 'place'$$) AS digest \gset
SELECT results_eq($$SELECT item_position FROM forensics.responses_as_read('kept')$$,
    'SELECT generate_series(1000, 1, -1)', 'a thousand items in one sitting, in order of presentation');

SELECT finish();
