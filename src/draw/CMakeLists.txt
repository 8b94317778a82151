# The program cannot do without fewest::draw. In any other build it is left out if something that it needs is missing.
set(missing "")
foreach(package IN ITEMS nlohmann_json PNG ZLIB)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    list(APPEND missing ${package})
  endif()
endforeach()
find_library(CGIF_LIBRARY cgif)
find_path(CGIF_INCLUDE_DIR cgif.h)
find_path(STB_INCLUDE_DIR stb_truetype.h PATH_SUFFIXES stb)
find_program(FEWEST_ESBUILD esbuild DOC "The bundler for the page's scripts")
find_file(FEWEST_FONT DejaVuSans.ttf NO_CMAKE_FIND_ROOT_PATH DOC "The TrueType font to embed, for text in pictures"
  PATHS /usr/share /usr/local/share ${CMAKE_PREFIX_PATH}
  PATH_SUFFIXES fonts/truetype/dejavu fonts/dejavu-sans-fonts fonts/dejavu fonts/truetype fonts/TTF fonts)
find_file(FEWEST_FONT_LICENSE NAMES copyright LICENSE NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
  DOC "That font's licence notice, which is installed with whatever embeds the font"
  PATHS /usr/share/doc/fonts-dejavu-core /usr/share/licenses/dejavu-sans-fonts /usr/share/licenses/ttf-dejavu)
foreach(setting IN ITEMS CGIF_LIBRARY CGIF_INCLUDE_DIR STB_INCLUDE_DIR FEWEST_ESBUILD FEWEST_FONT)
  if(NOT ${setting})
    list(APPEND missing ${setting})
  endif()
endforeach()
if(missing AND FEWEST_PROGRAM)
  fewest_lacks(${missing})
  return()
elseif(missing)
  message(STATUS "fewest::draw is left out, because these were not found: ${missing}")
  return()
endif()

set(scripts ${PROJECT_SOURCE_DIR}/cmake)
include(${scripts}/page.cmake)
fewest_page(page.html viewer/main.js)

# embed(NAME FILE) makes NAME.cpp, which defines that function of embedded.hpp.
function(embed name file)
  add_custom_command(OUTPUT ${name}.cpp DEPENDS ${file} ${scripts}/embed.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DNAME=${name} -DOUTPUT=${name}.cpp -P ${scripts}/embed.cmake)
  set_source_files_properties(${name}.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
embed(embedded_page ${CMAKE_CURRENT_BINARY_DIR}/page.html)
embed(embedded_font ${FEWEST_FONT})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
fewest_part(draw ${sources} embedded_page.cpp embedded_font.cpp)
fewest_cold(fewest_draw)
fewest_uses_package(draw PNG ZLIB)
target_include_directories(fewest_draw SYSTEM PRIVATE ${CGIF_INCLUDE_DIR} ${STB_INCLUDE_DIR})
target_link_libraries(fewest_draw PUBLIC fewest::io
  PRIVATE fewest::platform fewest::text $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> PNG::PNG ZLIB::ZLIB ${CGIF_LIBRARY})
