// Text and bytes, made safe to stand in HTML or SVG. Bytes that are not UTF-8 become U+FFFD.
#pragma once

#include <string>
#include <string_view>

namespace fewest::draw {

std::u32string code_points_of(std::string_view words);

// For the content of an element. Control characters become spaces.
std::string escaped(std::string_view text);

// A JSON string, with its quotes.
std::string json_of_text(std::string_view text);

std::string base64(std::string_view bytes);

}  // namespace fewest::draw
