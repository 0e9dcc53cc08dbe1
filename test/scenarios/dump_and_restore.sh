#!/usr/bin/env bash
# Exams, runs, results and grants survive pg_dump, and the work carries on afterwards.
source test/scenario.sh

viewer=viewer_$$
stranger=stranger_$$
sql -v viewer=$viewer -v stranger=$stranger >/dev/null <<'SQL'
CREATE TABLE "Responses" AS
SELECT * FROM forensics.simulate_exam(examinees => 300, items => 30, reference_share => 0.4, omit_rate => 0.01,
    leaks => ARRAY[forensics.simulated_leak(items => 10, share => 0.2)]);
SELECT forensics.register_exam('dumped', '"Responses"', score => NULL, choice => 'choice', taken_at => 'taken_at',
    reference => 'is_reference', groups => '{centre}',
    answer_key => (SELECT jsonb_object_agg(item, key) FROM "Responses"));
SELECT forensics.analyze_exam('dumped') FROM generate_series(1, 2);
CREATE ROLE :viewer;
CREATE ROLE :stranger;
INSERT INTO forensics.exam_grants VALUES (forensics.exam_id('dumped'), :'viewer', 'view');
SQL

# Whatever tables, views and sequences the extension has.
contents() {
  sql "$@" <<'SQL'
SELECT format(CASE relkind WHEN 'S' THEN 'SELECT last_value FROM %s' ELSE 'SELECT t::text FROM %s t ORDER BY 1' END,
    oid::regclass)
FROM pg_class WHERE relnamespace = 'forensics'::regnamespace AND relkind IN ('r', 'v', 'S') ORDER BY relname \gexec
SQL
}

is "$(sql -c "SELECT string_agg(relname, ', ') FROM pg_class c, pg_extension
  WHERE extname = 'exam_forensics' AND relnamespace = extnamespace AND relkind IN ('r', 'S')
    AND c.oid <> ALL (extconfig)")" '' 'every table and sequence is marked for dumping'

contents >"$scratch/before"
copy=${PGDATABASE}_restored
createdb "$copy"
pg_dump --format=custom --file="$scratch/dump"
pg_restore --exit-on-error --dbname="$copy" "$scratch/dump"

is "$(contents -d "$copy" | diff - "$scratch/before" | head)" '' 'everything reads the same after a restore'
count='SELECT count(examinee) FROM forensics.examinee_results'
is "$(sql -d "$copy" -c "SET ROLE $viewer" -c "$count")" 300 'a viewer still sees the results'
is "$(sql -d "$copy" -c "SET ROLE $stranger" -c "$count")" 0 'and no one else does'
is "$(sql -d "$copy" -c "SELECT forensics.analyze_exam('dumped')")" 3 'runs are numbered on'
is "$(sql -d "$copy" -c 'SELECT count(DISTINCT input_digest), count(DISTINCT (sitting_id, status, p_value))
  FROM forensics.runs JOIN forensics.examinee_history USING (run_id)')" '1|300' 'and give the same results'

dropdb "$copy"
finish
