#include "io/symbols/symbol_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <utility>

#include "grid/map_builder.hpp"
#include "io/provenance.hpp"
#include "io/symbols/legend.hpp"
#include "support/words.hpp"
#include "text/utf8.hpp"

namespace fewest::io {
namespace {

using text::ascii_end;

class SymbolMapReader {
 public:
  SymbolMapReader(const Source& source, const SymbolRows& rows, const grid::ReadOptions& options)
      : source_(source), rows_(rows), options_(options) {}

  grid::Reading read() {
    if (rows_.count == 0) source_.fail(ErrorCode::malformed, "it is empty: there are no rows of a maze");
    require_readable_size(source_, static_cast<std::int64_t>(rows_.count), 1);
    survey();
    const std::string meanings = options_.weights ? fill_weights() : fill_walls();
    reading_.description = fmt::format("{} of {}; {}", rows_.kind, rows_and_columns(rows_.count, cols_), meanings);
    reading_.diagnostics.insert(reading_.diagnostics.end(), rows_.warnings.begin(), rows_.warnings.end());
    return std::move(reading_);
  }

 private:
  void cut(std::size_t row) {
    cells_.clear();
    rows_.cut(row, alphabet_, cells_);
  }

  // The first pass, which finds the width and counts the symbols.
  void survey() {
    std::vector<std::size_t> widths;
    for (std::size_t row = 0; row < rows_.count; ++row) {
      cut(row);
      widths.push_back(cells_.size());
      require_readable_size(source_, static_cast<std::int64_t>(rows_.count), std::ssize(cells_), rows_.line_of(row));
      if (options_.weights) continue;
      count_symbols(row);
      count_border_symbols(row);
    }
    cols_ = std::ranges::max(widths);
    if (cols_ == 0) source_.fail(ErrorCode::malformed, "it is empty: there are no cells");
    const bool may_have_lost_spaces = counts_.contains(' ');  // Editors trim them from the ends of lines.
    if (!may_have_lost_spaces && std::ranges::min(widths) != cols_) refuse_odd_row(widths);
  }

  [[noreturn]] void refuse_odd_row(const std::vector<std::size_t>& widths) const {
    std::vector<std::size_t> sorted = widths;
    std::ranges::sort(sorted);
    const std::size_t median = sorted[sorted.size() / 2];
    const auto odd = std::ranges::find_if(widths, [&](std::size_t width) { return width != median; });
    assert(odd != widths.end());
    const auto row = static_cast<std::size_t>(odd - widths.begin());
    source_.fail_at(rows_.line_of(row), ErrorCode::malformed,
                    fmt::format("row {} has {}, but the others have {}", row, support::counted(*odd, "cell"), median));
  }

  // ASCII is counted in an array first, which is many times faster than the map.
  void count_symbols(std::size_t row) {
    std::array<std::uint32_t, ascii_end> ascii_counts{};
    for (const Symbol symbol : cells_) {
      if (symbol < ascii_end) {
        ++ascii_counts[symbol];
      } else {
        add_to_count(symbol, 1, row);
      }
    }
    for (Symbol symbol = 0; symbol < ascii_end; ++symbol)
      if (ascii_counts[symbol] > 0) add_to_count(symbol, ascii_counts[symbol], row);
  }

  void add_to_count(Symbol symbol, std::uint64_t cells, std::size_t row) {
    constexpr std::size_t most_symbols = 4096;
    counts_.try_emplace(symbol, SymbolCount{.first_line = rows_.line_of(row)}).first->second.cells += cells;
    if (counts_.size() > most_symbols)
      source_.fail_at(rows_.line_of(row), ErrorCode::too_large, "there are too many different values for a maze",
                      {{.option = "weights", .purpose = "if they are costs"}});
  }

  void count_border_symbols(std::size_t row) {
    const bool is_all_border = row == 0 || row + 1 == rows_.count || cells_.size() <= 1;
    const std::size_t step = is_all_border ? 1 : cells_.size() - 1;
    for (std::size_t col = 0; col < cells_.size(); col += step) ++counts_[cells_[col]].on_border;
  }

