#!/usr/bin/env bash
# Pruning waits for a decision that is not yet committed, and then keeps its run.
source test/scenario.sh

sql >/dev/null <<'SQL'
CREATE TABLE responses AS SELECT * FROM forensics.simulate_exam(examinees => 100, items => 10);
SELECT forensics.register_exam('exam', 'responses');
SELECT forensics.analyze_exam('exam') FROM generate_series(1, 3);
SQL

locks="SELECT FROM pg_locks WHERE locktype = 'advisory'
  AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
{
  echo "BEGIN; SELECT forensics.record_decision('exam', 'open', item => '1', run_id => 1);"
  wait_until "EXISTS ($locks AND NOT granted)"
  echo 'COMMIT;'
} | sql >/dev/null &
wait_until "EXISTS ($locks)"

is "$(sql -c "SELECT forensics.prune_runs('exam', 'infinity')")" 1 'one run is pruned'
wait
is "$(sql -c 'SELECT array_agg(run_id ORDER BY run_id) FROM forensics.runs')" '{1,3}' 'and the contested one stays'

finish
