cmake_minimum_required(VERSION 3.25)
project(fewest VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Provably shortest ways through mazes, maps and sliding puzzles")

option(FEWEST_DOMAINS "Build the grid and tiles library; without it there is only fewest::search" ON)
option(FEWEST_PROGRAM "Build the fewest command" ${PROJECT_IS_TOP_LEVEL})
option(FEWEST_TESTS "Build the tests and examples" OFF)
option(FEWEST_BENCHMARKS "Build the benchmarks" OFF)
option(FEWEST_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/settings.cmake)

add_library(fewest_search INTERFACE)
add_library(fewest::search ALIAS fewest_search)
set_target_properties(fewest_search PROPERTIES EXPORT_NAME search)
target_compile_features(fewest_search INTERFACE cxx_std_20)
target_include_directories(fewest_search INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

if(FEWEST_DOMAINS)
  add_subdirectory(src)
endif()
if(FEWEST_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()
if(FEWEST_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()
