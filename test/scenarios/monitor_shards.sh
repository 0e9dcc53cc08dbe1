#!/usr/bin/env bash
# An exam partitioned over two shard servers gets one server's flags, and its responses stay where they are.
# Each call starts one shard and calls the next step, with the servers so far as its arguments.
if (($# < 2)); then
  SERVER_SETTINGS='log_statement = all' exec scripts/with-server bash "$0" "$@" "$PGHOST:$PGDATABASE"
fi
source test/scenario.sh
shards=("${2%:*}" "$PGHOST")
export PGHOST=${1%:*} PGDATABASE=${1#*:}

columns='examinee integer, attempt integer, item integer, score integer, rt float8, taken_at timestamptz, is_reference boolean'
sql >/dev/null <<SQL
CREATE EXTENSION postgres_fdw;
CREATE TABLE stream AS SELECT examinee, attempt, item, score, rt, taken_at, is_reference
FROM forensics.simulate_exam(examinees => 4000, items => 40, days => 12, reference_share => 0.25, retakers => 0.05,
    leaks => ARRAY[forensics.simulated_leak(items => 12, share => 0.03, speed_gain => 1.25, start_day => 8)]);
CREATE TABLE whole ($columns);
CREATE TABLE sharded ($columns) PARTITION BY HASH (examinee);
SQL
for k in 0 1; do
  sql -h "${shards[k]}" -d postgres -c 'CREATE EXTENSION exam_forensics' -c "CREATE TABLE responses ($columns)" \
    -c 'CREATE INDEX ON responses (taken_at)' -c 'CREATE INDEX ON responses (examinee)'
  sql <<SQL
CREATE SERVER shard_$k FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '${shards[k]}', port '$PGPORT', dbname 'postgres',
    extensions 'exam_forensics', async_capable 'true', batch_size '1000');
CREATE USER MAPPING FOR CURRENT_USER SERVER shard_$k;
CREATE FOREIGN TABLE part_$k PARTITION OF sharded FOR VALUES WITH (MODULUS 2, REMAINDER $k)
    SERVER shard_$k OPTIONS (table_name 'responses');
SQL
done
sql -c "SELECT forensics.register_exam(name, name::regclass, taken_at => 'taken_at', reference => 'is_reference',
  attempt => 'attempt') FROM unnest('{whole,sharded}'::text[]) name" >/dev/null

load() {
  local days="SELECT * FROM stream WHERE taken_at::date - '2026-01-01' BETWEEN $1 AND $2"
  sql -c "INSERT INTO whole $days" -c "INSERT INTO sharded $days"
}
monitor() { sql -c 'SELECT forensics.monitor_exam(exam) FROM forensics.exams' >/dev/null; }
results() {
  sql -c "SELECT item, status, times_answered, leak FROM forensics.item_results WHERE exam = '$1' ORDER BY 1" \
    -c "SELECT examinee, attempt, status FROM forensics.examinee_results WHERE exam = '$1' ORDER BY 1, 2" \
    -c "SELECT leak, began_at, first_flagged_as_of, exposed_sittings FROM forensics.leak_timeline WHERE exam = '$1'"
}

load 0 6
monitor
for day in 7 8 9 10; do
  load $day $day
  monitor
done
is "$(diff <(results sharded) <(results whole) | head)" '' 'two shards give the results of one server'
is "$(sql -c "SELECT items, users > 5 FROM forensics.leaks WHERE exam = 'sharded'")" '12|t' 'which include the leak'
is "$(sql -c "SELECT DISTINCT shards FROM forensics.monitor_runs WHERE exam = 'sharded'")" 2 'every run used both shards'
for shard in "${shards[@]}"; do
  is "$(grep -A1 'DECLARE c' "$shard/log" | grep -oP 'SELECT [\w.]+' | sort -u | tr '\n' ,)" \
    'SELECT examinee,SELECT forensics.survey_shard,' 'a shard is asked for summaries, and for who has sat lately'
  is "$(grep -A1 'DECLARE c' "$shard/log" | grep -c 'SELECT examinee,' || true)" 0 'and never for its rows'
done

sql -c 'ALTER SERVER shard_0 OPTIONS (DROP extensions)'
load 11 11
contains "$(monitor 2>&1)" 'lacks the option extensions' \
  'a server that cannot take the work earns a warning'
is "$(diff <(results sharded) <(results whole) | head)" '' 'and gives the same results'
sql -c "ALTER SERVER shard_0 OPTIONS (ADD extensions 'exam_forensics')"

before=$(results sharded)
kill -QUIT "$(head -n 1 "${shards[1]}/data/postmaster.pid")"
while pg_isready -q -h "${shards[1]}"; do sleep 0.05; done
contains "$(sql -c "SELECT forensics.monitor_exam('sharded')" 2>&1 || true)" 'could not connect to server "shard_1"' \
  'a shard that is down fails the run, by name'
is "$(results sharded)" "$before" 'and leaves the results as they were'
finish