  // The second pass, for a maze. Returns how the symbols were understood.
  std::string fill_walls() {
    Legend legend = infer_legend(source_, counts_, alphabet_, options_);
    std::array<Meaning, ascii_end> ascii_meanings{};
    for (const auto& [symbol, meaning] : legend.meanings)
      if (symbol < ascii_end) ascii_meanings[symbol] = meaning;

    grid::BitGrid open(static_cast<int>(rows_.count), static_cast<int>(cols_));
    for (int row = 0; row < open.rows; ++row) {
      cut(row);
      cells_.resize(cols_, ' ');
      const std::span<std::uint64_t> words = open.words(row);
      std::uint64_t word = 0;  // It is built in a register, so that no cell waits for the last one's store.
      for (std::size_t col = 0; col < cols_; ++col) {
        const Symbol symbol = cells_[col];
        const Meaning meaning = symbol < ascii_end ? ascii_meanings[symbol] : legend.meanings[symbol];
        const std::uint64_t is_open = meaning != Meaning::wall ? 1 : 0;
        const std::uint64_t earlier_cells = col % 64 == 0 ? 0 : word;
        word = earlier_cells | (is_open << (col % 64));
        words[col / 64] = word;
        if (meaning > Meaning::floor)
          add_mark(reading_, alphabet_.text_of(symbol), meaning, {row, static_cast<int>(col)});
      }
      source_.budget().spend(cols_);
    }
    reading_.map = grid::MapData::make(std::move(open));
    reading_.diagnostics = std::move(legend.warnings);
    set_provenance(reading_, {.guessed_that_1_is_wall = legend.guessed_that_1_is_wall});
    return legend.description;
  }

  // The second pass, for weights.
  std::string fill_weights() {
    const auto rows = static_cast<int>(rows_.count);
    const auto cols = static_cast<int>(cols_);
    grid::MapBuilder map(rows, cols);
    for (int row = 0; row < rows; ++row) {
      alphabet_ = {};  // Or it would come to hold every weight in the file.
      cut(row);
      assert(cells_.size() == cols_);
      try {
        for (int col = 0; col < cols; ++col) {
          const double weight = weight_of(cells_[col], {row, col});
          if (std::isnan(weight)) throw Error("a weight must be a number");
          map.set({row, col}, weight);
        }
      } catch (const Error& error) {
        source_.fail_at(rows_.line_of(row), ErrorCode::malformed, error.diagnostic().cause,
                        error.diagnostic().remedies);
      }
    }
    reading_.map = std::move(map).finish();
    return "each number is the cost of entering its cell";
  }

  // 0 for a wall. It notes a start or a goal. Throws Error, without a place.
  double weight_of(Symbol symbol, Cell cell) {
    const auto number = alphabet_.number_of(symbol);
    if (number && options_.wall.empty()) return *number;
    const std::string written = alphabet_.text_of(symbol);
    if (is_named_in(options_.wall, written)) return 0;
    if (number) return *number;
    if (is_named_in(options_.open, written) || symbol == '.') return 1;
    if (text::is_among(U"#Xx@∞█", symbol)) return 0;
    const Meaning meaning = meaning_as_mark(symbol);
    if (meaning == Meaning::mark)
      throw Error(ErrorCode::malformed,
                  fmt::format("{} in column {} is not a weight", alphabet_.name_of(symbol), cell.col),
                  remedies_for_unknown_symbol());
    add_mark(reading_, written, meaning, cell);
    return 1;
  }

  const Source& source_;
  const SymbolRows& rows_;
  const grid::ReadOptions& options_;
  Alphabet alphabet_;
  Symbols cells_;  // Of the row that was last cut.
  SymbolCounts counts_;
  std::size_t cols_ = 0;
  grid::Reading reading_;
};

}  // namespace

grid::Reading read_symbol_map(const Source& source, const SymbolRows& rows, const grid::ReadOptions& options) {
  return SymbolMapReader(source, rows, options).read();
}

}  // namespace fewest::io
