# cmake -DWEB=folder -DOUTPUT=file.cpp -P embed_page.cmake
# Joins the page's files into one C++ string. The scripts become one module, without their imports.
file(READ ${WEB}/page.html page)
file(READ ${WEB}/page.css style)
file(GLOB modules ${WEB}/*.js)
list(FILTER modules EXCLUDE REGEX "/main\\.js$")
set(script "")
foreach(module IN LISTS modules ITEMS ${WEB}/main.js)
  file(READ ${module} text)
  string(REGEX REPLACE "\nimport [^;]*;" "" text "\n${text}")
  string(REPLACE "\nexport " "\n" text "${text}")
  string(APPEND script "${text}")
endforeach()
string(REPLACE "{{style}}" "${style}" page "${page}")
string(REPLACE "{{script}}" "${script}" page "${page}")
file(WRITE ${OUTPUT} "#include <string_view>
namespace fewest::show {
extern const std::string_view page_template = R\"page(${page})page\";
}
")
