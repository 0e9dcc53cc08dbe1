#!/usr/bin/env bash
# Both reports on 100,000 sittings of 100 items, a fifth of whom used a leak, against one serial scan.
# The peer's time is given, so a ratio of 0.1 means ten scans.
set -euo pipefail
source test/bench/lib.sh

sql -o /dev/null <<SQL
CREATE UNLOGGED TABLE reported AS SELECT examinee, item, score, rt, taken_at, centre
FROM forensics.simulate_exam(examinees => ${EXAMINEES:-100000}, items => 100,
    leaks => ARRAY[forensics.simulated_leak(items => 25, share => 0.2)]);
VACUUM ANALYZE reported;
SELECT forensics.register_exam('bench', 'reported', taken_at => 'taken_at', groups => '{centre}', cut_score => 0.6);
SELECT forensics.analyze_exam('bench');
SQL
scan=$(time_sql 'SELECT sum(rt) FROM reported' 3)

# measure WORK CALL
measure() {
  table_row "$1, $(sql -c "SELECT octet_length($2) / 1000") kB" "$(time_sql "SELECT $2" 3)" 'SELECT sum(rt)' "$scan" none
}

measure 'exam_report' "forensics.exam_report('bench')"
for status in flagged clear; do
  examinee=$(sql -c "SELECT min(examinee) FROM forensics.examinee_results WHERE status = '$status'")
  measure "sitting_report, $status" "forensics.sitting_report('bench', '$examinee')"
done
