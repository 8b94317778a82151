# cmake -DESBUILD=program -DWEB=folder -DOUTPUT=page.html -P bundle_page.cmake
# Joins the page's files into one. Its title and its data are left for src/draw/traces/page.cpp to fill in.
execute_process(COMMAND ${ESBUILD} main.js --bundle --format=esm --target=es2022 --charset=utf8 --log-level=warning
  WORKING_DIRECTORY ${WEB} OUTPUT_VARIABLE script COMMAND_ERROR_IS_FATAL ANY)
file(READ ${WEB}/page.html page)
file(READ ${WEB}/page.css style)
string(REPLACE "{{style}}" "${style}" page "${page}")
string(REPLACE "{{script}}" "${script}" page "${page}")
file(WRITE ${OUTPUT} "${page}")
