#!/bin/sh
# Makes one set of fixtures, in this folder: make.sh NAME CLANG LLVM_PROFDATA OPTION...
# NAME.profraw is a run, and NAME.profdata and NAME.proftext are what llvm-profdata makes of two such runs.
#
#   llvm14, llvm18, llvm22  -fprofile-generate, by that version. The rest are by version 22.
#   32-bit                  -fprofile-generate -m32 -mllvm -enable-vtable-value-profiling
#   vtables                 -fprofile-generate -mllvm -enable-vtable-value-profiling
#   front-end               -fprofile-instr-generate -fcoverage-mapping -fcoverage-mcdc
#   bytes                   -fprofile-generate -ftemporal-profile -mllvm -pgo-block-coverage
#   context                 -fcs-profile-generate -O2 -fprofile-use=llvm22.profdata
#
# These are made otherwise:
#   llvm23, front-end23     by clang 23, with the options of llvm22 and front-end; the .profdata by LLVM 23's InstrProfWriter
#   version4, 5 and 6       llvm14.proftext, merged by llvm-profdata 5, 8 and 11
#   six-runs                six runs of a position-independent program with one indirect call, into %m.profraw
set -eu
name=$1 clang=$2 profdata=$3
shift 3
work=$(mktemp -d)
# In a raw file of several profiles, llvm-profdata keeps the vtable names of the last one only.
case "$*" in *vtable*) keep=--keep-vtable-symbols link=-c ;; *) keep= link="-shared -Wl,--build-id" ;; esac
"$clang" -O1 -fno-rtti -fno-exceptions "$@" -DLIBRARY -fPIC $link shapes.cpp -o "$work/library"
"$clang" -O1 -fno-rtti -fno-exceptions "$@" -Wl,--build-id shapes.cpp "$work/library" -o "$work/shapes"
LLVM_PROFILE_FILE="$name.profraw" "$work/shapes"
"$profdata" merge $keep "$name.profraw" "$name.profraw" -o "$name.profdata"
"$profdata" merge $keep --text "$name.profraw" "$name.profraw" -o "$name.proftext"
rm -r "$work"
