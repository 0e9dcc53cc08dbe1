#!/usr/bin/env bash
# k-means and factoring against R's kmeans and psych::fa. R has the zRTs in memory. Our time is the whole SQL
# call, zRTs and principal components included, less the time to read the table.
set -euo pipefail
source test/bench/lib.sh

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# simulate TABLE EXAMINEES ITEMS
simulate() {
  sql -c "CREATE TABLE $1 AS SELECT examinee, item, score, rt
    FROM forensics.simulate_exam($2, $3, leaks => ARRAY[forensics.simulated_leak()])"
}

# compare TABLE TITLE RUNS
compare() {
  local reading peer_results examinees items factors work call name peer whole
  sql -o /dev/null -c "VACUUM ANALYZE $1" -c "SELECT forensics.register_exam('$1', '$1')"
  sql -c "COPY (SELECT examinee, item, zrt::real
    FROM forensics.exam_zrts('$1')) TO STDOUT (FORMAT csv)" >"$scratch/zrts.csv"
  peer_results=$(Rscript test/bench/exploration.R "$scratch/zrts.csv")
  read -r examinees items factors <<<"$peer_results"
  reading=$(time_sql "SELECT forensics.input_digest('$1')" "$3")
  while IFS='|' read -r work call name peer; do
    whole=$(time_sql "SELECT count(*) FROM forensics.$call" "$3")
    table_row "$work, $2" "$(calculate "$whole - $reading")" "$name" "$peer" 5×
  done <<WORK
2-means of examinees, 25 restarts|cluster_examinees('$1', complete_cases => true)|kmeans|$examinees
2-means of items, 25 restarts|cluster_items('$1', complete_cases => true)|kmeans|$items
Two promax factors|item_factors('$1')|psych::fa|$factors
WORK
}

licensure=../shared/data/licensure/responses.csv
if [[ -f $licensure ]]; then
  sql -c 'CREATE TABLE small (examinee text, item integer, score integer, rt float8, choice integer)' \
    -c 'COPY small FROM STDIN (FORMAT csv, HEADER)' <$licensure
  compare small 'licensure exam' 9
else
  simulate small 1636 170
  compare small 'simulated 1,636 × 170' 9
fi

simulate large 50000 200
compare large '50,000 × 200' 3
