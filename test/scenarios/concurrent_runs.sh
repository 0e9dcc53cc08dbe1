#!/usr/bin/env bash
# A run shows its progress, can be cancelled, and waits for another run of its exam.
source test/scenario.sh

# Reading "gated" waits for a lock on "gate", which holds a run still for as long as a check needs.
sql >/dev/null <<'SQL'
CREATE TABLE responses AS SELECT * FROM forensics.simulate_exam(examinees => 200, items => 20);
CREATE TABLE gate ();
CREATE VIEW gated AS SELECT * FROM responses WHERE NOT EXISTS (TABLE gate);
SELECT forensics.register_exam('gated', 'gated'), forensics.register_exam('other', 'responses');
SQL

coproc keeper { sql; }
# shellcheck disable=SC2154 # coproc sets it
keeper_process=$keeper_PID
close_gate() {
  echo 'BEGIN; LOCK gate; SELECT 1;' >&"${keeper[1]}"
  read -r <&"${keeper[0]}"
}
open_gate() { echo 'COMMIT;' >&"${keeper[1]}"; }
waiting() { wait_until "count(*) = $1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"; }
run="SELECT forensics.analyze_exam('gated')"

close_gate
PGAPPNAME=mine psql -XqAt -c "$run" -c 'SHOW application_name' >"$scratch/cancelled" 2>&1 &
waiting 1
is "$(sql -c 'SELECT exam, stage FROM forensics.run_progress')" 'gated|reading responses' 'other sessions see the stage'
is "$(sql -c "SELECT forensics.analyze_exam('other') > 0")" t 'another exam does not wait'
sql -c 'SELECT pg_cancel_backend(pid) FROM forensics.run_progress' >/dev/null
wait $! || true
contains "$(<"$scratch/cancelled")" 'canceling statement due to user request' 'a run can be cancelled'
is "$(tail -n 1 "$scratch/cancelled")" mine 'a cancelled run gives application_name back'
is "$(sql -c "SELECT count(*) FROM forensics.runs WHERE exam = 'gated'")" 0 'and stores nothing'

sql -c "$run" >"$scratch/first" &
first=$!
waiting 1
sql -c "$run" >"$scratch/second" &
second=$!
psql -XqAt -c 'BEGIN ISOLATION LEVEL REPEATABLE READ' -c "$run" >"$scratch/stale" 2>&1 &
stale=$!
waiting 3
open_gate
wait $first $second
wait $stale || true
is "$(sql -c "SELECT run_id FROM forensics.runs WHERE exam = 'gated' ORDER BY finished_at")" \
  "$(cat "$scratch/first" "$scratch/second")" 'two runs of one exam take turns'
is "$(sql -c "SELECT count(*), min(run_id) FROM forensics.examinee_results WHERE exam = 'gated'")" \
  "200|$(<"$scratch/second")" 'the views show the later one, each sitting once'
contains "$(<"$scratch/stale")" 'could not serialize access' 'a run with an older snapshot is told to retry'

echo '\q' >&"${keeper[1]}"
wait "$keeper_process"
finish
