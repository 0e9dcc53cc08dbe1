#!/usr/bin/env bash
# The reports in a browser and in print, with ids full of markup, and after a dump and restore.
source test/scenario.sh
export PGCLIENTENCODING=UTF8

markup=$'</title></svg><u title="it\'s">&amp; {{run.version}} é</u><script>'
as_text=$'&lt;/title&gt;&lt;/svg&gt;&lt;u title="it\'s"&gt;&amp;amp; {{run.version}} é&lt;/u&gt;&lt;script&gt;'
sql -v markup="$markup" >/dev/null <<'SQL'
CREATE TABLE responses AS
SELECT :'markup' || examinee AS examinee, :'markup' AS attempt, :'markup' || item AS item, score, rt, taken_at,
    :'markup' || centre AS "<u>centre"
FROM forensics.simulate_exam(examinees => 600, items => 40, seed => 1,
    leaks => ARRAY[forensics.simulated_leak(items => 12, share => 0.6, speed_gain => 1.25, centre => 3)]);
SELECT forensics.register_exam(:'markup', 'responses', attempt => 'attempt', taken_at => 'taken_at',
    groups => '{<u>centre}', known_items => ARRAY[:'markup' || 1]);
SELECT forensics.analyze_exam(:'markup');
SQL

declare -A call=(
  [exam]='SELECT forensics.exam_report(exam) FROM forensics.exams'
  [sitting]='SELECT forensics.sitting_report(exam, examinee) FROM forensics.flagged_examinees ORDER BY evidence DESC LIMIT 1'
)
declare -A heading=([exam]='What could not be assessed' [sitting]='What speaks in their favour')

# Chromium's sandbox refuses to start as root.
browser=("${CHROMIUM:-chromium}" --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
  --disable-component-update --disable-sync "--user-data-dir=$scratch/profile" --no-pdf-header-footer)
if ((EUID == 0)); then browser+=(--no-sandbox); fi

for kind in exam sitting; do
  page=$scratch/$kind
  sql -c "${call[$kind]}" >"$page.html"
  "${browser[@]}" --dump-dom "--print-to-pdf=$page.pdf" "file://$page.html" >"$page.dom" 2>"$page.log" || cat "$page.log" >&2
  contains "$(grep '<h1' "$page.dom")" "$as_text" "$kind: the browser takes an id as text"
  is "$(grep -cE '<u[ >]|<script' "$page.dom")" 0 "$kind: and none becomes an element"
  is "$(grep -c '<circle' "$page.dom" | awk '{ print ($1 > 0) }')" 1 "$kind: the chart is there"
  is "$(grep -c CONSOLE "$page.log")" 0 "$kind: the browser refuses nothing in it"
  printed=$(pdftotext "$page.pdf" -)
  contains "$printed" "${heading[$kind]}" "$kind: it prints"
  contains "$printed" 'False discovery rate' "$kind: to the end"
done

sql -c 'DROP TABLE responses'
copy=${PGDATABASE}_restored
createdb "$copy"
pg_dump | sql -d "$copy" >/dev/null
for kind in exam sitting; do
  is "$(sql -d "$copy" -c "${call[$kind]}" | cksum)" "$(cksum <"$scratch/$kind.html")" "$kind: the same after a restore"
done
dropdb "$copy"
finish
