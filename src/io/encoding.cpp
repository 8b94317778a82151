// Turns whatever encoding a text has into plain UTF-8.
#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <bit>
#include <memory>

#include "io/text.hpp"

namespace fewest::io {
namespace {

using namespace std::string_view_literals;

std::optional<std::string> converted(std::string_view bytes, const char* encoding) {
  iconv_t handle = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(handle) == -1) return std::nullopt;
  const std::unique_ptr<void, int (*)(iconv_t)> closer(handle, iconv_close);
  std::string text(bytes.size() * 3, '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  if (iconv(handle, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1)) return std::nullopt;
  text.resize(text.size() - out_left);
  return text;
}

// By its byte order mark, or by the zero bytes of its first ASCII characters.
const char* wide_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  std::array<std::size_t, 2> zeros{};
  const std::string_view start = bytes.substr(0, 4096);
  for (std::size_t at = 0; at < start.size(); ++at) zeros[at % 2] += start[at] == 0 ? 1 : 0;
  if (zeros[1] > start.size() / 8 && zeros[0] < zeros[1] / 4 + 1) return "UTF-16LE";
  if (zeros[0] > start.size() / 8 && zeros[1] < zeros[0] / 4 + 1) return "UTF-16BE";
  return nullptr;
}

bool is_utf8(std::string_view bytes) {
  for (std::size_t at = 0; at < bytes.size();) {
    const auto length = static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(bytes[at++])));
    if (length == 1 || length > 4 || static_cast<unsigned char>(bytes[at - 1]) > 0xF4) return false;
    for (std::size_t i = 1; i < length; ++i)
      if (at == bytes.size() || (bytes[at++] & 0xC0) != 0x80) return false;
  }
  return true;
}

// A title may come out wrong, which does no harm. What matters is the walls: the blocks and lines
// of DOS, and the two-byte symbols of Chinese Windows.
std::string from_legacy(std::string_view bytes) {
  const auto count_in = [&](unsigned low, unsigned high) {
    return std::ranges::count_if(bytes, [&](unsigned char byte) { return byte >= low && byte <= high; });
  };
  const auto high = count_in(0x80, 0xFF);
  const bool dos = high > 16 && count_in(0xB0, 0xDF) + count_in(0xF9, 0xFE) == high &&
                   count_in(0xB3, 0xB3) + count_in(0xBA, 0xBA) + count_in(0xB0, 0xB2) + count_in(0xDB, 0xDB) > high / 8;
  const bool chinese = count_in(0xA1, 0xA9) - count_in(0xA7, 0xA7) > 0 && count_in(0xA1, 0xA9) < high;
  if (auto text = dos || chinese ? converted(bytes, dos ? "CP437" : "GB18030") : std::nullopt) return *std::move(text);
  std::string latin;
  for (const unsigned char byte : bytes) latin += to_utf8(byte);
  return latin;
}

std::string with_plain_forms(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const char32_t c = take_character(text);
    const bool invisible = c == 0xFEFF || (c >= 0xFE00 && c <= 0xFE0F) || (c >= 0x200B && c <= 0x200F);
    if (c >= 0xFF01 && c <= 0xFF5E) {
      plain += static_cast<char>(c - 0xFEE0);
    } else if (c == 0xA0 || c == 0x3000 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F) {
      plain += ' ';
    } else if (c == U'、') {
      plain += ',';
    } else if (c == U'−') {
      plain += '-';
    } else if (c == U'“' || c == U'”' || c == U'‘' || c == U'’') {
      plain += c >= U'“' ? '"' : '\'';
    } else if (!invisible) {
      plain += to_utf8(c);
    }
  }
  return plain;
}

bool is_ascii(const Source& source) {
  constexpr std::size_t piece = std::size_t{1} << 20;
  for (std::size_t at = 0; at < source.bytes().size(); at += piece) {
    unsigned char all = 0;
    for (const char byte : source.bytes().substr(at, piece)) all |= static_cast<unsigned char>(byte);
    source.passed(piece);
    if (all >= 0x80) return false;
  }
  return true;
}

}  // namespace

void make_plain(Source& source) {
  if (const char* const encoding = wide_encoding(source.bytes())) {
    auto text = converted(source.bytes(), encoding);
    if (!text) source.fail(fmt::format("it begins as {} text, but is cut short or damaged", encoding));
    source.replace(*std::move(text));
  }
  if (source.bytes().starts_with("\xEF\xBB\xBF")) source.skip(3);
  if (source.bytes().substr(0, 4096).find('\0') != std::string_view::npos)
    source.fail("it is not text, nor any other format that fewest reads");
  if (const std::string_view start = source.bytes().substr(0, 1 << 21);
      start.find('\n') == std::string_view::npos && start.find('\r') != std::string_view::npos) {
    std::string text(source.bytes());
    std::ranges::replace(text, '\r', '\n');
    source.replace(std::move(text));
  }
  if (is_ascii(source)) return;
  source.replace(
      with_plain_forms(is_utf8(source.bytes()) ? source.bytes() : std::string_view(from_legacy(source.bytes()))));
}

}  // namespace fewest::io
