# Builds the JavaScript package and the playground with Emscripten: see `./dev web`.
cmake_minimum_required(VERSION 3.25)
project(fewest_js CXX)
get_filename_component(root ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)

include(${root}/cmake/header_only.cmake)
include(${root}/cmake/page.cmake)
header_only(nlohmann_json)
find_program(FEWEST_ESBUILD esbuild REQUIRED)

# Everything is compiled for size, except that the maps' searches are a tenth faster for being compiled for speed.
set(CMAKE_BUILD_TYPE MinSizeRel)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 30)
set(features -fwasm-exceptions -msimd128)
add_compile_options(${features})
add_subdirectory(${root} fewest)
target_compile_options(fewest_grid PRIVATE -O2)
target_compile_options(fewest_io PRIVATE -Oz)
target_compile_options(fewest_text PRIVATE -Oz)
get_directory_property(version DIRECTORY ${root} DEFINITION fewest_VERSION)

function(binding_settings target)
  fewest_settings(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} ${root}/src)
  target_compile_options(${target} PRIVATE -Oz)
  target_link_libraries(${target} PUBLIC fewest::io PRIVATE fmt::fmt)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp)
add_library(core OBJECT ${sources})
binding_settings(core)

# engine(NAME SCRIPT FORMAT SOURCE...) links the binding and those sources as a WebAssembly module, and bundles it with a
# script into NAME.js. The module stands alone: src/engine.js gives it the little that it imports.
function(engine name script format)
  add_executable(${name} ${ARGN})
  binding_settings(${name})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME engine SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${name})
  target_link_libraries(${name} PRIVATE core)
  target_link_options(${name} PRIVATE ${features} -O2 --no-entry -Wno-version-check -sSTANDALONE_WASM -sSTACK_SIZE=2MB
    -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=48MB  # Memory that is not touched costs nothing, and growing is slow.
    -sEXPORTED_FUNCTIONS=_fewest_call,_fewest_reserve,_fewest_reply -sERROR_ON_UNDEFINED_SYMBOLS=0)
  file(GLOB_RECURSE scripts CONFIGURE_DEPENDS src/*.js ${root}/web/playground/*.js)
  add_custom_command(OUTPUT ${name}/engine.wasm.gz DEPENDS ${name} VERBATIM COMMAND gzip -9nkf $<TARGET_FILE:${name}>)
  add_custom_command(OUTPUT ${name}.js DEPENDS ${name}/engine.wasm.gz ${scripts} VERBATIM WORKING_DIRECTORY ${root}
    COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${PROJECT_BINARY_DIR}/${name} ${FEWEST_ESBUILD} ${script} --bundle --format=${format}
            --target=es2022 --loader:.gz=binary --log-level=warning --outfile=${PROJECT_BINARY_DIR}/${name}.js)
endfunction()

# The notices that the licences of the linked libraries ask for.
set(notices "fewest holds code from these libraries.\n")
set(system ${EMSCRIPTEN_ROOT_PATH}/system/lib)
foreach(entry IN ITEMS "Emscripten=${EMSCRIPTEN_ROOT_PATH}/LICENSE" "musl=${system}/libc/musl/COPYRIGHT"
                       "libc++ and Highway (Apache 2.0)=${system}/libcxx/LICENSE.TXT" "fmt=/usr/share/doc/libfmt-dev/copyright"
                       "xxHash=/usr/share/doc/libxxhash-dev/copyright" "nlohmann-json=/usr/share/doc/nlohmann-json3-dev/copyright")
  string(REGEX MATCH "^([^=]*)=(.*)" matched "${entry}")
  if(EXISTS ${CMAKE_MATCH_2})
    file(READ ${CMAKE_MATCH_2} notice)
    string(APPEND notices "\n\n======== ${CMAKE_MATCH_1}\n\n${notice}")
  else()
    message(WARNING "The licence of ${CMAKE_MATCH_1} is not at ${CMAKE_MATCH_2}. Add it before you pass the package on.")
  endif()
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/NOTICES.txt "${notices}")

# The package is the folder `package`, ready for `npm pack`.
engine(library bindings/js/src/index.js esm no_iconv.cpp)
configure_file(package.json.in package/package.json @ONLY)
foreach(file IN ITEMS fewest.d.ts README.md ${root}/LICENSE ${PROJECT_BINARY_DIR}/NOTICES.txt)
  configure_file(${file} package/ COPYONLY)
endforeach()
add_custom_command(OUTPUT package/fewest.js DEPENDS library.js COMMAND ${CMAKE_COMMAND} -E copy library.js package/fewest.js)

# The playground has the parts of fewest::draw that make a page's data, none of which needs a library.
set(draw page/page page/page_data page/ground page/lookups traces/trace comparison/compare comparison/trial maps/backdrop
         maps/centre_line maps/zoom)
list(TRANSFORM draw REPLACE ".+" "${root}/src/draw/\\0.cpp")
engine(worker web/playground/worker/main.js iife ${root}/web/playground/worker/pages.cpp ${draw})
add_custom_command(OUTPUT worker.txt DEPENDS worker.js COMMAND ${CMAKE_COMMAND} -E copy worker.js worker.txt)
fewest_page(playground.html playground/main.js worker.txt)

add_custom_target(web ALL DEPENDS package/fewest.js playground.html)
