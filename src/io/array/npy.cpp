#include "io/array/npy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <memory>

#include "io/binary_file.hpp"
#include "text/numbers.hpp"
#include "text/quoting.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

constexpr std::string_view npy_signature = "\x93NUMPY";

// IEEE 754 half precision: a sign, 5 bits of exponent and 10 of fraction. NaN is taken as infinite.
double from_half_precision(std::uint64_t bits) {
  constexpr int fraction_bits = 10;
  constexpr int exponent_bias = 15;
  constexpr int infinite_exponent = 31;
  constexpr std::uint64_t leading_one = 1 << fraction_bits;
  const auto exponent = static_cast<int>((bits >> fraction_bits) & infinite_exponent);
  const bool is_subnormal = exponent == 0;
  const std::uint64_t significand = (bits % leading_one) + (is_subnormal ? 0 : leading_one);
  const int scale = std::max(exponent, 1) - exponent_bias - fraction_bits;
  const double size = exponent == infinite_exponent ? HUGE_VAL : std::ldexp(static_cast<double>(significand), scale);
  const bool is_negative = (bits >> 15) != 0;
  return is_negative ? -size : size;
}

struct ItemType {
  char kind = 0;  // NumPy's letter: b (boolean), i, u, f, S (bytes) or U (characters).
  std::size_t bytes = 0;
  ByteOrder order = ByteOrder::little;

  [[nodiscard]] bool is_text() const { return kind == 'S' || kind == 'U'; }

  [[nodiscard]] Symbol symbol_of(const char* item, Alphabet& alphabet) const {
    const std::uint64_t bits = number_in({item, bytes}, order);
    if (is_text()) return static_cast<Symbol>(std::min<std::uint64_t>(bits, text::last_character));
    if (kind != 'f' && bits <= 9) return '0' + static_cast<Symbol>(bits);  // The usual case, which needs no look-up.
    return alphabet.of_number(value_of(bits));
  }

  [[nodiscard]] double value_of(std::uint64_t bits) const {
    if (kind == 'i') {
      const std::size_t unused_bits = 64 - 8 * bytes;  // Shifting up and back extends the sign.
      return static_cast<double>(static_cast<std::int64_t>(bits << unused_bits) >> unused_bits);
    }
    if (kind != 'f') return static_cast<double>(bits);
    if (bytes == sizeof(double)) return std::bit_cast<double>(bits);
    if (bytes == sizeof(float)) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    return from_half_precision(bits);
  }
};

struct NpyArray {
  ItemType type;
  bool by_columns = false;
  std::size_t rows = 0;
  std::size_t cols = 0;
  std::string_view items{};
};

// What follows a key of the header's dictionary, up to the header's end.
std::string_view header_entry(const Source& source, std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', std::min(header.find(key), header.size()));
  if (colon == std::string_view::npos)
    source.fail(ErrorCode::damaged, fmt::format("its header is damaged: it has no '{}'", key));
  return text::trim(header.substr(colon + 1));
}

// A type is written as its byte order, its kind and its size: '<f4'.
ItemType item_type_of(const Source& source, std::string_view entry) {
  const auto quoted = text::words_of(entry, "'\"");
  const std::string_view name = quoted.empty() || quoted.front().size() < 3 ? "???" : quoted.front();
  ItemType type{.kind = name[1],
                .bytes = static_cast<std::size_t>(text::to_integer(name.substr(2)).value_or(0)),
                .order = name[0] == '>' ? ByteOrder::big : ByteOrder::little};
  const bool fits_a_word = std::has_single_bit(type.bytes) && type.bytes <= sizeof(std::uint64_t);
  const bool is_integer = text::contains("biu", type.kind) && fits_a_word;
  const bool is_real = type.kind == 'f' && fits_a_word && type.bytes > 1;
  const bool is_one_character = type.is_text() && type.bytes == 1;
  if (!is_integer && !is_real && !is_one_character)
    source.fail(ErrorCode::unsupported,
                fmt::format("an array of type {} is not a maze: save numbers, booleans or single characters",
                            text::quote(name)));
  if (type.kind == 'U') type.bytes = sizeof(char32_t);  // Its size counts characters.
  return type;
}

