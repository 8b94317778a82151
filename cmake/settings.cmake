include(CheckCXXSymbolExists)

# The compiler settings for fewest's own code. None of them reaches a user's targets.
function(fewest_settings target)
  set_target_properties(${target} PROPERTIES CXX_STANDARD 20 CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion
    # In a batch, one file's names would shadow another's.
    $<IF:$<BOOL:$<TARGET_PROPERTY:UNITY_BUILD>>,$<$<CXX_COMPILER_ID:GNU>:-Wshadow=local>,-Wshadow>
    $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi -Wno-restrict>  # g++ 12 sees overlaps in std::string that are not there.
    $<$<BOOL:${FEWEST_WERROR}>:-Werror>)
  # The x87 unit keeps extra bits in its registers, so a length need not equal its own stored copy. On Intel's
  # processors it is also very slow with infinities.
  set(CMAKE_REQUIRED_QUIET ON)
  check_cxx_symbol_exists(__i386__ cstddef FEWEST_IS_FOR_I386)
  target_compile_options(${target} PRIVATE "$<$<BOOL:${FEWEST_IS_FOR_I386}>:-msse2;-mfpmath=sse>")
  # Highway's targets with vectors of unknown length are left out; those processors use NEON or plain code.
  # Under a sanitizer, so are two that take long to compile, and whose vectors are as wide as the plain code's.
  target_compile_definitions(${target} PRIVATE
    "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV$<$<CONFIG:Sanitize>:|HWY_SSSE3|HWY_SSE4>)")
endfunction()

# For code that the tests spend little time in: under a sanitizer, optimising it would take longer than running it.
function(fewest_cold target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Sanitize>:-O0>)
endfunction()

# fewest_part(NAME SOURCE...) adds fewest::NAME, one of the static libraries that fewest::fewest is made of.
function(fewest_part name)
  set(target fewest_${name})
  add_library(${target} STATIC ${ARGN})
  add_library(fewest::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
  if(NOT EMSCRIPTEN)  # There it would cost an addition for each use of a global.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  fewest_settings(${target})
  target_compile_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
  target_link_libraries(${target} PUBLIC fewest::search PRIVATE fmt::fmt)
  set_property(GLOBAL APPEND PROPERTY FEWEST_PARTS ${name})
endfunction()

# fewest_uses_package(PART PACKAGE...) records that an installed fewest::PART needs find_package(PACKAGE).
function(fewest_uses_package name)
  set_property(TARGET fewest_${name} APPEND PROPERTY FEWEST_PACKAGES ${ARGN})
endfunction()

# For the searches, in a release build.
include(CheckCXXCompilerFlag)
function(fewest_hot target)
  if(NOT CMAKE_BUILD_TYPE STREQUAL "Release")
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)  # Compiled in batches, routes are a tenth slower.

  # Intel's Skylake family cannot cache a jump that crosses a 32-byte boundary. Without this padding, a
  # search's speed there depends on where the linker happens to put it.
  set(padding -mbranches-within-32B-boundaries)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    set(padding -Wa,${padding})
  endif()
  set(CMAKE_REQUIRED_QUIET ON)
  check_cxx_compiler_flag(${padding} FEWEST_CAN_PAD_JUMPS)
  target_compile_options(${target} PRIVATE $<$<BOOL:${FEWEST_CAN_PAD_JUMPS}>:${padding}>)
endfunction()
