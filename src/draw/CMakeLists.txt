if(NOT FEWEST_PROGRAM)
  return()
endif()
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_library(CGIF_LIBRARY cgif REQUIRED)
find_path(CGIF_INCLUDE_DIR cgif.h REQUIRED)

file(GLOB page_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/page.* ${PROJECT_SOURCE_DIR}/web/*.js)
set(embed_page ${PROJECT_SOURCE_DIR}/cmake/embed_page.cmake)
add_custom_command(OUTPUT page_template.cpp DEPENDS ${page_files} ${embed_page} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DWEB=${PROJECT_SOURCE_DIR}/web -DOUTPUT=page_template.cpp -P ${embed_page})
set_source_files_properties(page_template.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
fewest_part(draw ${sources} page_template.cpp)
fewest_cold(fewest_draw)
fewest_uses_package(draw PNG ZLIB)
target_include_directories(fewest_draw SYSTEM PRIVATE ${CGIF_INCLUDE_DIR})
target_link_libraries(fewest_draw PUBLIC fewest::io
  PRIVATE fewest::platform fewest::text $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> PNG::PNG ZLIB::ZLIB ${CGIF_LIBRARY})
