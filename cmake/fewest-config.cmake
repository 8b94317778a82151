# find_package(fewest) gives fewest::fewest and fewest::search.
# find_package(fewest COMPONENTS search) gives only the second, and looks for no other package.
include(CMakeFindDependencyMacro)
include(${CMAKE_CURRENT_LIST_DIR}/fewest-search.cmake)

if(NOT fewest_FIND_COMPONENTS STREQUAL "search" AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/fewest-library.cmake)
  find_dependency(Threads)
  find_dependency(hwy)
  find_dependency(fmt)
  find_dependency(PNG)
  find_dependency(JPEG)
  find_dependency(GIF)
  find_dependency(yaml-cpp)
  include(${CMAKE_CURRENT_LIST_DIR}/fewest-library.cmake)
endif()
