#!/usr/bin/env bash
# 2PL calibration and person statistics, table read included, against TAM and mirt.
set -euo pipefail
source test/bench/lib.sh

peers=$PWD/build/irt-peers
if [[ ! -d $peers/lib/R/library/TAM || ! -d $peers/lib/R/library/mirt ]]; then
  if ! command -v micromamba >/dev/null; then
    echo 'TAM and mirt come from conda-forge, through micromamba, which is not on the PATH. To install it, see' \
      'https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html' >&2
    exit 1
  fi
  micromamba create -qy -p "$peers" --override-channels -c conda-forge r-tam r-mirt >&2
fi
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# simulate TABLE EXAMINEES ITEMS
simulate() {
  sql -c "CREATE TABLE $1 AS SELECT examinee, item, score, rt FROM forensics.simulate_exam($2, $3)"
}

# compare TABLE TITLE TARGET: registers the table as an exam of the same name, and sets tam.
compare() {
  local ours peer_results mirt lead work
  sql -o /dev/null -c "VACUUM ANALYZE $1" -c "SELECT forensics.register_exam('$1', '$1')"
  ours=$(time_sql "SELECT forensics.calibrate_exam('$1', priors => false)" 5 \
    'TRUNCATE forensics.calibrations, forensics.calibrated_items')
  sql -c "COPY $1 (examinee, item, score) TO STDOUT (FORMAT csv, HEADER)" >"$scratch/responses.csv"
  sql -c 'COPY (SELECT item, a, intercept FROM forensics.item_parameters) TO STDOUT (FORMAT csv, HEADER)' >"$scratch/items.csv"
  peer_results=$(PATH=$peers/bin:$PATH Rscript test/bench/calibration.R "$scratch/responses.csv" "$scratch/items.csv")
  read -r tam mirt lead <<<"$peer_results"
  work="2PL calibration, $2 (log-likelihood $lead on the better peer's)"
  table_row "$work" "$ours" TAM "$tam" "$3"
  table_row "$work" "$ours" mirt "$mirt" "$3"
}

licensure=../shared/data/licensure/responses.csv
if [[ -f $licensure ]]; then
  title='licensure exam'
  sql -c 'CREATE TABLE small (examinee text, item integer, score integer, rt float8, choice integer)' \
    -c 'COPY small FROM STDIN (FORMAT csv, HEADER)' <$licensure
else
  title='simulated 1,636 × 170'
  simulate small 1636 170
fi
compare small "$title" 10×

persons=$(time_sql "SELECT * FROM forensics.person_fit('small')
  JOIN forensics.known_item_tests('small', ARRAY(SELECT generate_series(1, 64)::text)) USING (examinee)")
table_row "Person fit and known-item tests, $title" "$persons" 'TAM calibration' "$tam" 4×

simulate large 50000 200
compare large '50,000 × 200' 20×
