#!/usr/bin/env bash
# The monitor as a job: it overlaps, is killed, is announced, and runs under pg_cron.
# It crashes its server, so it starts one of its own.
if [[ ${1:-} != inside ]]; then
  [[ ! -f $("${PG_CONFIG:-pg_config}" --pkglibdir)/pg_cron.so ]] ||
    export SERVER_SETTINGS=$'shared_preload_libraries = pg_cron\ncron.use_background_workers = on'
  exec scripts/with-server bash "$0" inside
fi
source test/scenario.sh

sql >/dev/null <<'SQL'
CREATE EXTENSION exam_forensics;
CREATE TABLE stream AS SELECT *, taken_at::date - '2026-01-01' AS day
FROM forensics.simulate_exam(examinees => 1200, items => 40, days => 30, reference_share => 0.3,
    leaks => ARRAY[forensics.simulated_leak(items => 12, share => 0.2, speed_gain => 1.25, start_day => 22)]);
CREATE TABLE responses AS SELECT * FROM stream WHERE day < 20;
SELECT forensics.register_exam('job', 'responses', taken_at => 'taken_at', reference => 'is_reference');
SELECT forensics.monitor_exam('job');
SQL
job="SELECT forensics.monitor_exam('job')"
load() { sql -c "INSERT INTO responses SELECT * FROM stream WHERE day BETWEEN $1 AND $2"; }
caught_up="(SELECT sum(times_answered) FROM forensics.item_results) = (SELECT count(*) FROM responses)
  AND (SELECT count(*) FROM forensics.examinee_results) = (SELECT count(DISTINCT examinee) FROM responses)"
state() { pg_dump --data-only --extension=exam_forensics --exclude-table='public.*' | grep -vE 'setval|restrict' | md5sum; }

# hold TABLE: stops any job when it comes to that table, until release.
hold() {
  PGAPPNAME=holder psql -Xq -c "BEGIN; LOCK $1; SELECT pg_sleep(60)" >/dev/null 2>&1 &
  wait_until "count(*) = 1 FROM pg_stat_activity WHERE application_name = 'holder' AND wait_event = 'PgSleep'"
}
release() { sql -c "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE application_name = 'holder'" >/dev/null; }
waiting() { wait_until "count(*) = $1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"; }
crash() {
  local pid
  pid=$(sql -c 'SELECT pid FROM forensics.run_progress')
  kill -KILL "$pid"
  wait
  until pg_isready -q; do sleep 0.05; done
}

load 20 20
hold responses
sql -c "$job" >/dev/null &
waiting 1
sql -c "$job" >/dev/null &
waiting 2
release
wait
is "$(sql -c "SELECT $caught_up")" t 'two overlapping jobs count each response once'
is "$(sql -c 'SELECT count(*) FROM forensics.monitor_runs')" 2 'the second finds nothing left'

load 21 25
before=$(state)
for table in responses forensics.sittings forensics.item_verdicts forensics.leak_exposures; do
  hold $table
  psql -XqAt -c "$job" >/dev/null 2>&1 &
  waiting 1
  sql -c 'SELECT pg_terminate_backend(pid, 10000) FROM forensics.run_progress' >/dev/null
  release
  wait
  is "$(state)" "$before" "a job ended as it reaches $table leaves the last good state"
done
hold forensics.monitor_log
psql -XqAt -c "$job" >/dev/null 2>&1 &
waiting 1
crash
is "$(state)" "$before" 'so does a crash of the server at its last write'

heard=$(sql -c 'LISTEN forensics_flags' -c "$job")
is "$(sql -c "SELECT $caught_up")" t 'the next job catches up'
contains "$heard" "$(sql -c "SELECT format('\"items\" : %s, \"examinees\" : %s}', count(*),
  (SELECT count(*) FROM forensics.flagged_examinees)) FROM forensics.flagged_items HAVING count(*) > 0" | grep .)" \
  'and announces its flags'
is "$(sql -c 'LISTEN forensics_flags' -c "$job" | grep -c forensics_flags || true)" 0 'once'

createdb restored
pg_dump | psql -Xq -v ON_ERROR_STOP=1 -d restored >/dev/null
results='SELECT md5(string_agg(concat(item, status, evidence), $$$$ ORDER BY item)) FROM forensics.item_results'
carry_on() { load 26 27 && sql -c "$job" -c "$results" | tail -n 1; }
is "$(PGDATABASE=restored carry_on)" "$(carry_on)" 'a restored monitor carries on like the original'

if [[ -z ${SERVER_SETTINGS:-} ]]; then
  echo "ok $((++checks)) # SKIP this PostgreSQL has no pg_cron"
else
  # The next minute may be a long wait, and a job for the server's start is not.
  load 28 30
  sql -c 'CREATE EXTENSION pg_cron' -c "SELECT cron.schedule('monitor', '@reboot', \$\$$job\$\$)" >/dev/null
  hold responses
  psql -XqAt -c "$job" >/dev/null 2>&1 &
  wait_until 'count(*) = 1 FROM forensics.run_progress'
  crash
  wait_until "count(*) > 0 FROM cron.job_run_details WHERE status = 'succeeded'"
  is "$(sql -c "SELECT $caught_up")" t 'pg_cron runs the job'
fi
finish
