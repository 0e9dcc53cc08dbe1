#!/usr/bin/env bash
# The exact tail of the compound binomial, through SQL, against R's PoissonBinomial. The probabilities are
# uniform and already in memory on both sides. Eight SDs out, ours has to tilt, which is its slower path.
set -euo pipefail
source test/bench/lib.sh

compare() {
  local n=$1 target=$2 calls=$((500000 / $1)) sds k ours method peer
  sql -c 'SELECT setseed(0.1)' -c "CREATE TABLE trials AS SELECT random() AS p FROM generate_series(1, $n)" >/dev/null
  for sds in 2 8; do
    k=$(sql -c "SELECT least(ceil(sum(p) + $sds * sqrt(sum(p * (1 - p)))), $n) FROM trials")
    # Adding 0 * call keeps the planner from computing the tail only once.
    ours=$(time_sql "SELECT sum(forensics.compound_binom_pvalue($k + 0 * call, (SELECT array_agg(p) FROM trials)))
                     FROM generate_series(1, 10 * $calls) call")
    read -r method peer < <(sql -c 'TABLE trials' | Rscript test/bench/exact_tail.R "$k" $((calls / 5)))
    table_row "Exact tail, n = $n, $sds SD out" "$(calculate "$ours / (10 * $calls)")" \
      "PoissonBinomial ($method)" "$peer" "$target"
  done
  sql -c 'DROP TABLE trials'
}

compare 50 2×
compare 1000 10×
compare 10000 30×
compare 100000 30×
