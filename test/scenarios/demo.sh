#!/usr/bin/env bash
# The demo reads a user's file in the forms that people save it in.
source test/scenario.sh

# demo [VARIABLE=value]...: prints what the demo does, in an empty database.
demo() {
  createdb "${PGDATABASE}_demo"
  env PGDATABASE="${PGDATABASE}_demo" RESULTS="$scratch/results" "$@" demo/run 2>&1 || echo failed
  dropdb --force "${PGDATABASE}_demo"
}

# The last table has a row for each kind: in the leak, found, innocent, falsely flagged.
good_rows=$(demo | sed -n '/All flags against the truth/,$p' | awk -F '|' '$2 + 0 > 0 && $3 >= 0.8 * $2 && $5 <= 3')
is "$(wc -l <<<"$good_rows")" 2 'the simulated leak is found and shown beside the truth'
contains "$(<"$scratch/results/exam_report.html")" 'Leak 1' 'the exam report is written'
contains "$(<"$scratch/results/sitting_report.html")" '>Flagged<' 'and a flagged sitting has one'

sql -c 'CREATE TABLE responses AS SELECT * FROM forensics.simulate_exam(examinees => 80, items => 12)'
save() { sql -c "COPY (SELECT $1 FROM responses) TO STDOUT (FORMAT csv, HEADER${2:+, $2})"; }
flags() { demo "$@" | tail -n +2; }

save 'examinee, item, score, rt, choice' >"$scratch/plain.csv"
expected=$(flags CSV="$scratch/plain.csv")
contains "$expected" 'Sittings flagged or to watch' 'a plain file is analysed'
is "$(wc -l <"$scratch/results/examinee_results.csv")" 81 'and every result is written out'

{
  printf '\xef\xbb\xbf'
  save "rt AS \"RT\", 'a, \"b\"' AS \"Note, \"\"free\"\"\", choice, score AS \" Score \", item, examinee" 'FORCE_QUOTE *'
  echo
} | sed '1,100s/$/\r/' >"$scratch/windows.csv"
is "$(flags CSV="$scratch/windows.csv")" "$expected" 'other order, extra columns, a byte order mark, mixed line ends and a blank line'

save "examinee AS \"Prüfling\", item, score, replace(rt::text, '.', ',') AS rt, choice" "DELIMITER ';', ENCODING 'WIN1252'" >"$scratch/german.csv"
is "$(flags CSV="$scratch/german.csv" DELIMITER=';' ENCODING=WIN1252 \
  EXAM_OPTIONS="examinee => 'Prüfling', decimal_mark => ','")" "$expected" 'separator, encoding and column names'
contains "$(demo CSV="$scratch/german.csv")" 'ENCODING=WIN1252' 'without them, the error says what to pass'

save 'examinee, item, score, rt, choice' "DELIMITER E'\\t', QUOTE '''', FORCE_QUOTE *" >"$scratch/tabs.txt"
is "$(flags CSV="$scratch/tabs.txt" DELIMITER='\t' COPY_OPTIONS="QUOTE ''''")" "$expected" 'tabs, and another copy option'

odd="$scratch/-it's a \"\$HOME\" \`file\`; #1 \\ %s.csv"
cp "$scratch/plain.csv" "$odd"
is "$(flags CSV="$odd")" "$expected" 'an odd file name'
is "$(MAKEFLAGS='' make -s --eval 'name: ; @printenv CSV' name CSV="$odd")" "$odd" 'which make passes on as typed'
contains "$(demo CSV="$scratch/none.csv")" 'Cannot read' 'a missing file'

finish
