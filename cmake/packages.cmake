# Whatever a build needs and cannot find is noted, so that one message can name all that there is to install.

# The Debian package that brings each CMake package, or each file that a setting names.
set(debian_Threads libc6-dev)
set(debian_hwy libhwy-dev)
set(debian_fmt libfmt-dev)
set(debian_xxHash libxxhash-dev)
set(debian_PNG libpng-dev)
set(debian_JPEG libjpeg-dev)
set(debian_GIF libgif-dev)
set(debian_WebP libwebp-dev)
set(debian_TIFF libtiff-dev)
set(debian_yaml-cpp libyaml-cpp-dev)
set(debian_pugixml libpugixml-dev)
set(debian_ZLIB zlib1g-dev)
set(debian_zstd libzstd-dev)
set(debian_nlohmann_json nlohmann-json3-dev)
set(debian_CGIF_LIBRARY libcgif-dev)
set(debian_CGIF_INCLUDE_DIR libcgif-dev)
set(debian_STB_INCLUDE_DIR libstb-dev)
set(debian_FEWEST_ESBUILD esbuild)
set(debian_FEWEST_FONT fonts-dejavu-core)
set(debian_CLI11 libcli11-dev)
set(debian_Python python3-dev)

# fewest_lacks(NAME...) notes some of those.
function(fewest_lacks)
  set_property(GLOBAL APPEND PROPERTY FEWEST_LACKED ${ARGN})
endfunction()

# Ends the configuration if any were noted.
function(fewest_require_packages)
  get_property(lacked GLOBAL PROPERTY FEWEST_LACKED)
  if(lacked)
    foreach(name IN LISTS lacked)
      list(APPEND packages ${debian_${name}})
    endforeach()
    list(REMOVE_DUPLICATES packages)
    list(JOIN packages " " packages)
    list(JOIN lacked ", " lacked)
    message(FATAL_ERROR "fewest needs packages that were not found. On Debian and Ubuntu:\n"
                        "  sudo apt-get install ${packages}\n"
                        "Elsewhere, install your system's equivalents. CMake looked for ${lacked}.")
  endif()
endfunction()
