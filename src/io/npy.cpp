// NumPy's .npy arrays.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>

#include "io/bytes.hpp"
#include "io/formats.hpp"

namespace fewest::io {
namespace {

struct Array {
  char kind = 0;  // b, i, u, f, S or U.
  std::size_t item_bytes = 0;
  bool big_endian = false;
  bool by_columns = false;
  std::size_t rows = 0, cols = 0;
  std::string_view data;

  [[nodiscard]] Symbol symbol_of(const char* item, Alphabet& alphabet) const {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < item_bytes; ++i)
      bits = bits << 8 | static_cast<unsigned char>(item[big_endian ? i : item_bytes - 1 - i]);
    if (kind == 'S' || kind == 'U') return static_cast<Symbol>(std::min<std::uint64_t>(bits, 0x10'FFFF));
    if (kind != 'f' && bits <= 9) return '0' + static_cast<Symbol>(bits);
    const auto unused = 64 - 8 * item_bytes;
    if (kind == 'i')
      return alphabet.of_number(static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused));
    if (kind != 'f') return alphabet.of_number(static_cast<double>(bits));
    if (item_bytes == 8) return alphabet.of_number(std::bit_cast<double>(bits));
    if (item_bytes == 4) return alphabet.of_number(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    const auto exponent = static_cast<int>(bits >> 10 & 31);
    const double half = exponent == 31 ? HUGE_VAL
                                       : std::ldexp(static_cast<double>((bits & 1023) + (exponent > 0 ? 1024 : 0)),
                                                    std::max(exponent, 1) - 25);
    return alphabet.of_number(bits >> 15 != 0 ? -half : half);
  }
};

// What follows a key of the header's dictionary.
std::string_view entry(const Source& source, std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', std::min(header.find(key), header.size()));
  if (colon == std::string_view::npos) source.fail(fmt::format("its header is damaged: it has no '{}'", key));
  return trim(header.substr(colon + 1));
}

Array array_of(const Source& source) {
  const Bytes bytes(source);
  const std::size_t length_bytes = bytes.little(6, 1) == 1 ? 2 : 4;
  const std::string_view header = bytes.part(8 + length_bytes, bytes.little(8, length_bytes));
  const auto type = words_of(entry(source, header, "descr"), "'\"");
  const std::string_view name = type.empty() || type[0].size() < 3 ? "???" : type[0];
  Array array{.kind = name[1],
              .item_bytes = static_cast<std::size_t>(to_integer(name.substr(2)).value_or(0)),
              .big_endian = name[0] == '>',
              .by_columns = entry(source, header, "fortran_order").starts_with("True"),
              .data = {}};
  const bool is_text = array.kind == 'S' || array.kind == 'U';
  const bool is_number = std::string_view("biuf").find(array.kind) != std::string_view::npos &&
                         (array.kind != 'f' || array.item_bytes > 1);
  if (is_text ? array.item_bytes != 1 : !is_number || !std::has_single_bit(array.item_bytes) || array.item_bytes > 8)
    source.fail(
        fmt::format("an array of type {} is not a maze: save numbers, booleans or single characters", quote(name)));
  if (array.kind == 'U') array.item_bytes = 4;

  const std::string_view shape = entry(source, header, "shape");
  std::vector<std::int64_t> sides;
  for (const std::string_view side : words_of(shape.substr(0, shape.find(')')), "(, L"))
    sides.push_back(to_integer(side).value_or(-1));
  for (auto one = sides.begin(); sides.size() > 2 && (one = std::ranges::find(sides, 1)) != sides.end();)
    sides.erase(one);
  if (sides.size() != 2) source.fail(fmt::format("a maze has two dimensions, but this array has {}", sides.size()));
  require_readable_size(source, sides[0], sides[1]);
  array.rows = static_cast<std::size_t>(sides[0]);
  array.cols = static_cast<std::size_t>(sides[1]);
  array.data = bytes.part(8 + length_bytes + header.size(), array.rows * array.cols * array.item_bytes);
  return array;
}

// A band of rows gathered from an array that is stored by columns, so that it is not read again for each row.
struct Band {
  std::string items;
  std::size_t first = 0, rows = 0;
};

const char* row_of(const Source& source, const Array& array, Band& band, std::size_t row) {
  const std::size_t item = array.item_bytes;
  source.passed(array.cols * item);
  if (!array.by_columns) return array.data.data() + row * array.cols * item;
  if (row < band.first || row >= band.first + band.rows) {
    band.first = row;
    band.rows = std::min(array.rows - row, (std::size_t{8} << 20) / (array.cols * item + 1) + 1);
    band.items.resize(band.rows * array.cols * item);
    for (std::size_t col = 0; col < array.cols; ++col, source.passed(std::min<std::size_t>(array.rows * item, 65536)))
      for (std::size_t i = 0; i < band.rows; ++i)
        std::copy_n(&array.data[(col * array.rows + row + i) * item], item, &band.items[(i * array.cols + col) * item]);
  }
  return band.items.data() + (row - band.first) * array.cols * item;
}

}  // namespace

Table npy_table(const Source& source) {
  const Array array = array_of(source);
  const auto cut = [&source, array, band = std::make_shared<Band>()](std::size_t row, Alphabet& alphabet, Row& cells) {
    const char* const items = row_of(source, array, *band, row);
    for (std::size_t col = 0; col < array.cols; ++col)
      cells.push_back(array.symbol_of(items + col * array.item_bytes, alphabet));
  };
  return {"a NumPy array", array.rows, cut, [](std::size_t) { return std::size_t{0}; }};
}

}  // namespace fewest::io
