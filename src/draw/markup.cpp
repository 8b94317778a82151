#include "draw/markup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "draw/record.hpp"

namespace fewest::show {

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char byte : valid_utf8(text)) {
    if (std::string_view(R"(<>&"')").find(byte) != std::string_view::npos) {
      safe += fmt::format("&#{};", static_cast<int>(byte));
    } else {
      safe += static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;
    }
  }
  return safe;
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < count; ++i)
      bits |= std::uint32_t{static_cast<unsigned char>(bytes[at + i])} << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i) text += i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

}  // namespace fewest::show
