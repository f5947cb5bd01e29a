#!/bin/sh
# Compares packetstruct with the results recorded from the emulator's C++, or with
# another program: compare.sh [--live COMMAND] [--timeout DURATION].
# See docs/comparison.md.
set -eu

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM

# The tool finds the cases by the path of its source, and runs in the caller's
# folder so that a relative COMMAND works.
go build -C "$here" -trimpath=false -buildvcs=false -o "$scratch/compare" ./compare
"$scratch/compare" "$@"
