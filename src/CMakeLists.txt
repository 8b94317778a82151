# Inside another project, a missing package only leaves out fewest::fewest.
set(urgency QUIET)
if(PROJECT_IS_TOP_LEVEL)
  set(urgency REQUIRED)
endif()
set(missing "")
foreach(package IN ITEMS Threads hwy fmt PNG JPEG GIF yaml-cpp)
  find_package(${package} ${urgency})
  if(NOT ${package}_FOUND)
    list(APPEND missing ${package})
  endif()
endforeach()
find_path(XXHASH_INCLUDE_DIR xxhash.h)
if(NOT XXHASH_INCLUDE_DIR)
  list(APPEND missing xxHash)
endif()
if(missing AND PROJECT_IS_TOP_LEVEL)
  message(FATAL_ERROR "fewest needs ${missing}")
elseif(missing)
  message(STATUS "fewest has only fewest::search here, because fewest::fewest needs: ${missing}")
  return()
endif()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS support/*.cpp grid/*.cpp tiles/*.cpp read/*.cpp)
add_library(fewest_library STATIC ${library_sources})
add_library(fewest::fewest ALIAS fewest_library)
set_target_properties(fewest_library PROPERTIES OUTPUT_NAME fewest EXPORT_NAME fewest POSITION_INDEPENDENT_CODE ON
  EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  set_target_properties(fewest_library PROPERTIES UNITY_BUILD OFF)  # Compiled in batches, routes are a tenth slower.
endif()
# These include themselves once for each instruction set.
set_source_files_properties(grid/tile_kernel.cpp tiles/order_kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
fewest_settings(fewest_library)
target_compile_options(fewest_library PRIVATE -fno-semantic-interposition)
target_include_directories(fewest_library SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(fewest_library PUBLIC fewest::search PRIVATE Threads::Threads hwy::hwy fmt::fmt
  PNG::PNG JPEG::JPEG GIF::GIF $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

if(NOT FEWEST_PROGRAM)
  return()
endif()

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
find_library(CGIF_LIBRARY cgif REQUIRED)
find_path(CGIF_INCLUDE_DIR cgif.h REQUIRED)

file(GLOB page_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/page.* ${PROJECT_SOURCE_DIR}/web/*.js)
set(embed_page ${PROJECT_SOURCE_DIR}/cmake/embed_page.cmake)
add_custom_command(OUTPUT page_template.cpp DEPENDS ${page_files} ${embed_page} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DWEB=${PROJECT_SOURCE_DIR}/web -DOUTPUT=page_template.cpp -P ${embed_page})
set_source_files_properties(page_template.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

# Everything above the library, apart from main(), so that tests can link it.
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS show/*.cpp cli/*.cpp)
list(FILTER command_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(fewest_commands STATIC ${command_sources} page_template.cpp)
fewest_settings(fewest_commands)
fewest_cold(fewest_commands)
set_source_files_properties(cli/arguments.cpp PROPERTIES
  COMPILE_DEFINITIONS FEWEST_VERSION="${PROJECT_VERSION}"
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)  # CLI11 is slow to optimise, and runs once.
target_include_directories(fewest_commands SYSTEM PRIVATE ${CGIF_INCLUDE_DIR})
target_link_libraries(fewest_commands PUBLIC fewest::fewest fmt::fmt
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json PNG::PNG ZLIB::ZLIB ${CGIF_LIBRARY})

add_executable(fewest_program cli/main.cpp)
set_target_properties(fewest_program PROPERTIES OUTPUT_NAME fewest RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
fewest_settings(fewest_program)
target_link_libraries(fewest_program PRIVATE fewest_commands)
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET fewest_program POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:fewest_program> -DVERSION=${PROJECT_VERSION} -DDOCS=${CMAKE_INSTALL_DOCDIR}
            -DOUTPUT=${PROJECT_BINARY_DIR}/fewest.1 -P ${PROJECT_SOURCE_DIR}/cmake/manual_page.cmake)
endif()

if(FEWEST_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  add_executable(fewest_mpi cluster/main.cpp cluster/mpi_team.cpp)
  set_target_properties(fewest_mpi PROPERTIES OUTPUT_NAME fewest-mpi RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  fewest_settings(fewest_mpi)
  target_link_libraries(fewest_mpi PRIVATE fewest_commands MPI::MPI_CXX)
endif()
