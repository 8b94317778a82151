file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
fewest_part(tiles ${sources})
fewest_hot(fewest_tiles)
target_link_libraries(fewest_tiles PRIVATE fewest::platform fewest::text hwy::hwy)

# Vector code includes itself once for each instruction set, so it cannot share a batch.
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *_kernel.cpp *_kernels.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
