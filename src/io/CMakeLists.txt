foreach(package IN ITEMS PNG JPEG GIF yaml-cpp)
  find_package(${package} REQUIRED)
endforeach()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
fewest_part(io ${sources})
fewest_uses_package(io PNG JPEG GIF yaml-cpp)
target_link_libraries(fewest_io PUBLIC fewest::grid fewest::tiles PRIVATE fewest::platform fewest::text
  PNG::PNG JPEG::JPEG GIF::GIF $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
