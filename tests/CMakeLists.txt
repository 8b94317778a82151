find_package(GTest REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(Threads REQUIRED)
include(GoogleTest)

# test_program(NAME FOLDER LIBRARY...) makes the tests in a folder, which is also their label.
function(test_program name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  fewest_settings(${name})
  target_include_directories(${name} PRIVATE .)
  target_compile_options(${name} PRIVATE -O1)  # Quicker to build; the code under test is optimised as usual.
  target_compile_definitions(${name} PRIVATE
    FEWEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}" FEWEST_BINARY_DIR="${PROJECT_BINARY_DIR}" FEWEST_SANITIZED=$<CONFIG:Sanitize>)
  target_link_libraries(${name} PRIVATE ${ARGN} GTest::gtest_main fmt::fmt hwy::hwy Threads::Threads)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${folder} TIMEOUT 300)
endfunction()

# Each links only the part that it tests, which shows that the part stands alone.
test_program(search_tests search fewest::platform)
test_program(platform_tests platform fewest::platform)
test_program(grid_tests grid fewest::grid)
test_program(tiles_tests tiles fewest::tiles)
test_program(thread_tests threads fewest::grid fewest::tiles)
test_program(text_tests text fewest::text)
fewest_cold(search_tests)
fewest_cold(platform_tests)
fewest_cold(text_tests)
if(NOT FEWEST_IO)
  return()
endif()

test_program(io_tests io fewest::io)
fewest_cold(io_tests)
target_compile_definitions(io_tests PRIVATE $<TARGET_PROPERTY:fewest_io,COMPILE_DEFINITIONS>)  # Which formats it has.
if(TARGET fewest_draw)
  test_program(draw_tests draw fewest::draw)
  fewest_cold(draw_tests)
endif()
if(NOT FEWEST_PROGRAM)
  return()
endif()

find_package(nlohmann_json REQUIRED)
test_program(command_tests cli fewest::fewest nlohmann_json::nlohmann_json)
fewest_cold(command_tests)
add_dependencies(command_tests fewest_program)

if(TARGET fewest_mpi)
  test_program(cluster_tests cluster fewest::fewest nlohmann_json::nlohmann_json)
  add_dependencies(cluster_tests fewest_program fewest_mpi)
endif()

if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME release.manual COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/release/manual.sh ${PROJECT_BINARY_DIR})
  add_test(NAME release.without_drawing COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/release/without_drawing.sh)
  add_test(NAME release.subproject COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/release/subproject.sh)
endif()
