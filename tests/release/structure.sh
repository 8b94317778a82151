#!/usr/bin/env bash
# Checks that includes point only downward, and that each public header compiles alone.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
status=0

# forbid PATTERN PATH...
forbid() {
  if grep -rnE "^#include $1" "${@:2}"; then
    echo "These includes break the layers of docs/architecture.md." >&2
    status=1
  fi
}

# above NAME...: the pattern for their private and public headers.
above() {
  local IFS='|'
  echo "(\"|<fewest/)($*)[/.]"
}

forbid '("|<[^f][^>]*[./]|<fmt/)' include
forbid "$(above grid tiles)" include/fewest/search* include/fewest/detail
forbid "$(above grid tiles read show cli cluster)" src/support
forbid "$(above tiles read show cli cluster)" src/grid include/fewest/grid*
forbid "$(above grid read show cli cluster)" src/tiles include/fewest/tiles*
forbid "$(above show cli cluster)" src/read
forbid "$(above read cli cluster)" src/show
forbid "$(above cluster)" src/cli
forbid '<mpi.h>' --exclude-dir=cluster src include

find include -name '*.hpp' -printf '%P\n' |
  xargs -P "$(nproc)" -I HEADER c++ -std=c++20 -Iinclude -fsyntax-only -include HEADER -x c++ /dev/null || status=1
exit "$status"
