#!/bin/sh
# Makes the fixtures of one GCC: make.sh COMPILER. "both" is the sum that GCC's own runtime makes of the two runs.
set -eu
cd "$(dirname "$0")"
version=$("$1" -dumpversion | cut -d. -f1)
"$1" -O2 -fprofile-generate -ftest-coverage -c sites.c
"$1" -fprofile-generate sites.o -o sites
mkdir -p "$version/first" "$version/second" "$version/both"
./sites 1000 8 32 && mv sites.gcda "$version/first"
./sites 3000 16 4 && cp sites.gcda "$version/second"
./sites 1000 8 32 && mv sites.gcda "$version/both"
mv sites.gcno "$version"
rm sites sites.o
