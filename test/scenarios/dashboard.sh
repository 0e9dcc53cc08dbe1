#!/usr/bin/env bash
# The manual's dashboard works for a viewer's own connection, and stays on an index among a million sittings.
source test/scenario.sh

viewer=bi_$$
sql -v viewer=$viewer >/dev/null <<'SQL'
\i test/fixtures/full_exam.sql
CALL set_up_exam('finals');
CREATE ROLE :viewer LOGIN;
SELECT forensics.grant_exam('finals', :'viewer', 'pseudonyms');
SQL

as_viewer() { PGOPTIONS='-c default_transaction_read_only=on' sql -U $viewer "$@"; }

is "$(as_viewer -c 'SELECT session_user')" $viewer 'the viewer connects'
while IFS= read -r -d ';' query; do
  is "$(as_viewer -c "SELECT count(*) > 0, bool_or(t::text ~ 'real-') FROM ($query) t")" 't|f' \
    "rows, and no real id: $(grep -m1 -oP -- '-- \K.*' <<<"$query")"
done < <(scripts/manual-sql docs/dashboards.md)

# Half are added to the viewer's exam and half to another; one in 500 is flagged.
sql -v viewer=$viewer >/dev/null <<'SQL'
CALL set_up_exam('other');
WITH added AS (
    INSERT INTO forensics.sittings (exam_id, examinee, attempt)
    SELECT exam_id, lpad(n::text, 7, '0'), '' FROM forensics.exams, generate_series(1, 500000) n RETURNING *)
INSERT INTO forensics.sitting_verdicts
    (exam_id, base_run_id, stored_in_run, sitting_id, status, is_reference, items_answered, items_correct)
SELECT exam_id, latest_base_run_id, latest_run_id, sitting_id,
    CASE WHEN added.examinee ~ '[05]00$' THEN 'flagged' ELSE 'clear' END, false, 40, 20
FROM added JOIN forensics.exams USING (exam_id);
SELECT forensics.grant_exam('finals', :'viewer', 'view');
SQL

check_plan() {
  local plan
  plan=$(as_viewer -c "EXPLAIN (ANALYZE, TIMING OFF) SELECT * FROM forensics.flagged_examinees WHERE exam = 'finals'")
  contains "$plan" sitting_verdicts_flagged "$1, the flags come from their index"
  is "$(grep -E 'Seq Scan on sitting|(actual rows=|Removed by .*: )[0-9]{5}' <<<"$plan")" '' 'and no step handles 10,000 rows'
}
check_plan 'before statistics are gathered'
sql -c ANALYZE
check_plan 'afterwards'

finish
