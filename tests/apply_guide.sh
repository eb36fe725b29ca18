#!/usr/bin/env bash
# apply_guide.sh SOURCE BUILD COMPILER...: makes ./sheer, with the patch of docs/extending.md.
# Only what that can change is compiled. Those objects go ahead of the libraries with the old ones.
set -euo pipefail
source=$1 build=$2 here=$PWD
shift 2

cp -r "$source"/{grammar,frontend,codegen,inspect} .
# shellcheck disable=SC2016
sed -n '/^`..diff/,/^`/{/^`/!p}' "$source/docs/extending.md" >guide.patch
git apply guide.patch
(cd grammar && antlr4 -Dlanguage=Cpp -no-listener -package grammar Sheer.g4)

{
  ls grammar/*.cpp frontend/syntax/*.cpp
  sed -n 's|^+++ b/\(.*\.cpp\)|\1|p' guide.patch
} | sort -u | xargs -P "$(nproc)" -I{} "$@" -I. -Igrammar -fno-char8_t -w -c {} -o {}.o

objects=$(find "$here" -name '*.cpp.o' -printf '%p ')
cd "$build"
link=$(ninja -t commands -s sheer | sed 's/-Xlinker --dependency-file=[^ ]*//')
eval "${link/-o sheer /-o $here/sheer $objects}"
