#!/usr/bin/env bash
# Records a sample profile on a machine without hardware counters: sample.sh OUTPUT PROGRAM [ARGUMENT]...
# PROGRAM must be linked with -no-pie. The profile has lines and inlined calls, but no call targets.
set -euo pipefail
output="$1"
program="$(realpath "$2")"
work="$(mktemp -d)"
trap 'rm -r "$work"' EXIT

perf record --quiet --no-buildid-cache -e cpu-clock:u -F 50000 -o "$work/perf.data" -- "$program" "${@:3}"

# llvm-profgen takes a number of address ranges, each with its count, and then a number of branches.
perf script -i "$work/perf.data" -F ip --dsos "$program" | sort | uniq -c |
  awk '{ ranges = ranges $2 "-" $2 ":" $1 "\n" } END { print NR "\n" ranges 0 }' >"$work/ranges"
mkdir -p "$(dirname "$output")"
"$(command -v llvm-profgen-22 || echo llvm-profgen)" --binary="$program" --unsymbolized-profile="$work/ranges" \
  --use-offset=0 --populate-profile-symbol-list -o "$output"
