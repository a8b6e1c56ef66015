#!/usr/bin/env bash
# Tries the two promises of docs/architecture.md against a release, built from its commit.
#
#   scripts/promises.sh [COMMIT]     by default, the release of format version 1
#
# The release's plans, scripts, unfinished builds and Go program must work with
# today's code, and each must read the tables that the other builds.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD commit=${1:-d6bf8b9573954fc73d53fcb7fc27efd2a22436cc}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset TABLEBASE_DIR
git archive --prefix=source/ "$commit" | tar -x -C "$work"
go build -o "$work/new/" ./cmd/tablegen ./cmd/query
cd "$work/source"
go build -o "$work/old/" ./cmd/tablegen ./cmd/query
old=$work/old new=$work/new

fail() {
	echo "promises.sh: $*" >&2
	exit 1
}

field() { sed -n "s/.*\"$1\":\"\?\([^\",}]*\).*/\1/p"; }

# same_bytes FOLDER FOLDER requires that the second has each table of the first, unchanged.
same_bytes() {
	for table in "$1"/*.tb; do
		cmp "$table" "$2/${table##*/}" || fail "${table##*/} is built otherwise than by the release"
	done
}

plans_and_scripts() {
	for side in old new; do
		"$work/$side/tablegen" batch cmd/tablegen/starter.toml --dir "$work/$side/data"
		"$work/$side/tablegen" batch data/overnight.toml --dir "$work/$side/night" --dry-run
		for script in data/rules/*.star; do
			"$work/$side/tablegen" build script --file "$script" --dir "$work/$side/data"
		done
	done >"$work/log" 2>&1 || fail "a plan or a script of the release failed: $(tail "$work/log")"
	same_bytes "$old/data" "$new/data"
	echo "ok: the release's plans and scripts give the same files"
}

# New fields may come anywhere, so every line of the old JSON must be in the new, in order.
answers() {
	local table ask
	for table in "$old"/data/*.tb tablebase/testdata/golden/v1/*.tb; do
		for ask in "" info; do
			for side in old new; do
				"$work/$side/query" $ask "$table" --json | tr ',{}[]' '\n' | grep . >"$work/$side.json"
			done
			if diff --minimal "$work/old.json" "$work/new.json" | grep '^<'; then fail "query $ask $table lost the above"; fi
		done
	done
	"$new/tablegen" verify --deep "$old/data" >/dev/null || fail "the release's tables do not pass today's proof"
	echo "ok: the release's tables give the same answers"
}

# resumed ARGS... stops a build of the release once it has kept some work, and has today's code finish it.
resumed() {
	local table=$work/resumed.tb want pid
	want=$("$old/tablegen" build "$@" -o "$work/whole.tb" --force --json 2>/dev/null | field digest)
	"$old/tablegen" build "$@" -o "$table" --workers 1 --checkpoint-every 20ms >/dev/null 2>&1 &
	pid=$!
	while kill -0 $pid 2>/dev/null && [ "$(wc -c 2>/dev/null <"$table.partial" || echo 0)" -lt 200000 ]; do sleep 0.01; done
	kill -KILL $pid || fail "$*: ended before it could be stopped"
	wait $pid 2>/dev/null || true
	"$new/tablegen" build "$@" -o "$table" --json >"$work/report" 2>/dev/null
	[ -n "$want" ] && [ "$(field digest <"$work/report")" = "$want" ] || fail "$*: another digest after resuming"
	[ "$(field resumed_positions <"$work/report")" -gt 0 ] || fail "$*: the release's work was not used"
	rm "$table"
	echo "ok: went on from the release's build of $*"
}

program() (
	cp -R .ci/consumer "$work/consumer"
	cp "$root/go.sum" "$work/consumer"
	cd "$work/consumer"
	go mod init example.org/consumer 2>/dev/null
	go mod edit -require=github.com/mexbase/mexbase@v0.0.0 -replace=github.com/mexbase/mexbase="$root"
	go run -mod=mod . >"$work/log" 2>&1 || fail "the release's Go program failed: $(cat "$work/log")"
	echo "ok: the release's Go program runs"
)

newer_tables() {
	local table status
	for table in "$root"/tablebase/testdata/golden/v2/*.tb; do
		status=0
		"$old/query" info "$table" >"$work/log" 2>&1 || status=$?
		[ $status = 4 ] && grep -q newer "$work/log" || fail "the release does not call $table newer: $(cat "$work/log")"
	done
	echo "ok: the release calls format version 2 newer"
}

plans_and_scripts
answers
resumed chomp --rows 11 --cols 12 --solver general
resumed connect4 --rows 4 --cols 5
resumed script --file data/rules/silver-dollar.star --param coins=7 --param squares=20
program
newer_tables
