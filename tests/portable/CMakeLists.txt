# Builds and tests search, grid and tiles with another toolchain: see `./dev portable`.
#
# Debian has its libraries only for its own toolchain. So GoogleTest is built from its source.
cmake_minimum_required(VERSION 3.25)
project(portable CXX)

include(../../cmake/header_only.cmake)

set(BUILD_GMOCK OFF CACHE BOOL "")
add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL SYSTEM)
target_compile_options(gtest PRIVATE -O0)
file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/gtest-config.cmake "")  # It is found already.

set(FEWEST_IO OFF CACHE BOOL "")
set(FEWEST_TESTS ON CACHE BOOL "")
set(FEWEST_WERROR ON CACHE BOOL "")
enable_testing()
add_subdirectory(../.. fewest)
