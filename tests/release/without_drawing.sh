#!/usr/bin/env bash
# Where something that fewest::draw needs is missing, another project still gets fewest::fewest, but the program is refused.
set -euo pipefail
source=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cat >CMakeLists.txt <<TEXT
cmake_minimum_required(VERSION 3.25)
project(user CXX)
add_subdirectory("$source" fewest)
if(NOT TARGET fewest::fewest OR TARGET fewest::draw)
  message(FATAL_ERROR "there should be fewest::fewest, and no fewest::draw")
endif()
TEXT
missing=(-DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON -D{CGIF_LIBRARY,STB_INCLUDE_DIR,FEWEST_ESBUILD,FEWEST_FONT}"=OFF")
cmake -S . -B user -G Ninja "${missing[@]}" >/dev/null
if cmake -S "$source" -B program -G Ninja -DFEWEST_ESBUILD=OFF >log 2>&1; then exit 1; fi
grep -q FEWEST_ESBUILD log
grep -q "apt-get install esbuild$" log
