# For a build with a toolchain for which Debian has no libraries. fmt, xxHash, Highway and nlohmann-json are then
# used as headers, which gives Highway one instruction set.

# The other headers in /usr/include are for another C library, so these get a folder of their own.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(header IN ITEMS fmt/core.h hwy/highway.h nlohmann/json.hpp xxhash.h)
  string(REGEX MATCH "^[^/]+" name ${header})
  find_path(folder_of_${name} ${header} PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH)
  if(folder_of_${name})
    file(CREATE_LINK ${folder_of_${name}}/${name} ${headers}/${name} SYMBOLIC)
  endif()
endforeach()
set(XXHASH_INCLUDE_DIR ${headers} CACHE PATH "")

# header_only(PACKAGE [DEFINITION...]) makes PACKAGE::PACKAGE. An empty package file makes find_package() content with it.
function(header_only package)
  add_library(${package}::${package} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${package}::${package} INTERFACE ${headers})
  target_compile_definitions(${package}::${package} INTERFACE ${ARGN})
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake "")
endfunction()

header_only(fmt FMT_HEADER_ONLY)
header_only(hwy HWY_COMPILE_ONLY_STATIC)