// A shape is written as "(3, 4)", or by Python 2 as "(3L, 4L)". Spare dimensions of size 1 are dropped.
std::vector<std::int64_t> two_sides_of(const Source& source, std::string_view entry) {
  std::vector<std::int64_t> sides;
  for (const std::string_view side : text::words_of(entry.substr(0, entry.find(')')), "(, L"))
    sides.push_back(text::to_integer(side).value_or(-1));
  while (sides.size() > 2) {
    const auto spare = std::ranges::find(sides, 1);
    if (spare == sides.end()) break;
    sides.erase(spare);
    source.budget().spend(sides.size());
  }
  if (sides.size() != 2)
    source.fail(ErrorCode::unsupported, fmt::format("a maze has two dimensions, but this array has {}", sides.size()));
  require_readable_size(source, sides[0], sides[1]);
  return sides;
}

NpyArray npy_array_of(const Source& source) {
  constexpr std::size_t major_version_at = npy_signature.size();
  constexpr std::size_t header_length_at = major_version_at + 2;
  const BinaryFile file(source);
  const std::size_t length_bytes = file.little(major_version_at, 1) == 1 ? 2 : 4;
  const std::size_t header_at = header_length_at + length_bytes;
  const std::string_view header = file.part(header_at, file.little(header_length_at, length_bytes));

  NpyArray array{.type = item_type_of(source, header_entry(source, header, "descr")),
                 .by_columns = header_entry(source, header, "fortran_order").starts_with("True")};
  const std::vector<std::int64_t> sides = two_sides_of(source, header_entry(source, header, "shape"));
  array.rows = static_cast<std::size_t>(sides[0]);
  array.cols = static_cast<std::size_t>(sides[1]);
  array.items = file.part(header_at + header.size(), std::uint64_t{array.rows} * array.cols * array.type.bytes);
  return array;
}

// Gives the items of a row side by side. From an array that is stored by columns it gathers a band of
// rows at a time, so that the whole file is not read again for each row.
class RowGatherer {
 public:
  RowGatherer(const Source& source, const NpyArray& array)
      : source_(source), array_(array), row_bytes_(array.cols * array.type.bytes) {}

  // They stay valid until the next call.
  const char* items_of(std::size_t row) {
    assert(row < array_.rows);
    source_.passed(row_bytes_);
    if (!array_.by_columns) return array_.items.data() + row * row_bytes_;
    if (row < first_row_ || row >= first_row_ + band_rows_) gather_band_from(row);
    return band_.data() + (row - first_row_) * row_bytes_;
  }

 private:
  void gather_band_from(std::size_t first_row) {
    constexpr std::size_t band_bytes = std::size_t{8} << 20;
    constexpr std::size_t read_ahead_bytes = 65'536;  // About what the system maps in when one page is touched.
    const std::size_t item_bytes = array_.type.bytes;
    first_row_ = first_row;
    band_rows_ = std::min(array_.rows - first_row, band_bytes / (row_bytes_ + 1) + 1);
    band_.resize(band_rows_ * row_bytes_);
    for (std::size_t col = 0; col < array_.cols; ++col) {
      const char* const column = &array_.items[(col * array_.rows + first_row) * item_bytes];
      for (std::size_t i = 0; i < band_rows_; ++i)
        std::copy_n(column + i * item_bytes, item_bytes, &band_[i * row_bytes_ + col * item_bytes]);
      source_.passed(std::min(array_.rows * item_bytes, read_ahead_bytes));
    }
  }

  const Source& source_;
  NpyArray array_;
  std::size_t row_bytes_;
  std::string band_;
  std::size_t first_row_ = 0;
  std::size_t band_rows_ = 0;
};

}  // namespace

bool is_npy(const Source& source) { return source.bytes().starts_with(npy_signature); }

SymbolRows npy_rows(const Source& source) {
  const NpyArray array = npy_array_of(source);
  const auto gatherer = std::make_shared<RowGatherer>(source, array);
  const auto cut = [array, gatherer](std::size_t row, Alphabet& alphabet, Symbols& cells) {
    const char* const items = gatherer->items_of(row);
    for (std::size_t col = 0; col < array.cols; ++col)
      cells.push_back(array.type.symbol_of(items + col * array.type.bytes, alphabet));
  };
  return {
      .kind = "a NumPy array", .count = array.rows, .cut = cut, .line_of = [](std::size_t) { return std::size_t{0}; }};
}

}  // namespace fewest::io
