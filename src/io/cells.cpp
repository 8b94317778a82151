// From a Table of symbols to a Map, in two passes: one to count the symbols, and one to fill it in.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include <fewest/search/error.hpp>

#include "grid/map_data.hpp"
#include "io/formats.hpp"
#include "io/legend.hpp"
#include "support/words.hpp"

namespace fewest::io {
namespace {

using grid::Cell;

constexpr Symbol ascii = 128;
constexpr std::size_t most_symbols = 4096;

class CellReader {
 public:
  CellReader(const Source& source, const Table& table, const grid::ReadOptions& options)
      : source_(source), table_(table), options_(options) {}

  grid::Reading read() {
    if (table_.rows == 0) source_.fail("it is empty: there are no rows of a maze");
    require_readable_size(source_, static_cast<std::int64_t>(table_.rows), 1);
    survey();
    grid::Reading reading;
    const std::string legend = options_.weights ? fill_weights(reading) : fill_walls(reading);
    reading.description = fmt::format("{} of {} and {}; {}", table_.kind, support::counted(table_.rows, "row"),
                                      support::counted(cols_, "column"), legend);
    if (!reading.starts.empty() || !reading.goals.empty()) reading.ends_from = grid::EndsFrom::marks;
    reading.warnings.insert(reading.warnings.end(), table_.warnings.begin(), table_.warnings.end());
    return reading;
  }

 private:
  const Row& cut(std::size_t row) {
    row_.clear();
    table_.cut(row, alphabet_, row_);
    return row_;
  }

  void survey() {
    std::vector<std::size_t> widths;
    for (std::size_t row = 0; row < table_.rows; ++row) {
      widths.push_back(cut(row).size());
      require_readable_size(source_, static_cast<std::int64_t>(table_.rows), static_cast<std::int64_t>(row_.size()),
                            table_.line_of(row));
      if (!options_.weights) count_symbols(row);
    }
    cols_ = std::ranges::max(widths);
    if (cols_ == 0) source_.fail("it is empty: there are no cells");
    if (census_.contains(' ') || std::ranges::min(widths) == cols_) return;

    std::vector<std::size_t> sorted = widths;
    std::ranges::sort(sorted);
    const std::size_t usual = sorted[sorted.size() / 2];
    const auto odd = static_cast<std::size_t>(
        std::ranges::find_if(widths, [&](std::size_t width) { return width != usual; }) - widths.begin());
    source_.fail(table_.line_of(odd), fmt::format("row {} has {}, but the others have {}", odd,
                                                  support::counted(widths[odd], "cell"), usual));
  }

  void count_symbols(std::size_t row) {
    const auto add = [&](Symbol symbol, std::uint64_t cells) {
      census_.try_emplace(symbol, Tally{.first_line = table_.line_of(row)}).first->second.cells += cells;
      if (census_.size() > most_symbols)
        source_.fail(table_.line_of(row),
                     "there are too many different values for a maze: give --weights if they are costs");
    };
    std::array<std::uint32_t, ascii> counts{};
    for (const Symbol symbol : row_) {
      if (symbol < ascii) {
        ++counts[symbol];
      } else {
        add(symbol, 1);
      }
    }
    for (Symbol symbol = 0; symbol < ascii; ++symbol)
      if (counts[symbol] > 0) add(symbol, counts[symbol]);
    const bool outer = row == 0 || row + 1 == table_.rows;
    for (std::size_t col = 0; col < row_.size(); col += outer || row_.size() == 1 ? 1 : row_.size() - 1)
      ++census_[row_[col]].on_border;
  }

  std::string fill_walls(grid::Reading& reading) {
    Legend legend = infer_legend(census_, alphabet_, options_, source_);
    std::array<Meaning, ascii> common{};
    for (const auto& [symbol, meaning] : legend.meanings)
      if (symbol < ascii) common[symbol] = meaning;

    grid::BitGrid open(static_cast<int>(table_.rows), static_cast<int>(cols_));
    for (int row = 0; row < open.rows; ++row) {
      cut(row);
      row_.resize(cols_, ' ');
      const std::span<std::uint64_t> words = open.words(row);
      std::uint64_t word = 0;
      for (std::size_t col = 0; col < cols_; ++col) {
        const Symbol symbol = row_[col];
        const Meaning meaning = symbol < ascii ? common[symbol] : legend.meanings[symbol];
        word = (col % 64 == 0 ? 0 : word) | std::uint64_t{meaning != Meaning::wall} << col % 64;
        words[col / 64] = word;
        if (meaning > Meaning::floor) add_mark(reading, symbol, meaning, {row, static_cast<int>(col)});
      }
    }
    reading.map = grid::MapData::make(std::move(open));
    reading.warnings = std::move(legend.warnings);
    return legend.description;
  }

  std::string fill_weights(grid::Reading& reading) {
    reading.map = grid::Map(static_cast<int>(table_.rows), static_cast<int>(cols_));
    for (int row = 0; row < reading.map.rows(); ++row) {
      alphabet_ = {};  // Or it would come to hold every weight in the file.
      cut(row);
      try {
        for (int col = 0; col < reading.map.cols(); ++col)
          reading.map.set_weight({row, col}, weight_of(reading, row_[col], {row, col}));
      } catch (const Error& fault) {
        source_.fail(table_.line_of(row), fault.what());
      }
    }
    return "each number is the cost of entering its cell";
  }

  double weight_of(grid::Reading& reading, Symbol symbol, Cell cell) const {
    const auto number = alphabet_.number_of(symbol);
    if (options_.wall.empty() && number) return *number;
    const std::string text = alphabet_.text_of(symbol);
    if (is_named_in(options_.wall, text)) return 0;
    if (number) return *number;
    if (is_named_in(options_.open, text) || text == ".") return 1;
    if (text == "#" || text == "X" || text == "x" || text == "@" || text == "∞" || text == "█") return 0;
    if (as_mark(symbol) == Meaning::mark)
      throw Error(fmt::format("{} in column {} is not a weight: --wall or --open can give it a meaning",
                              alphabet_.name_of(symbol), cell.col));
    add_mark(reading, symbol, as_mark(symbol), cell);
    return 1;
  }

  void add_mark(grid::Reading& reading, Symbol symbol, Meaning meaning, Cell cell) const {
    reading.marks[alphabet_.text_of(symbol)].push_back(cell);
    if (meaning == Meaning::start) reading.starts.push_back(cell);
    if (meaning == Meaning::goal) reading.goals.push_back(cell);
  }

  const Source& source_;
  const Table& table_;
  const grid::ReadOptions& options_;
  Alphabet alphabet_;
  Row row_;
  Census census_;
  std::size_t cols_ = 0;
};

}  // namespace

void require_readable_size(const Source& source, std::int64_t rows, std::int64_t cols, std::size_t line) {
  try {
    grid::require_within_limits(rows, cols);
  } catch (const Error& fault) {
    source.fail(line, fault.what());
  }
}

grid::Reading read_table(const Source& source, const Table& table, const grid::ReadOptions& options) {
  return CellReader(source, table, options).read();
}

}  // namespace fewest::io
