#!/usr/bin/env bash
# The manual's side server analyses a table in a database that lacks the extension, with the same results.
source test/scenario.sh

flags="SELECT examinee, p_value FROM forensics.flagged_examinees ORDER BY 1"
reader=reader_$$
sql -v reader=$reader >/dev/null <<'SQL'
CREATE TABLE responses AS
SELECT * FROM forensics.simulate_exam(examinees => 300, items => 40, leaks => ARRAY[forensics.simulated_leak(share => 0.1)]);
SELECT forensics.register_exam('finals', 'responses');
SELECT forensics.analyze_exam('finals');
CREATE ROLE :reader LOGIN;
GRANT SELECT ON responses TO :reader;
SQL
expected=$(sql -c "$flags")
sql -c 'DROP EXTENSION exam_forensics'

scripts/manual-sql docs/installation.md psql >"$scratch/side.sql"
found=$(scripts/with-server psql -XqAt -v ON_ERROR_STOP=1 -v host="$PGHOST" -v dbname="$PGDATABASE" -v user=$reader \
  -v password=unused -o /dev/null -f "$scratch/side.sql" -c '\o' -c "$flags")

is "$(($(wc -l <<<"$expected") >= 20))" 1 'there are flags to find'
is "$found" "$expected" 'and the side server finds the same'

finish
