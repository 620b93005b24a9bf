#!/usr/bin/env bash
# Fails if a pull request makes a JVM workload do more work.
#
# Usage: check.sh BASE HEAD COMMAND...
#   BASE, HEAD  folders that hold the base branch and the pull request, both built
#   COMMAND     runs the workload from inside either folder
#
# MAX_WORK_GROWTH is the limit in percent (default 5). The profiles and comment.md go to PGO_CHECK_DIR (default
# pgo-check). The exit status is 0 for a pass, 1 for more work, and 2 if the check could not be made.
set -euo pipefail

if [[ $# -lt 3 || ! -d $1 || ! -d $2 ]]; then
  echo "Usage: check.sh BASE HEAD COMMAND..., where BASE and HEAD are folders" >&2
  exit 2
fi
base=$1 head=$2
shift 2

out=${PGO_CHECK_DIR:-pgo-check}
mkdir -p -- "$out"
out=$(CDPATH='' cd -- "$out" && pwd)
# Nothing from an earlier push may stand in for this one.
rm -f -- "$out/base.prof" "$out/head.prof" "$out/comment.md"

(CDPATH='' cd -- "$base" && pgo collect --jdk -o "$out/base.prof" -- "$@") || exit 2
(CDPATH='' cd -- "$head" && pgo collect --jdk -o "$out/head.prof" -- "$@") || exit 2
pgo diff "$out/base.prof" "$out/head.prof" --max-work-growth "${MAX_WORK_GROWTH:-5}" --sources "$head" -o "$out/comment.md"
