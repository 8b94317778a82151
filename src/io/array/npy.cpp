#include "io/array/npy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>
#include <vector>

#include "io/array/samples.hpp"
#include "io/binary_file.hpp"
#include "io/symbols/number_grid.hpp"
#include "io/symbols/symbol_grid.hpp"
#include "io/symbols/weight_map.hpp"
#include "text/numbers.hpp"
#include "text/quoting.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

constexpr std::string_view npy_signature = "\x93NUMPY";
constexpr std::string_view npy_kind = "a NumPy array";

struct ItemType {
  char kind = 0;  // NumPy's letter: b (boolean), i, u, f, S (bytes) or U (characters).
  std::size_t bytes = 0;
  ByteOrder order = ByteOrder::little;

  [[nodiscard]] bool is_text() const { return kind == 'S' || kind == 'U'; }

  [[nodiscard]] SampleType as_sample() const {
    using enum SampleType::Kind;
    return {kind == 'f' ? real : kind == 'i' ? signed_integer : unsigned_integer, 8 * bytes, order};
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
  if (sides.size() == 3)
    source.fail(ErrorCode::unsupported,
                fmt::format("it is a 3-D array of {}, and a maze has two dimensions: save one floor, band or channel",
                            fmt::join(sides, "x")));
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

NumberGrid numbers_of(const Source& source, const NpyArray& array) {
  const auto scan = [&source, array](const NumberRowVisitor& visit) {
    RowGatherer gatherer(source, array);
    std::vector<double> numbers(array.cols);
    for (std::size_t row = 0; row < array.rows; ++row) {
      read_samples(array.type.as_sample(), gatherer.items_of(row), numbers);
      visit(numbers, 0);
    }
  };
  return {.kind = std::string(npy_kind),
          .rows = static_cast<int>(array.rows),
          .cols = static_cast<int>(array.cols),
          .is_single_precision = array.type.as_sample().fits_a_float(),
          .scan = scan};
}

grid::Reading read_npy_characters(const Source& source, const NpyArray& array, const grid::ReadOptions& options) {
  const NumberGrid codes = numbers_of(source, array);
  const auto symbol_of = [](double code) { return static_cast<Symbol>(std::min<double>(code, text::last_character)); };
  NamedCells named(options);
  named.spell_out_numbers();
  if (options.weights) {
    WeightMap map(source, codes.rows, codes.cols, std::move(named));
    codes.scan([&](std::span<const double> row, std::size_t line) {
      for (const double code : row) {
        const Symbol symbol = symbol_of(code);
        text::is_digit(symbol) ? map.add_number(symbol - '0', line) : map.add_word(text::to_utf8(symbol), line);
      }
    });
    return std::move(map).finish(codes.kind);
  }
  const auto scan = [&](Alphabet& /*alphabet*/, const SymbolRowVisitor& visit) {
    Symbols cells(array.cols);
    codes.scan([&](std::span<const double> row, std::size_t line) {
      std::ranges::transform(row, cells.begin(), symbol_of);
      visit(cells, line);
    });
  };
  return read_symbol_map(source, {.kind = codes.kind, .rows = codes.rows, .scan = scan}, std::move(named));
}

}  // namespace

bool is_npy(const Source& source) { return source.bytes().starts_with(npy_signature); }

grid::Reading read_npy(const Source& source, const grid::ReadOptions& options) {
  const NpyArray array = npy_array_of(source);
  if (array.items.empty()) source.fail(ErrorCode::malformed, "it is empty: there are no cells");
  return array.type.is_text() ? read_npy_characters(source, array, options)
                              : read_number_map(source, numbers_of(source, array), options);
}

}  // namespace fewest::io
