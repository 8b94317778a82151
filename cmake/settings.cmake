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
  # Highway's targets with vectors of unknown length are left out; those processors use NEON or plain code.
  target_compile_definitions(${target} PRIVATE
    "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
endfunction()

# For code that the tests spend little time in: under a sanitizer, optimising it would take longer than running it.
function(fewest_cold target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Sanitize>:-O0>)
endfunction()
