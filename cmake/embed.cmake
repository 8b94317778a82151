# cmake -DINPUT=file -DNAME=function -DOUTPUT=file.cpp -P embed.cmake
# Makes a file's bytes the result of a function that src/draw/embedded.hpp declares. They are written as one string
# literal, which compiles many times faster than a list of numbers.
file(READ ${INPUT} bytes HEX)
string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
file(WRITE ${OUTPUT} "#include \"draw/embedded.hpp\"

std::string_view fewest::draw::${NAME}() {
  static const char bytes[] = \"${bytes}\";
  return {bytes, sizeof bytes - 1};
}
")
