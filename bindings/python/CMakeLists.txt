# fewest._core. pyproject.toml builds it, and adds the Python files and the command to the wheel.
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)
find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS NOMINSIZE PROTECT_STACK ${sources})
fewest_settings(_core)
target_include_directories(_core PRIVATE .)
target_link_libraries(_core PRIVATE fewest::fewest fmt::fmt)

# Only the copying of arrays is worth the time that optimising fully takes.
target_compile_options(_core PRIVATE $<$<CONFIG:Release>:-O1>)
set_source_files_properties(core/maps.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

# Another package may hold another release of the library, or of those that it stands on.
target_link_options(_core PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

if(SKBUILD)
  install(TARGETS _core DESTINATION fewest COMPONENT python)
  install(TARGETS fewest_program DESTINATION fewest/bin COMPONENT python)
  install(FILES _fewest_command.py DESTINATION . COMPONENT python)
  set(notices DESTINATION ${SKBUILD_METADATA_DIR}/licenses COMPONENT python OPTIONAL)
  install(FILES ${FEWEST_FONT_LICENSE} ${notices} RENAME font-copyright)
  install(FILES ${nanobind_ROOT}/../../nanobind-${nanobind_VERSION}.dist-info/licenses/LICENSE ${notices}
    RENAME nanobind-copyright)
  install(FILES ${nanobind_ROOT}/../ext/robin_map/include/tsl/robin_growth_policy.h ${notices}
    RENAME robin-map-copyright)  # Its notice is only at the top of its headers.
endif()
