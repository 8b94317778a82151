find_package(Threads REQUIRED)
find_package(hwy REQUIRED)
find_package(fmt REQUIRED)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(GIF REQUIRED)
find_package(yaml-cpp REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS support/*.cpp grid/*.cpp tiles/*.cpp read/*.cpp)
add_library(fewest_library STATIC ${library_sources})
add_library(fewest::fewest ALIAS fewest_library)
set_target_properties(fewest_library PROPERTIES OUTPUT_NAME fewest EXPORT_NAME fewest POSITION_INDEPENDENT_CODE ON)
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
set_source_files_properties(cli/arguments.cpp PROPERTIES
  COMPILE_DEFINITIONS FEWEST_VERSION="${PROJECT_VERSION}"
  COMPILE_OPTIONS -O1)  # CLI11 is slow to optimise, and runs once.
target_include_directories(fewest_commands SYSTEM PRIVATE ${CGIF_INCLUDE_DIR})
target_link_libraries(fewest_commands PUBLIC fewest::fewest fmt::fmt
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json PNG::PNG ZLIB::ZLIB ${CGIF_LIBRARY})

add_executable(fewest_program cli/main.cpp)
set_target_properties(fewest_program PROPERTIES OUTPUT_NAME fewest RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
fewest_settings(fewest_program)
target_link_libraries(fewest_program PRIVATE fewest_commands)
