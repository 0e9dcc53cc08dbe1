#!/usr/bin/env bash
# The real licensure exam reads the same from its published wide file as from the long one.
source test/scenario.sh

data=../shared/data/licensure
if [[ ! -d $data ]]; then
  echo "1..0 # SKIP $data is absent"
  exit
fi

sql -c 'DROP EXTENSION exam_forensics' -c 'CREATE TABLE long (examinee text, item text, score text, rt text, choice text)'
sql -c '\copy long FROM pstdin (FORMAT csv, HEADER)' <$data/responses.csv
EXAM_OPTIONS="examinee => 'EID', item => NULL, score => 'iraw.*', rt => 'idur.*', choice => 'iresp.*'" \
  CSV=$data/wide.csv RESULTS=$scratch demo/run >/dev/null
sql -c "SELECT forensics.register_exam('long', 'long', choice => 'choice')" >/dev/null

is "$(sql -c "SELECT count(*) FROM (
  SELECT * FROM forensics.responses_as_read('long') INTERSECT SELECT * FROM forensics.responses_as_read('demo')) common")" \
  $((1636 * 170)) 'every operational response is the same'
is "$(sql -c 'SELECT count(*), sum(times_answered) FROM forensics.item_results WHERE item::integer > 170')" \
  "30|$((1636 * 10))" 'each examinee saw 10 of the 30 pilot items'
finish
