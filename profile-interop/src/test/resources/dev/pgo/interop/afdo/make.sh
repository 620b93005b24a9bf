#!/bin/sh
# Has llvm-profdata 22 write server.txt in each binary form.
set -e
cd "$(dirname "$0")"
form() { name=$1; shift; llvm-profdata-22 merge --sample server.txt -o "$name.afdo" "$@"; }
printf 'serve\nnever_ran\n' > symbols
form plain --binary
form extended --extbinary --prof-sym-list=symbols --gen-partial-profile
form packed --extbinary --prof-sym-list=symbols --compress-all-sections --use-md5 --split-layout
rm symbols
