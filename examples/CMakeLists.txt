# Each example is a test that it prints the known answer.
function(example name library answer)
  add_executable(example_${name} ${name}.cpp)
  fewest_settings(example_${name})
  fewest_cold(example_${name})
  target_link_libraries(example_${name} PRIVATE ${library})
  add_test(NAME example.${name} COMMAND example_${name})
  set_tests_properties(example.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${answer}")
endfunction()

example(jugs fewest::search "4 4 0\n7 pourings")
example(bridge fewest::search "^17 minutes")
example(hanoi fewest::search "^33 moves. no position needs more than 33")
