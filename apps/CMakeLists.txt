find_package(CLI11 QUIET)
if(NOT CLI11_FOUND)
  fewest_lacks(CLI11)
endif()
fewest_require_packages()
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# The commands, apart from main(), so that both programs can link them.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(fewest_commands STATIC ${sources})
fewest_settings(fewest_commands)
fewest_cold(fewest_commands)
set_source_files_properties(cli/arguments/arguments.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)  # CLI11 is slow to optimise, and runs once.
target_include_directories(fewest_commands PUBLIC .)
target_link_libraries(fewest_commands PUBLIC fewest::fewest fmt::fmt PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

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
  file(GLOB sources CONFIGURE_DEPENDS mpi/*.cpp)
  add_executable(fewest_mpi ${sources})
  set_target_properties(fewest_mpi PROPERTIES OUTPUT_NAME fewest-mpi RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  fewest_settings(fewest_mpi)
  target_link_libraries(fewest_mpi PRIVATE fewest_commands MPI::MPI_CXX)
endif()
