# fewest_page(OUTPUT SCRIPT [DEPENDENCY...]) joins the files of web/ into one page, from a script in it.
function(fewest_page output script)
  get_filename_component(web ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../web ABSOLUTE)
  get_filename_component(folder ${script} DIRECTORY)
  set(bundler ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/bundle_page.cmake)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${web}/viewer/* ${web}/${folder}/*)
  add_custom_command(OUTPUT ${output} DEPENDS ${files} ${bundler} ${ARGN} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${CMAKE_CURRENT_BINARY_DIR} ${CMAKE_COMMAND} -DESBUILD=${FEWEST_ESBUILD}
            -DWEB=${web} -DSCRIPT=${script} -DOUTPUT=${output} -P ${bundler})
endfunction()
