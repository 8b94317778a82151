#include "draw/formats/markup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <nlohmann/json.hpp>

#include "text/utf8.hpp"

namespace fewest::draw {
namespace {

std::string valid_utf8(std::string_view text) { return nlohmann::json::parse(json_of_text(text)); }

}  // namespace

std::string json_of_text(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::u32string code_points_of(std::string_view words) { return text::characters_of(valid_utf8(words)); }

std::string escaped(std::string_view text) {
  constexpr std::string_view special = R"(<>&"')";
  std::string safe;
  for (const char byte : valid_utf8(text)) {
    if (special.find(byte) != std::string_view::npos) {
      safe += fmt::format("&#{};", static_cast<int>(byte));
    } else {
      safe += static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;
    }
  }
  return safe;
}

// Each three bytes become four digits of six bits, and "=" stands for a digit that has no byte.
std::string base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < count; ++i)
      bits |= std::uint32_t{static_cast<unsigned char>(bytes[at + i])} << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i) text += i <= count ? digits[(bits >> (18 - 6 * i)) % 64] : '=';
  }
  return text;
}

}  // namespace fewest::draw
