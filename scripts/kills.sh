#!/usr/bin/env bash
# The long test of resuming: builds of every engine, each killed 25 times at seeded moments, then builds
# on a small filesystem that fills up under them. Each must end with the digest of
# an undisturbed build.
#
#   scripts/kills.sh [kills|disk]     both by default; MEXBASE_SEED=N picks other moments
#
# The filesystem is a tmpfs in a mount namespace of its own, which needs Linux and
# either root or user namespaces.
set -euo pipefail
cd "$(dirname "$0")/.."

fail() {
	echo "kills.sh: $*" >&2
	exit 1
}

kills() { MEXBASE_LONG=1 go test -count=1 -timeout 2h -v -run '^TestKills$' ./cmd/tablegen; }

digest() { sed -n 's/.*"digest":"\([^"]*\)".*/\1/p'; }

# fill_under ARGS... starts a build, takes all the free space from under it, and then gives it back.
fill_under() {
	local build=("$work/tablegen" build "$@" --json --checkpoint-every 50ms) table=$work/disk/t.tb want pid code=0
	want=$("${build[@]}" -o "$work/fresh.tb" --force 2>/dev/null | digest)

	"${build[@]}" -o "$table" --workers 1 --memory 64MiB >/dev/null 2>"$work/errors" &
	pid=$!
	while kill -0 $pid 2>/dev/null && [ "$(stat -c %s "$table.partial" 2>/dev/null || echo 0)" -lt 65536 ]; do
		sleep 0.01
	done
	kill -STOP $pid || fail "$*: ended before the disk could fill: $(cat "$work/errors")"
	cat /dev/zero >"$work/disk/filler" 2>/dev/null || true
	kill -CONT $pid
	wait $pid || code=$?
	[ $code = 1 ] && grep -q 'disk is full' "$work/errors" || fail "$*: exit $code on a full disk: $(cat "$work/errors")"
	[ ! -e "$table" ] || fail "$*: a failed build left a table"

	rm "$work/disk/filler"
	"${build[@]}" -o "$table" >"$work/resumed" 2>"$work/errors" || fail "$*: did not go on: $(cat "$work/errors")"
	[ -n "$want" ] && [ "$(digest <"$work/resumed")" = "$want" ] || fail "$*: another digest after a full disk"
	[ "$(ls "$work/disk")" = t.tb ] || fail "$*: left $(ls "$work/disk")"
	echo "ok, with $(grep -o '"resumed_positions":[0-9]*' "$work/resumed"): $*"
	rm "$table"
}

# fill_cluster ARGS... runs each task of a cluster on a full disk first, and then with room.
fill_cluster() {
	local cluster=("$work/tablegen" cluster) folder=$work/disk/work want step task code
	want=$("$work/tablegen" build "$@" --json -o "$work/fresh.tb" --force 2>/dev/null | digest)
	"${cluster[@]}" plan "$@" --work "$folder" --shards 2 -o "$work/disk/t.tb" >/dev/null
	while read -r step task < <("${cluster[@]}" status "$folder" --next); do
		cat /dev/zero >"$work/disk/filler" 2>/dev/null || true
		code=0
		"${cluster[@]}" run "$folder" "$step" "$task" 2>"$work/errors" || code=$?
		[ $code = 1 ] && grep -q 'disk is full' "$work/errors" || fail "$*: $step.$task gave exit $code on a full disk: $(cat "$work/errors")"
		rm "$work/disk/filler"
		"${cluster[@]}" run "$folder" "$step" "$task" >/dev/null
	done
	[ -n "$want" ] && [ "$("${cluster[@]}" status "$folder" --json | digest)" = "$want" ] || fail "$*: another digest from a cluster"
	echo "ok, as a cluster: $*"
	rm -r "$folder" "$work/disk/t.tb"
}

on_small_disk() {
	mount -t tmpfs -o size=192m tmpfs "$work/disk"
	fill_cluster chess --material KRvK
	fill_cluster divisors --n 12
	fill_under chomp --rows 12 --cols 12 --solver general
	fill_under chomp --rows 15 --cols 15 --values outcome
	fill_under connect4 --rows 4 --cols 5
	fill_under script --file data/rules/silver-dollar.star --param coins=7 --param squares=20
	fill_under chess --material KRvKP
	fill_under domineering --rows 5 --cols 5 --values canonical
	fill_under script --file data/rules/six-mens-morris.star --param men=3
	fill_under script --file data/rules/toads-and-frogs-parts.star --values canonical --param strip=TTTT....FFFF

	# A job that cannot fit is refused, and the size that it names does fit.
	local advice
	advice=$("$work/tablegen" build chomp --rows 20 --cols 20 --dir "$work/disk" 2>&1) && fail "20x20 was not refused"
	advice=$(sed -n 's/.*fit is: tablegen //p' <<<"$advice")
	# shellcheck disable=SC2086
	"$work/tablegen" ${advice:?the refusal named no size} --dir "$work/disk" --json >/dev/null || fail "the advised size did not fit"
	echo "ok, as advised: $advice"
}

disk() {
	local namespace=(unshare --mount)
	[ "$(id -u)" = 0 ] || namespace+=(--map-root-user)
	work=$(mktemp -d)
	trap 'rm -rf "$work"' EXIT
	mkdir "$work/disk"
	"${namespace[@]}" mount -t tmpfs tmpfs "$work/disk" || fail "the full-disk test needs to mount a tmpfs, and may not here"
	go build -o "$work/tablegen" ./cmd/tablegen
	work=$work "${namespace[@]}" scripts/kills.sh on_small_disk
}

case ${1:-} in
'')
	kills
	disk
	;;
kills | disk | on_small_disk) "$1" ;;
*) fail "give kills, disk or nothing" ;;
esac
