# shellcheck shell=bash
# What the scenarios share. Each sources this, makes its checks, and ends with finish.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
checks=0

sql() {
  psql -XqAt -v ON_ERROR_STOP=1 "$@"
}

# is GOT EXPECTED DESCRIPTION
is() {
  if [[ $1 == "$2" ]]; then
    echo "ok $((++checks)) - $3"
  else
    echo "not ok $((++checks)) - $3"
    printf '%s\n' "got: $1" "expected: $2" | sed 's/^/# /' >&2
  fi
}

# contains TEXT PART DESCRIPTION
contains() {
  if [[ $1 == *"$2"* ]]; then is "$2" "$2" "$3"; else is "$1" "... $2 ..." "$3"; fi
}

# wait_until CONDITION: polls a SQL condition, and gives up after a minute.
wait_until() {
  local deadline=$((SECONDS + 60))
  until [[ $(sql -c "SELECT $1") == t ]]; do
    ((SECONDS < deadline)) || {
      echo "Bail out! Never true: $1"
      exit 1
    }
    sleep 0.02
  done
}

finish() {
  echo "1..$checks"
}
