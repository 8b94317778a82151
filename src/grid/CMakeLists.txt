file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
fewest_part(grid ${sources})
fewest_hot(fewest_grid)
target_link_libraries(fewest_grid PRIVATE fewest::platform hwy::hwy)

# Vector code includes itself once for each instruction set, so it cannot share a batch.
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *_kernel.cpp *_kernels.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
