#!/usr/bin/env bash
# manual.sh BUILD_FOLDER
# Installs fewest elsewhere. Against that copy it runs each `sh` and `console` block of the manual and each example in
# the help, and builds and runs each `cpp` block. Each must print the lines that the manual shows for it.
set -euo pipefail
source=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$1" --prefix "$work/installed" >/dev/null
cd "$work"
cp -r installed/share/doc/fewest/examples .
export PATH=$work/installed/bin:$PATH FEWEST_CACHE=$work/cache

# The blocks are numbered in order, because one may use the files of those before it.
awk '/^```(sh|console|cpp)$/ {
       kind = substr($0, 4); name = sprintf("block%03d", ++count); file = name (kind == "cpp" ? ".cpp" : ".sh"); next
     }
     /^```/ { file = "" }
     !file { next }
     kind == "console" && !sub(/^\$ /, "") { print >(name ".shown"); next }
     { print >file }
     kind == "cpp" && /std::cout/ && sub(/.*; +\/\/ /, "") { print >(name ".shown") }' \
  "$source/README.md" "$source"/docs/*.md "$source"/docs/*/*.md

for command in $(fewest --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p'); do
  fewest "$command" --help | grep '^  fewest ' >"block-$command.sh"
  zgrep -q "^.SS $command" installed/share/man/man1/fewest.1.gz
  for flag in $(fewest "$command" --help | grep -o -- '--[a-z][a-z-]*'); do
    grep -q -- "\`${flag}[\` ]" "$source/docs/cli.md" || { echo "docs/cli.md lacks $flag" && exit 1; }
  done
done

# run_example BLOCK COMMAND...
run_example() {
  local shown=${1%.*}.shown
  "${@:2}" >log 2>&1 </dev/null || { cat "$1" log && exit 1; }
  sed -i 's/ *$//' log
  if [[ -f $shown ]] && grep -vxFf log "$shown"; then echo "This did not print those lines:" && cat "$1" log && exit 1; fi
}
for block in block*.sh; do run_example "$block" bash -eo pipefail "$block"; done

cat >CMakeLists.txt <<'TEXT'
cmake_minimum_required(VERSION 3.25)
project(manual CXX)
find_package(fewest REQUIRED)
file(GLOB blocks block*.cpp)
foreach(block IN LISTS blocks)
  get_filename_component(name ${block} NAME_WE)
  add_executable(${name} ${block})
  target_link_libraries(${name} PRIVATE fewest::fewest)
endforeach()
TEXT
cmake -S . -B build -G Ninja -DCMAKE_PREFIX_PATH="$work/installed" >/dev/null
cmake --build build
for block in block*.cpp; do run_example "$block" "build/${block%.cpp}"; done

# The project that docs/install.md shows. Routing on an array needs no library for pictures, YAML or encodings.
mkdir lean
sed -n '/^cmake_minimum_required/,/^target_link_libraries/p' "$source/docs/install.md" >lean/CMakeLists.txt
cat >lean/main.cpp <<'TEXT'
#include <fewest/grid.hpp>
int main() {
  const bool walls[] = {false, true, false, false};
  const auto map = fewest::grid::Map::from_walls(fewest::grid::ArrayView(walls, 2, 2));
  return fewest::grid::Router(map).route({0, 0}, {1, 1}).cost == 2 ? 0 : 1;
}
TEXT
cmake -S lean -B lean/build -G Ninja -DCMAKE_PREFIX_PATH="$work/installed" --no-warn-unused-cli \
  -DCMAKE_DISABLE_FIND_PACKAGE_{PNG,JPEG,GIF,WebP,TIFF,ZLIB,yaml-cpp,Iconv}=ON >/dev/null
cmake --build lean/build
lean/build/app
if nm --demangle --undefined-only lean/build/app | grep -E 'png_|jpeg_|Gif|WebP|TIFF|YAML|iconv'; then exit 1; fi

# shellcheck source=packaging/completion.bash
source installed/share/bash-completion/completions/fewest
completes() {
  COMP_WORDS=("${@:2}")
  COMP_CWORD=$(($# - 2))
  _fewest fewest
  [[ ${COMPREPLY[*]} == "$1" ]]
}
completes census fewest ce
completes --metric fewest puzzle --me
completes 'strict squeeze' fewest maze --diagonals s
