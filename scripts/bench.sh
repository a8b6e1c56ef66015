#!/usr/bin/env bash
# Measures the figures of docs/performance.md, each beside its baseline in the same run.
#
#   scripts/bench.sh [SECTION...]
#
# With no section it runs all but canonical-large. A peer is timed when its command is given:
#
#   SIEVE     solves Chomp outcomes; it is passed ROWS COLS
#   IGS       finds the Grundy value of Chomp 12x12
#   OCTAL     computes Officers to 2^20, and then ends
#   GAMESMAN  solves Connect Four with 5 columns and 4 rows
#   SYZYGY    solves the chess endings of 3 and 4 pieces
#   SYZYGY5   builds one chess ending; it is passed KRBvKR
#   FIERZ     builds the checkers endings; it is passed the most pieces, 4 or 5
#   MISERE    finds a misère quotient; it is passed CODE HEAP
#   MORRIS    solves six men's morris with no flying
#
# Each is a shell command, run in an empty folder. RELEASE is a folder that holds the first release's
# tablegen and query, for the sections release, release-period and scripts. Tables go under $TMPDIR.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# With the tag that the archives have.
go build -tags urfave_cli_no_docs -o "$work/" ./cmd/tablegen ./cmd/query ./scripts/bench
[ $# -gt 0 ] || set -- release release-period peers chess chess5 checkers go scripts morris canonical quotient general \
  lookup process library serve sweep check export games periods large scale budget checkpoint cluster cluster-chess
# A process each, so that one section's heap is not charged to the next one's children.
for section; do
  "$work/bench" "$section"
done
