// Files that the build puts into the library, through cmake/embed.cmake.
#pragma once

#include <string_view>

namespace fewest::draw {

// A TrueType file.
std::string_view embedded_font();

// The files of web/ as one page, with the marks {{title}} and {{data}} still in it.
std::string_view embedded_page();

}  // namespace fewest::draw
