# shellcheck shell=bash
# What the benchmarks share. Times are in seconds.

# Runs psql quietly, with the given arguments or on standard input.
sql() {
  psql -XqAt -v ON_ERROR_STOP=1 "$@"
}

# time_sql STATEMENT [RUNS] [SETUP]: the shortest of several runs in one session. SETUP runs, untimed,
# before each.
time_sql() {
  local run
  for ((run = 0; run < ${2:-5}; run++)); do
    printf '%s;\n\\timing on\n%s;\n\\timing off\n' "${3:-}" "$1"
  done | LC_ALL=C sql -o /dev/null |
    awk '/^Time:/ && (!runs++ || $2 < best) { best = $2 } END { if (!runs) exit 1; print best / 1000 }'
}

# calculate EXPRESSION
calculate() {
  awk "BEGIN { print $1 }"
}

table_header() {
  echo '| Work | Ours | Peer | Peer ÷ ours | Target |'
  echo '|---|---|---|---|---|'
}

# table_row WORK OUR_SECONDS PEER_NAME PEER_SECONDS TARGET
table_row() {
  awk -v work="$1" -v ours="$2" -v name="$3" -v peer="$4" -v target="$5" '
    function duration(s) {
      return s < 1e-3 ? sprintf("%.3g µs", s * 1e6) : s < 1 ? sprintf("%.3g ms", s * 1e3) : sprintf("%.3g s", s)
    }
    BEGIN { printf "| %s | %s | %s: %s | %.3g× | %s |\n", work, duration(ours), name, duration(peer), peer / ours, target }'
}
