# Without libFuzzer it is only compiled, so that it keeps up with the readers.
if(FEWEST_FUZZERS)
  add_executable(fewest_fuzz parsers.cpp)
  target_link_options(fewest_fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(fewest_fuzz OBJECT parsers.cpp)
endif()
fewest_settings(fewest_fuzz)
target_link_libraries(fewest_fuzz PRIVATE fewest::fewest)
