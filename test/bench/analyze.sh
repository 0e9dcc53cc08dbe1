#!/usr/bin/env bash
# analyze_exam on 10 million responses, calibration included: its time against one serial scan, and its memory.
# The peer's time is given, so a ratio of 0.1 means ten scans.
set -euo pipefail
source test/bench/lib.sh

examinees=${EXAMINEES:-50000}
items=200

# The peak of the backend's own memory during a statement, in bytes a response. The peak counts the shared
# buffers that it touched, which are taken off.
bytes_a_response() {
  sql -o /dev/null -v statement="$1" -v responses=$((examinees * items)) <<'SQL'
CREATE FUNCTION pg_temp.kilobytes(field text) RETURNS bigint
RETURN substring(pg_read_file('/proc/self/status') FROM field || ':\s*(\d+)')::bigint;
SELECT pg_temp.kilobytes('RssAnon') AS before \gset
:statement;
\o
SELECT round((pg_temp.kilobytes('VmHWM') - pg_temp.kilobytes('RssShmem') - pg_temp.kilobytes('RssFile') - :before)
    * 1024.0 / :responses);
SQL
}

# measure WORK FUNCTION TABLE ARGUMENTS TARGET
measure() {
  local call="SELECT forensics.$2('bench')" scan ours
  local afresh="SELECT forensics.drop_exam('bench', if_exists => true), forensics.register_exam('bench', '$3'${4:+, $4})"
  scan=$(time_sql "SELECT sum(rt) FROM $3" 3)
  ours=$(time_sql "$call" 2 "$afresh")
  table_row "$1: $(calculate "int(10 * $ours / $scan + 0.5) / 10") scans, $(bytes_a_response "$afresh; $call") bytes a response" \
    "$ours" 'SELECT sum(rt)' "$scan" "$5"
}

# simulate TABLE LEAKS
simulate() {
  sql -c "CREATE UNLOGGED TABLE $1 AS SELECT examinee, item, score, choice, rt, is_reference
    FROM forensics.simulate_exam(examinees => $examinees, items => $items, reference_share => 0.3, leaks => $2)" \
    -c "VACUUM ANALYZE $1"
}

simulate clean "'{}'"
simulate leaked 'ARRAY[forensics.simulated_leak(items => 40, share => 0.05)]'
sql -c "CREATE UNLOGGED TABLE shuffled AS
  SELECT 'candidate ' || examinee AS examinee, 'item ' || item AS item, score, rt FROM leaked ORDER BY random()" \
  -c 'VACUUM ANALYZE shuffled'

reference="reference => 'is_reference'"
limit='10 scans, 40 bytes'
measure 'Reading alone' input_digest clean '' none
measure 'Reading alone, text ids, shuffled' input_digest shuffled '' none
measure 'analyze_exam, clean' analyze_exam clean '' "$limit"
measure 'analyze_exam, clean, reference' analyze_exam clean "$reference" "$limit"
measure 'analyze_exam, leak' analyze_exam leaked '' "$limit"
measure 'analyze_exam, leak, reference' analyze_exam leaked "$reference" "$limit"
measure 'analyze_exam, leak, text ids, shuffled' analyze_exam shuffled '' "$limit"
measure 'analyze_exam, leak, options' analyze_exam leaked "choice => 'choice'" '45 scans, 40 bytes'
