#!/usr/bin/env bash
# Every public function, aggregate, window form, view and report in interfaces.txt, at three sizes and in five
# variants of the usual size. The ratio is at the largest size, to plain SQL or else to one scan of the responses
# (for a growing or sliding window, of its own rows). MATCHING=regex measures only the rows with such a name.
set -euo pipefail
source test/bench/lib.sh
export PGOPTIONS="$PGOPTIONS -c search_path=variant,public,forensics -c client_min_messages=error"

sql <<'SQL'
CREATE TABLE lines (place serial, line text);
\copy lines (line) FROM 'test/bench/interfaces.txt'
CREATE TABLE interfaces AS
SELECT place, trim(field[1]) AS name, field[2] AS ours, nullif(trim(field[3]), '') AS peer, field[4] AS setup
FROM lines, string_to_array(line, '|') field WHERE line !~ '^#';
CREATE TABLE timings (variant text, place integer, seconds float8, peer_seconds float8);

-- The shortest of up to five runs, as many as start within 50 ms. Each is rolled back.
CREATE FUNCTION best_time(query text, setup text DEFAULT NULL) RETURNS float8 LANGUAGE plpgsql AS $$
DECLARE
    deadline constant timestamptz := clock_timestamp() + '50 ms';
    started timestamptz;
    best interval;
BEGIN
    FOR run IN 1..5 LOOP
        BEGIN
            EXECUTE coalesce(setup, '');
            started := clock_timestamp();
            EXECUTE 'EXPLAIN (ANALYZE, TIMING OFF) SELECT ' || query;
            best := least(best, clock_timestamp() - started);
            RAISE SQLSTATE 'UNDO0';
        EXCEPTION WHEN SQLSTATE 'UNDO0' THEN
            EXIT WHEN clock_timestamp() > deadline;
        END;
    END LOOP;
    RETURN extract(epoch FROM best);
END
$$;
SQL

# Public is whatever is not marked internal and is not part of a report, a type or an aggregate.
left_out=$(sql <<'SQL'
SELECT string_agg(DISTINCT name, ', ') FROM (
    SELECT proname, obj_description(oid, 'pg_proc') FROM pg_proc p
    WHERE pronamespace = 'forensics'::regnamespace AND NOT EXISTS (
        SELECT FROM pg_depend
        WHERE refobjid = p.oid AND (classid = 'pg_type'::regclass OR objid IN (SELECT aggfnoid FROM pg_aggregate)))
    UNION ALL
    SELECT relname, obj_description(oid, 'pg_class') FROM pg_class
    WHERE relnamespace = 'forensics'::regnamespace AND relkind = 'v') objects (name, comment)
WHERE comment !~ '^(Internal|Part of)' AND NOT EXISTS (SELECT FROM interfaces WHERE ours ~ ('(FROM |\m(?=\w+\())' || name || '\M'));
SQL
)
if [[ $left_out ]]; then
  echo "test/bench/interfaces.txt leaves out $left_out" >&2
  exit 1
fi

while IFS='|' read -r variant examinees items form test_length id_type row_order runs; do
  sql -o /dev/null -v examinees="$examinees" -v items="$items" -v form="$form" -v test_length="$test_length" \
    -v id_type="$id_type" -v row_order="$row_order" -v runs="$runs" -f test/bench/interfaces_data.sql
  sql -v variant="$variant" -v matching="${MATCHING:-}" <<'SQL'
SELECT min(best_time('sum(rt) FROM responses')) AS scan, min(best_time('sum(rt) FROM arrivals')) AS arrivals_scan
FROM generate_series(1, 3) \gset
SELECT format('INSERT INTO timings VALUES (%L, %s, best_time(%L, %L), %s)', :'variant', place, ours, setup,
    CASE WHEN :'variant' <> 'large' THEN 'NULL' WHEN peer IS NOT NULL THEN format('best_time(%L)', peer)
        WHEN ours ~ 'FROM arrivals' THEN :'arrivals_scan' ELSE :'scan' END)
FROM interfaces WHERE name ~ :'matching' ORDER BY place \gexec
SQL
done <<'VARIANTS'
small|200|50|fixed|50|integer|examinee, item|1
usual|2000|50|fixed|50|integer|examinee, item|1
large|20000|50|fixed|50|integer|examinee, item|1
text ids|2000|50|fixed|50|text|examinee, item|1
shuffled|2000|50|fixed|50|integer|random()|1
adaptive, 2,000 items|2000|2000|adaptive|50|integer|examinee, item|1
10,000 short sittings|10000|50|linear_on_the_fly|10|integer|examinee, item|1
30 runs|2000|50|fixed|50|integer|examinee, item|30
VARIANTS

echo
echo '| Interface | 200 × 50 | 2,000 × 50 | 20,000 × 50 | Worst variant of 2,000 × 50 | Ours ÷ peer |'
echo '|---|---|---|---|---|---|'
sql <<'SQL'
CREATE FUNCTION figure(value float8) RETURNS numeric RETURN to_char(value, '9.9EEEE')::numeric;
CREATE FUNCTION duration(seconds float8) RETURNS text
RETURN CASE WHEN seconds < 1 THEN figure(seconds * 1000) || ' ms' ELSE figure(seconds) || ' s' END;

SELECT format('| %s | %s | %s | %s | %s: %s | %s %s |', name, duration(small.seconds), duration(usual.seconds),
    duration(large.seconds), worst.variant, duration(worst.seconds), figure(large.seconds / large.peer_seconds),
    CASE WHEN peer IS NULL THEN 'scans' ELSE '× plain SQL' END)
FROM interfaces i
JOIN timings small ON (small.place, small.variant) = (i.place, 'small')
JOIN timings usual ON (usual.place, usual.variant) = (i.place, 'usual')
JOIN timings large ON (large.place, large.variant) = (i.place, 'large'),
LATERAL (
    SELECT * FROM timings WHERE place = i.place AND variant NOT IN ('small', 'usual', 'large')
    ORDER BY seconds DESC LIMIT 1) worst
ORDER BY i.place;
SQL
