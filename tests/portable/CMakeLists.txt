# Builds and tests search, grid and tiles with another toolchain: see `./dev portable`.
#
# Debian has its libraries only for its own toolchain. So GoogleTest is built from its source, and
# fmt, xxHash and Highway are used as headers, which gives Highway one instruction set.
cmake_minimum_required(VERSION 3.25)
project(portable CXX)

# The other headers in /usr/include are for another C library, so these three get a folder of their own.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(name IN ITEMS fmt hwy xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
set(XXHASH_INCLUDE_DIR ${headers} CACHE PATH "")

add_library(fmt::fmt INTERFACE IMPORTED)
target_include_directories(fmt::fmt INTERFACE ${headers})
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
add_library(hwy::hwy INTERFACE IMPORTED)
target_include_directories(hwy::hwy INTERFACE ${headers})
target_compile_definitions(hwy::hwy INTERFACE HWY_COMPILE_ONLY_STATIC)

set(BUILD_GMOCK OFF CACHE BOOL "")
add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL SYSTEM)
target_compile_options(gtest PRIVATE -O0)

# An empty package file makes find_package() content with the targets above.
foreach(package IN ITEMS fmt hwy gtest)
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake "")
endforeach()

set(FEWEST_IO OFF CACHE BOOL "")
set(FEWEST_TESTS ON CACHE BOOL "")
set(FEWEST_WERROR ON CACHE BOOL "")
enable_testing()
add_subdirectory(../.. fewest)
