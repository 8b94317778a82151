find_package(absl REQUIRED)
find_package(Boost REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(tcod REQUIRED IMPORTED_TARGET libtcod)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fewest_bench EXCLUDE_FROM_ALL ${sources})
fewest_settings(fewest_bench)
target_link_libraries(fewest_bench PRIVATE fewest::fewest fmt::fmt absl::flat_hash_set Boost::headers PkgConfig::tcod)
target_compile_definitions(fewest_bench PRIVATE FEWEST_BINARY_DIR="${PROJECT_BINARY_DIR}")

add_subdirectory(release)
target_link_libraries(fewest_bench PRIVATE fewest_bench_release)
