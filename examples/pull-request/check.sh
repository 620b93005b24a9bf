#!/usr/bin/env bash
# Fails if a pull request makes a test, or a JVM workload as a whole, do more work.
#
# Usage: check.sh [--tests] BASE HEAD COMMAND...
#   --tests     COMMAND runs JUnit tests or JMH benchmarks, and each is judged by itself
#   BASE, HEAD  folders that hold the base branch and the pull request
#   COMMAND     runs from inside either folder
#
# MAX_WORK_GROWTH is the limit in percent (default 5). The profiles and comment.md go to PGO_CHECK_DIR (default
# pgo-check). The exit status is 0 for a pass, 1 for more work, and 2 if the check could not be made.
set -euo pipefail

mode=--jdk
if [[ ${1:-} == --tests ]]; then
  mode=$1
  shift
fi
if [[ $# -lt 3 || ! -d $1 || ! -d $2 ]]; then
  echo "Usage: check.sh [--tests] BASE HEAD COMMAND..., where BASE and HEAD are folders" >&2
  exit 2
fi
base=$1 head=$2
shift 2
command=("$@")

out=${PGO_CHECK_DIR:-pgo-check}
mkdir -p -- "$out"
out=$(CDPATH='' cd -- "$out" && pwd)
# Nothing from an earlier push may stand in for this one.
rm -f -- "$out"/{base.prof,base-runs/*.prof,head.prof,comment.md}

# A failed test makes the command fail, but pgo diff can tell that from a crash.
collect() {
  (CDPATH='' cd -- "$1" && pgo collect "$mode" "${@:2}" -- "${command[@]}") || [[ $mode == --tests ]] || exit 2
}

if [[ $mode == --tests ]]; then
  # The second run shows which tests vary by themselves.
  before=$out/base-runs
  collect "$base" -o "$before" --repeat 2
else
  before=$out/base.prof
  collect "$base" -o "$before"
fi
collect "$head" -o "$out/head.prof"
pgo diff "$before" "$out/head.prof" --max-work-growth "${MAX_WORK_GROWTH:-5}" --sources "$head" -o "$out/comment.md"
