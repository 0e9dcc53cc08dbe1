#!/usr/bin/env bash
# conditional_zrt as a window function, against the same thing in plain SQL window functions.
set -euo pipefail
source test/bench/lib.sh

compare() {
  local examinees=$1 items=$2 reference_share=$3 ours peer
  sql -c "CREATE TABLE responses AS SELECT item, score, rt, is_reference
          FROM forensics.simulate_exam(examinees => $examinees, items => $items, reference_share => $reference_share)" \
    -c 'VACUUM ANALYZE responses'
  ours=$(time_sql 'SELECT sum(z) FROM (
    SELECT forensics.conditional_zrt(rt, score, is_reference) OVER (PARTITION BY item) AS z FROM responses) zrts' 7)
  peer=$(time_sql 'SELECT sum(z) FROM (
    SELECT (ln(rt) - avg(ln(rt)) FILTER (WHERE is_reference) OVER cell)
           / nullif(stddev_samp(ln(rt)) FILTER (WHERE is_reference) OVER cell, 0) AS z
    FROM responses WHERE rt > 0 WINDOW cell AS (PARTITION BY item, score)) zrts' 7)
  table_row "conditional_zrt, $examinees × $items, reference share $reference_share" "$ours" 'plain SQL' "$peer" 1×
  sql -c 'DROP TABLE responses'
}

compare 2000 170 0.33
compare 2000 170 1
# Each item's rows outgrow work_mem.
compare 100000 10 0.33
