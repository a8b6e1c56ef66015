#!/usr/bin/env bash
# Shows that damage never gives a wrong answer, a crash or a hang. It takes over half an hour.
#
#   scripts/damage.sh [RUNS|short]     the short form takes a sample of each part
#
# 1. Through the Go API: every byte of a small table of each index kind is changed, and every cut is made.
# 2. Through the commands: every byte of such tables that is not padding is changed.
# 3. The decoders, and the readers of FEN, PDN, Conway's notation, graph files, plans and ranges, are fuzzed,
#    each on RUNS inputs (default 300000), with their memory capped.
set -euo pipefail
cd "$(dirname "$0")/.."

runs=${1:-300000} long=1 stride=1
[ "$runs" != short ] || runs=2000 long='' stride=41

MEXBASE_LONG=$long go test -count=1 -timeout 60m -v -run TestNoChangedByteOrCut ./tablebase | grep -v '^=== '

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/" ./cmd/...
table=$work/victim.tb inputs=tablebase/testdata/golden/v2/inputs
commands=("query $table --json" "query list $table" "tablegen verify --deep $table")

# run prints a command's exit status, and its output if it succeeded.
run() {
  local status=0 output
  # shellcheck disable=SC2086 # the words are the command's arguments
  output=$(timeout 20 "$work"/$1 2>/dev/null) || status=$?
  if [ $status = 0 ]; then echo "0 $output"; else echo $status; fi
}

put() { printf %b "\\0$(printf %o "$2")" | dd of="$table" bs=1 seek="$1" conv=notrunc 2>/dev/null; }

for game in "chomp --rows 3 --cols 4" "divisors --n 12" "explicit --file data/graphs/coins.csv" "go --rows 1 --cols 3" \
  "explicit --file $inputs/loops.csv --cycles draw" \
  "domineering --rows 2 --cols 3 --values canonical" "octal --code 0.75 --misere --max 30" \
  "script --file $inputs/drop.star" "script --file $inputs/pins.star" "script --file $inputs/toads.star --values canonical --start TT.FF" \
  "script --file $inputs/shuttle.star --cycles draw" "checkers --pieces 2"; do
  # shellcheck disable=SC2086 # likewise
  "$work/tablegen" build $game -o "$table" --force >/dev/null 2>&1
  sound=()
  for command in "${commands[@]}"; do sound+=("$(run "$command")"); done
  at=-1 changes=0
  for byte in $(od -An -v -tu1 "$table"); do
    at=$((at + 1))
    if [ "$byte" = 0 ] || [ "$byte" = 32 ] || [ $((at % stride)) != 0 ]; then continue; fi
    put $at $((byte ^ 1 << at % 8))
    for i in "${!commands[@]}"; do
      got=$(run "${commands[i]}")
      if [ "$got" != 4 ] && [ "$got" != "${sound[i]}" ]; then
        echo "$game, byte $at: ${commands[i]} gave $got" >&2
        exit 1
      fi
    done
    put $at "$byte"
    changes=$((changes + 1))
  done
  echo "$game: $changes changes, each with the right answer or exit 4"
done

for package in ./tablebase/internal/codec ./tablebase/internal/store ./tablebase/internal/engine/record ./tablebase/internal/forms ./tablebase/internal/monoid \
  ./games/chess ./games/checkers ./games/conway ./games/internal/edgefile ./cmd/internal/plan; do
  for target in $(go test -list '^Fuzz' "$package" | grep '^Fuzz'); do
    echo "$package $target"
    go test -run '^$' -fuzz "^$target\$" -fuzztime "${runs}x" -fuzzminimizetime 100x -exec 'prlimit --data=1073741824' "$package"
  done
done
