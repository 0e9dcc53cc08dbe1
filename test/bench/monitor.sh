#!/usr/bin/env bash
# monitor_exam on a day's 1% on top of 10 million responses, against a full analysis of the same table.
set -euo pipefail
source test/bench/lib.sh

examinees=${EXAMINEES:-50000}
monitor="SELECT forensics.monitor_exam('bench')"

# Each call adds the next day, in the order of its dates, as a programme would.
next_day="WITH moved AS (DELETE FROM waiting WHERE day = (SELECT min(day) FROM waiting) RETURNING *)
  INSERT INTO responses SELECT * FROM moved ORDER BY taken_at"

# measure WORK LEAKS ARGUMENTS
measure() {
  sql -o /dev/null <<SQL
SELECT forensics.drop_exam('bench', if_exists => true);
DROP TABLE IF EXISTS responses, waiting;
CREATE UNLOGGED TABLE responses AS
SELECT examinee, item, score, choice, rt, is_reference, taken_at, taken_at::date - '2026-01-01' AS day
FROM forensics.simulate_exam(examinees => $examinees * 105 / 100, items => 200, days => 105, reference_share => 0.1,
    leaks => $2)
ORDER BY taken_at;
CREATE INDEX ON responses (taken_at);
CREATE UNLOGGED TABLE waiting AS SELECT * FROM responses WHERE taken_at >= '2026-04-11';
DELETE FROM responses WHERE taken_at >= '2026-04-11';
VACUUM ANALYZE responses;
SELECT forensics.register_exam('bench', 'responses', taken_at => 'taken_at', reference => 'is_reference'${3:+, $3});
SQL
  local first daily reconcile full
  first=$(time_sql "$monitor" 1)
  daily=$(time_sql "$monitor" 5 "$next_day")
  reconcile=$(time_sql "SELECT forensics.monitor_exam('bench', reconcile => true)" 1)
  full=$(time_sql "SELECT forensics.analyze_exam('bench')" 1)
  table_row "monitor_exam, a day's 1%, $1" "$daily" analyze_exam "$full" 20×
  table_row "monitor_exam, first call, $1" "$first" analyze_exam "$full" none
  table_row "monitor_exam, reconciling, $1" "$reconcile" analyze_exam "$full" none
}

leak='ARRAY[forensics.simulated_leak(items => 40, share => 0.05, start_day => 50)]'
measure clean "'{}'" ''
measure leak "$leak" ''
measure 'leak, options' "$leak" "choice => 'choice'"
