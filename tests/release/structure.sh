#!/usr/bin/env bash
# Holds the sources to the layers of docs/architecture.md, and checks that each public header compiles alone.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
status=0

# forbid REASON PATTERN PATH...
forbid() {
  local found=0
  grep -rnE --include='*.[ch]pp' "$2" "${@:3}" || found=$?
  case $found in
    0) echo "^ $1" >&2 && status=1 ;;
    1) ;;
    *) status=1 ;; # A path is missing, so the rule guards nothing.
  esac
}

# headers_of NAME...: a pattern for an include of these parts' private or public headers.
headers_of() {
  local IFS='|'
  echo "^ *# *include *(\"|<fewest/|<)($*)[/.]"
}

check_layers() {
  local downward='Includes must point downward.'
  forbid 'A public header includes only other public headers and the standard library.' \
    '^ *# *include *("|<[^f][^>]*[./]|<fmt/)' include
  forbid 'Includes are spelled from src/ or apps/.' '^ *# *include *["<].*\.\./' src apps bindings include
  forbid "$downward" "$(headers_of grid tiles io draw)" include/fewest/search* include/fewest/detail
  forbid "$downward" "$(headers_of text grid tiles io draw cli)" src/platform src/support
  forbid "$downward" "$(headers_of grid tiles io draw cli)" src/text
  forbid "$downward" "$(headers_of text tiles io draw cli)" src/grid
  forbid "$downward" "$(headers_of grid io draw cli)" src/tiles
  forbid 'grid and tiles do not know each other.' "$(headers_of tiles)" include/fewest/grid*
  forbid 'grid and tiles do not know each other.' "$(headers_of grid)" include/fewest/tiles*
  forbid 'Readers are in fewest::io.' '^ *# *include *<fewest/(grid|tiles)(/read)?\.hpp>' src/grid
  forbid "$downward" "$(headers_of draw cli)" src/io
  forbid "$downward" "$(headers_of cli)" src/draw

  local support
  support=$(find src/support -name '*.hpp' -printf '%f\n' | grep -vE '^(choices|relay|words)\.hpp$' | paste -sd '|')
  forbid 'A front end includes no private header of the library.' \
    '^ *# *include *(["<](text|grid|tiles|io|draw)/|["<]fewest/detail/|["<]support/('"$support))" apps bindings
  forbid 'The command line uses only public names.' '\bdetail::' apps/cli
  forbid 'Only fewest-mpi knows MPI.' '<mpi\.h>' src include apps/cli bindings

  local portable=(--exclude-dir=platform src apps bindings)
  forbid 'Only src/platform knows the operating system.' \
    '^ *# *include *<(sys/.*|unistd|fcntl|poll|sched|malloc|termios|windows|signal|csignal)(\.h)?>' "${portable[@]}" include
  forbid 'Compiler extensions go behind src/platform/compiler.hpp.' \
    '__builtin_|__int128|__attribute__|\[\[gnu::|# *pragma +GCC' "${portable[@]}"
  forbid 'The library names no flag: put the option in a Remedy.' '"[^"]*(^|[ ("])--[a-z]' \
    --exclude-dir=platform src include
}

check_layers

# The rule for front ends must be able to fail.
probe=$(mktemp -d)
trap 'rm -rf "$probe"' EXIT
cp -r apps bindings include src "$probe"
echo '#include "grid/map_data.hpp"' >>"$probe/apps/cli/main.cpp"
if (cd "$probe" && status=0 && check_layers >/dev/null 2>&1 && ((status == 0))); then
  echo "A private include in a front end went unnoticed." >&2
  status=1
fi

find include -name '*.hpp' -printf '%P\n' |
  xargs -P "$(nproc)" -I HEADER c++ -std=c++20 -Iinclude -fsyntax-only -include HEADER -x c++ /dev/null || status=1
exit "$status"
