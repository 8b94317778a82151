file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
set(definitions "")
set(packages "")
set(libraries "")

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake/modules)

# format_library(PACKAGE MACRO SOURCE TARGET...) finds the package that SOURCE needs, and links the first TARGET that it has.
# A format whose library is missing is refused at run time, by missing_libraries.cpp. But the program
# of a top-level build is meant to read every format, so there each library is required.
macro(format_library package macro source)
  find_package(${package} ${least_${package}_version} QUIET)
  if(${package}_FOUND)
    list(APPEND definitions ${macro}=1)
    list(APPEND packages ${package})
    foreach(library IN ITEMS ${ARGN})
      if(TARGET ${library})
        list(APPEND libraries ${library})
        break()
      endif()
    endforeach()
  elseif(PROJECT_IS_TOP_LEVEL AND FEWEST_PROGRAM)
    fewest_lacks(${package})
  else()
    message(STATUS "fewest::io is built without ${package}")
    list(APPEND definitions ${macro}=0)
    list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/${source})
  endif()
endmacro()

format_library(PNG FEWEST_HAS_PNG image/formats/png.cpp PNG::PNG)
format_library(JPEG FEWEST_HAS_JPEG image/formats/jpeg.cpp JPEG::JPEG)
format_library(GIF FEWEST_HAS_GIF image/formats/gif.cpp GIF::GIF)
format_library(WebP FEWEST_HAS_WEBP image/formats/webp.cpp WebP::webpdemux)
set(least_TIFF_version 4.5)  # The first in which each open file can have its own error handler.
format_library(TIFF FEWEST_HAS_TIFF raster/tiff TIFF::TIFF)
if(NOT TIFF_FOUND)
  list(FILTER sources EXCLUDE REGEX "/io/raster/tiff/")
endif()
format_library(yaml-cpp FEWEST_HAS_YAML ros/map_yaml.cpp yaml-cpp::yaml-cpp yaml-cpp)
format_library(pugixml FEWEST_HAS_XML tiled/xml_document.cpp pugixml::pugixml)
format_library(ZLIB FEWEST_HAS_ZLIB tiled/decompress_zlib.cpp ZLIB::ZLIB)
format_library(zstd FEWEST_HAS_ZSTD tiled/decompress_zstd.cpp zstd::libzstd_shared zstd::libzstd_static)
format_library(nlohmann_json FEWEST_HAS_JSON tiled/json_document.cpp nlohmann_json::nlohmann_json)

# This one is all headers, so the users of an installed copy do not need it.
list(REMOVE_ITEM packages nlohmann_json)
list(TRANSFORM libraries REPLACE "^nlohmann_json::.*" "$<BUILD_INTERFACE:\\0>")

fewest_part(io ${sources})
fewest_cold(fewest_io)
fewest_uses_package(io ${packages})
target_compile_definitions(fewest_io PRIVATE ${definitions})
target_link_libraries(fewest_io PUBLIC fewest::grid fewest::tiles PRIVATE fewest::platform fewest::text ${libraries})
