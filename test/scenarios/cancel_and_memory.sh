#!/usr/bin/env bash
# Long calls can be stopped, the memory limit refuses them, and neither that nor a thousand runs grows a session.
source test/scenario.sh

sql >/dev/null <<'SQL'
CREATE TABLE large AS SELECT examinee, item, score, rt, taken_at FROM forensics.simulate_exam(examinees => 3000);
CREATE TABLE small AS SELECT * FROM large WHERE examinee <= 30 AND item <= 5;
CREATE VIEW endless AS
SELECT n / 100 AS examinee, n % 100 AS item, n % 2 AS score, 30 AS rt FROM (SELECT generate_series(1, 2000000000) n) t;
SELECT forensics.register_exam(name, name::regclass, taken_at => 'taken_at') FROM unnest('{large,small}'::text[]) name;
SELECT forensics.register_exam('endless', 'endless');

CREATE FUNCTION megabytes() RETURNS integer
RETURN substring(pg_read_file('/proc/self/status') FROM 'RssAnon:\s*(\d+)')::integer / 1024;

CREATE FUNCTION ending_of(query text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE 'SELECT count(*) FROM forensics.' || query;
    RETURN 'finished';
EXCEPTION WHEN OTHERS OR query_canceled THEN
    RETURN SQLERRM;
END
$$;
SQL

# Each would take minutes.
drill="drill_exam('large', 20, trials => 1000)"
for call in "analyze_exam('endless')" "$drill" "cluster_examinees('large', 500, restarts => 10000)" \
  "simulate_exam(examinees => 5000000)"; do
  is "$(sql -c "SET statement_timeout = '200ms'" -c "SELECT ending_of(\$\$$call\$\$)")" \
    'canceling statement due to statement timeout' "statement_timeout stops $call"
done

PGAPPNAME=drill sql -c "SELECT ending_of(\$\$$drill\$\$)" >"$scratch/cancelled" &
running="FROM pg_stat_activity WHERE application_name = 'drill' AND query_start < now() - interval '0.3 s' AND state = 'active'"
wait_until "EXISTS (SELECT $running)"
sql -c "SELECT pg_cancel_backend(pid) $running" >/dev/null
wait
is "$(<"$scratch/cancelled")" 'canceling statement due to user request' 'a call can be cancelled'

limited() {
  sql -c "SET exam_forensics.memory_limit = '$1'" -c "SELECT ending_of(\$\$$2\$\$)"
}
refusal='exam_forensics.memory_limit is exceeded'
is "$(limited 32MB "analyze_exam('endless')")" "$refusal" 'too many responses are refused while they are read'
is "$(limited 16MB "simulate_exam(examinees => 5000000)")" "$refusal" 'so is any other call that grows too far'
is "$(limited 64MB "analyze_exam('large')")" finished 'an exam that fits is analysed'
sql -c 'CREATE ROLE unprivileged'
contains "$(sql -c "LOAD 'exam_forensics'" -c 'SET ROLE unprivileged' -c "SET exam_forensics.memory_limit = '1TB'" 2>&1)" \
  'permission denied' 'an ordinary role cannot raise the limit'
sql -c 'DROP ROLE unprivileged'

# growth_over COUNT STATEMENTS: the megabytes that a session gains over so many repeats, once a tenth more have warmed it.
# Large blocks go back to the kernel at once or at the allocator's whim, so only growth of many blocks means a leak.
growth_over() {
  {
    for ((k = 0; k < $1 / 10; k++)); do echo "$2"; done
    echo 'SELECT megabytes() AS before \gset'
    for ((k = 0; k < $1; k++)); do echo "$2"; done
    echo 'SELECT megabytes() - :before;'
  } | sql | tail -n 1
}

# Each of these holds over 4 MB when it is stopped.
growth=$(growth_over 30 "SET statement_timeout = '150ms'; SELECT ending_of(\$\$$drill\$\$); RESET statement_timeout;")
is "$((growth < 25))" 1 "cancelled calls give their memory back ($growth MB)"
growth=$(growth_over 30 "SET exam_forensics.memory_limit = '12MB'; SELECT ending_of(\$\$analyze_exam('endless')\$\$);")
is "$((growth < 25))" 1 "refused calls give their memory back ($growth MB)"
growth=$(growth_over 1000 "SELECT forensics.analyze_exam('small');")
is "$((growth < 3))" 1 "a thousand runs do not grow a session ($growth MB)"

finish
