#!/usr/bin/env bash
# Exams, runs, results, reports, decisions and grants survive pg_dump, and the work carries on afterwards.
source test/scenario.sh

viewer=viewer_$$
dashboard=dashboard_$$
stranger=stranger_$$
sql -v viewer=$viewer -v dashboard=$dashboard -v stranger=$stranger >/dev/null <<'SQL'
\i test/fixtures/full_exam.sql
CALL set_up_exam('dumped');
SELECT forensics.analyze_exam('dumped');
CREATE ROLE :viewer;
CREATE ROLE :dashboard;
CREATE ROLE :stranger;
SELECT forensics.grant_exam('dumped', :'viewer'), forensics.grant_exam('dumped', :'dashboard', 'pseudonyms');
SQL

# Whatever tables, views and sequences the extension has, and the reports.
contents() {
  sql "$@" <<'SQL'
SELECT format(CASE relkind WHEN 'S' THEN 'SELECT last_value FROM %s' ELSE 'SELECT t::text FROM %s t ORDER BY 1' END,
    oid::regclass)
FROM pg_class WHERE relnamespace = 'forensics'::regnamespace AND relkind IN ('r', 'v', 'S')
    AND relname <> 'monitor_status'  -- its ages follow the clock
ORDER BY relname \gexec
SELECT forensics.exam_report(exam, run_id) FROM forensics.runs ORDER BY run_id;
SELECT forensics.sitting_report(exam, examinee, attempt, run_id) FROM forensics.decisions ORDER BY decision_id;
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
sittings=$(sql -c "$count")
is "$(sql -d "$copy" -c "SET ROLE $viewer" -c "$count")" "$sittings" 'a viewer still sees the results'
is "$(sql -d "$copy" -c "SET ROLE $dashboard" -c "${count/SELECT/SELECT count(*),}")" "$sittings|0" 'pseudonyms still hold'
is "$(sql -d "$copy" -c "SET ROLE $viewer" -c 'DELETE FROM forensics.decision_log' 2>&1)" \
  'ERROR:  permission denied for table decision_log' 'the log is still append-only'
is "$(sql -d "$copy" -c "SET ROLE $stranger" -c "$count")" 0 'and no one else does'
is "$(sql -d "$copy" -c "SELECT forensics.analyze_exam('dumped')")" 4 'runs are numbered on'
is "$(sql -d "$copy" -c 'SELECT count(DISTINCT input_digest), count(DISTINCT (sitting_id, status, p_value))
  FROM forensics.runs JOIN forensics.examinee_history USING (run_id) WHERE run_id = runs.base_run_id')" "1|$sittings" 'and give the same results'

dropdb "$copy"
finish
