// Text and bytes, made safe to stand in HTML or SVG.
#pragma once

#include <string>
#include <string_view>

namespace fewest::show {

// Bytes that are not UTF-8, and control characters, are replaced.
std::string escaped(std::string_view text);

std::string base64(std::string_view bytes);

}  // namespace fewest::show
