#!/usr/bin/env bash
# Pairs and rings on 50,000 sittings of 200 items, with five schools and a ring of 30. Their cost is what options
# add to analyze_exam, so the rate of pairs includes reading the options, fitting their model and the ring search.
set -euo pipefail
source test/bench/lib.sh

examinees=${EXAMINEES:-50000}

sql -c "CREATE UNLOGGED TABLE responses AS SELECT examinee, item, score, choice, rt
  FROM forensics.simulate_exam(examinees => $examinees, items => 200, schools => 5, misconceptions => 0.05,
    leaks => ARRAY[forensics.simulated_leak(items => 60, share => 30.0 / $examinees, speed_gain => 0, key_errors => 0.2)])" \
  -c 'VACUUM ANALYZE responses'

# analysis ARGUMENTS
analysis() {
  time_sql "SELECT forensics.analyze_exam('bench')" 2 \
    "SELECT forensics.drop_exam('bench', if_exists => true), forensics.register_exam('bench', 'responses', $1)"
}

scan=$(time_sql 'SELECT sum(rt) FROM responses' 3)
on_scores=$(analysis 'choice => NULL')
on_options=$(analysis "choice => 'choice'")
added=$(calculate "$on_options - $on_scores")
millions=$(calculate "int($examinees * ($examinees - 1) / 2 / $added / 1e6)")
members=$(sql -c 'SELECT coalesce(sum(members), 0) FROM forensics.rings')

table_row "analyze_exam with options: $(calculate "int($on_options / $scan + 0.5)") scans, $members ring members found" \
  "$on_options" 'SELECT sum(rt)' "$scan" '45 scans'
table_row "Pairs and rings alone: $millions million pairs a second" "$added" 'SELECT sum(rt)' "$scan" \
  '200 million a second screened'
