#!/usr/bin/env bash
# Reproduces the published periods and largest Grundy values of heap games, listed
# with their sources in games/heap/testdata, through the two commands.
#
#   scripts/periods.sh [GAME...]      all by default; a GAME is a code such as 0.16, or grundy
#
# It prints a line for each figure, and exits 1 if any differs.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/" ./cmd/tablegen ./cmd/query

# A solved game stops at its period, well short of this.
solved=100000000
wanted=" $* "
checked=0 wrong=0

rows() { grep -v '^#' "games/heap/testdata/$1.tsv"; }

# check GAME MAX WHAT PATTERN WANT builds a table unless it is there, and compares
# WANT with the two numbers that PATTERN captures from its info.
check() {
	[ "$wanted" = "  " ] || [[ $wanted == *" $1 "* ]] || return 0
	local table=$work/$1-$2.tb game=(octal --code "$1") got verdict=ok
	[ "$1" = grundy ] && game=(grundy)
	[ -e "$table" ] || "$work/tablegen" build "${game[@]}" --max "$2" -o "$table" --json >"$table.json" </dev/null
	got=$("$work/query" info "$table" --json | sed -n "s/.*$4.*/\1 \2/p")
	checked=$((checked + 1))
	if [ "$got" != "$5" ]; then
		verdict="WRONG, published as $5"
		wrong=$((wrong + 1))
	fi
	printf '%-7s %-18s %-16s %8.2f s  %s\n' "$1" "$3" "${got:-none}" \
		"$(sed -n 's/.*"seconds":\([0-9.e-]*\).*/\1/p' "$table.json")" "$verdict"
}

export LC_ALL=C
while read -r game period preperiod; do
	check "$game" $solved "period, preperiod" '"period":\([0-9]*\),"preperiod":\([0-9]*\)' "$period $preperiod"
done < <(rows octal_periods)

while read -r game extent heap value; do
	max=$solved
	[ "$extent" = solved ] || max=$((1 << ${extent#2^}))
	check "$game" "$max" "largest, its heap" '"largest":{"grundy":\([0-9]*\),"position":"\([0-9]*\)"' "$value $heap"
done < <(rows octal_largest)

if [ $checked -eq 0 ]; then
	echo "periods.sh: no published figure for $*; see games/heap/testdata/octal_*.tsv" >&2
	exit 2
fi
echo "$((checked - wrong)) of $checked figures agree"
[ $wrong -eq 0 ]
