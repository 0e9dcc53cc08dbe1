#!/usr/bin/env bash
# The descriptive analyses agree with R and psych: on a simulated experiment, and on real exams where
# ../shared is present.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
export PGOPTIONS='-c search_path=public,forensics -c client_min_messages=warning'

# export_exam NAME: registers the table of that name, and writes our results for R to check.
export_exam() {
  local file query
  mkdir "$scratch/$1"
  psql -Xq -o /dev/null -c "SELECT register_exam('$1', '$1', reference => 'is_reference')"
  while read -r file query; do
    echo "\\copy (SELECT * FROM $query) TO '$scratch/$1/$file.csv' (FORMAT csv, HEADER)"
  done <<QUERIES | psql -Xq -v ON_ERROR_STOP=1
zrts exam_zrts('$1')
robust exam_zrts('$1', zrt_method(robust => true, transform => 'sqrt'))
normality rt_normality('$1')
ks item_ks_tests('$1', 'log_rt')
correlations item_correlations('$1')
examinees_2 cluster_examinees('$1', 2, complete_cases => true)
examinees_3 cluster_examinees('$1', 3, complete_cases => true)
items_2 cluster_items('$1', 2, complete_cases => true)
factors_1 item_factors('$1', 1)
factors_2 item_factors('$1', 2)
factors_3 item_factors('$1', 3)
QUERIES
}

psql -Xq -c 'CREATE TABLE experiment AS SELECT * FROM simulate_experiment()'
export_exam experiment

for exam in licensure spatial; do
  responses=../shared/data/$exam/responses.csv
  if [[ ! -f $responses ]]; then
    echo "# skipped the $exam exam: ../shared is absent"
    continue
  fi
  psql -Xq -v ON_ERROR_STOP=1 -c "CREATE TABLE $exam (examinee text, item text, score integer, rt float8, choice text,
      is_reference boolean GENERATED ALWAYS AS (md5(examinee) < '8') STORED)" \
    -c "COPY $exam FROM STDIN (FORMAT csv, HEADER)" <"$responses"
  export_exam $exam
done

Rscript test/scenarios/exploration_peers.R "$scratch"/*
