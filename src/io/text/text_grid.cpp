#include "io/text/text_grid.hpp"

#include <fmt/core.h>

#include <cassert>
#include <optional>
#include <utility>

#include "io/symbols/symbol_grid.hpp"
#include "io/symbols/weight_map.hpp"
#include "io/text/cell_text.hpp"
#include "text/numbers.hpp"
#include "text/quoting.hpp"

namespace fewest::io {
namespace {

class GridParser {
 public:
  GridParser(const Source& source, const TextGrid& grid) : source_(source), grid_(grid), dialect_(grid.dialect) {}

  [[nodiscard]] grid::Reading read_walls(NamedCells named) const {
    const auto scan = [&](Alphabet& alphabet, const SymbolRowVisitor& visit) {
      Symbols symbols;
      for (const TextLine& row : grid_.rows) {
        cut_into_symbols(row, alphabet, symbols);
        visit(symbols, row.number);
      }
    };
    const bool may_be_records = !dialect_.is_drawing();
    return read_symbol_map(source_, {kind(), row_count(), scan, may_be_records}, std::move(named));
  }

  [[nodiscard]] grid::Reading read_weights(NamedCells named) const {
    // The first row may be the odd one.
    const std::size_t cols = width_of(grid_.rows[grid_.rows.size() > 2 ? 1 : 0]);
    require_readable_size(source_, row_count(), static_cast<std::int64_t>(cols));
    if (cols == 0) source_.fail(ErrorCode::malformed, "it is empty: there are no cells");
    require_bytes_for(cols);
    WeightMap map(source_, row_count(), static_cast<int>(cols), std::move(named));
    for (const TextLine& row : grid_.rows) {
      std::size_t width = 0;
      cut(row, [&](std::string_view cell) {
        if (++width > cols) return;
        const std::optional<double> number = number_in(cell, row.number);
        number ? map.add_number(*number, row.number) : map.add_word(cell, row.number);
      });
      if (width != cols) refuse_odd_row(source_, row.number, width, cols);
    }
    return std::move(map).finish(kind());
  }

 private:
  [[nodiscard]] int row_count() const { return static_cast<int>(grid_.rows.size()); }

  [[nodiscard]] std::string kind() const {
    if (dialect_.cutting == Cutting::characters) return "a drawing";
    if (dialect_.cutting == Cutting::double_characters) return "a double-width drawing";
    return dialect_.cutting == Cutting::literal ? "an array" : "a table";
  }

  void cut(const TextLine& row, auto visit) const {
    if (!for_each_cell(dialect_, row.text, visit))
      source_.fail_at(row.number, ErrorCode::malformed, "this row is not spaced as the others are");
    source_.passed(row.text.size() + 1);
  }

  [[nodiscard]] std::size_t width_of(const TextLine& row) const {
    std::size_t width = 0;
    cut(row, [&](std::string_view) { ++width; });
    return width;
  }

  // So that one long row among many short ones does not get a huge map allocated.
  void require_bytes_for(std::size_t cols) const {
    for (const TextLine& row : grid_.rows)
      if (row.text.size() + 1 < cols) refuse_odd_row(source_, row.number, width_of(row), cols);
  }

  // The quick way through a row such as "0,1,0". It is false if any field is not one plain character.
  bool cut_single_characters(std::string_view row, Symbols& symbols) const {
    if (dialect_.cutting != Cutting::fields || dialect_.skipped_at_left > 0 || row.size() % 2 == 0) return false;
    const char delimiter = dialect_.delimiter;
    symbols.resize(row.size() / 2 + 1);
    unsigned faults = 0;  // They are gathered without a branch, so that the loops are vectorised.
    for (std::size_t at = 1; at < row.size(); at += 2) faults |= row[at] != delimiter ? 1 : 0;
    for (std::size_t col = 0; col < symbols.size(); ++col) {
      const auto c = static_cast<unsigned char>(row[2 * col]);
      faults |= static_cast<unsigned>(c <= '"') | static_cast<unsigned>(c > 'z') | static_cast<unsigned>(c == ';') |
                static_cast<unsigned>(row[2 * col] == delimiter);
      symbols[col] = c;
    }
    return faults == 0;
  }

  void cut_into_symbols(const TextLine& row, Alphabet& alphabet, Symbols& symbols) const {
    constexpr std::size_t most_symbols = grid::Map::max_side + 1;  // That is enough to be refused.
    symbols.clear();
    if (dialect_.cutting == Cutting::characters && text::is_ascii(row.text)) {
      const std::string_view cells = row.text.substr(0, most_symbols);
      symbols.assign(cells.begin(), cells.end());
      return source_.passed(row.text.size() + 1);
    }
    if (row.text.size() < most_symbols && cut_single_characters(row.text, symbols))
      return source_.passed(row.text.size() + 1);
    symbols.clear();
    cut(row, [&](std::string_view cell) {
      if (symbols.size() == most_symbols) return;
      if (cell.size() == 1) return symbols.push_back(static_cast<unsigned char>(cell[0]));
      if (dialect_.is_drawing()) return symbols.push_back(text::take_character(cell));
      const std::optional<double> number = number_in(cell, row.number);
      symbols.push_back(number ? alphabet.of_number(*number) : alphabet.of_word(cell));
    });
  }

  // Nothing for a word. It fails for what is neither, such as two numbers, or a number with a remark after it.
  [[nodiscard]] std::optional<double> number_in(std::string_view cell, std::size_t line) const {
    if (cell.size() == 1) return text::is_digit(cell[0]) ? std::optional<double>(cell[0] - '0') : std::nullopt;
    std::optional<double> number;
    if (dialect_.comma == Comma::thousands && text::has_thousands_marks(cell, ',')) {
      std::string digits(cell);
      std::erase(digits, ',');
      number = text::to_number(digits);
    } else if (dialect_.comma != Comma::decimal) {
      number = number_in_cell(cell);
    } else if (!text::has_thousands_marks(cell, '.')) {  // Beside decimal commas, 1.200 may be 1200.
      number = text::contains(cell, ',') ? text::to_number(cell) : number_in_cell(cell);
    }
    if (!number && !cell.empty() && text::is_digit(cell[0]) && text::contains_any_of(cell, " \t,.;"))
      source_.fail_at(line, ErrorCode::malformed,
                      fmt::format("{} is not one number, written as the others are", text::quote(cell)));
    return number;
  }

  const Source& source_;
  const TextGrid& grid_;
  Dialect dialect_;
};

}  // namespace

grid::Reading read_text_grid(const Source& source, const TextGrid& grid, const grid::ReadOptions& options) {
  if (grid.rows.empty()) source.fail(ErrorCode::malformed, "it is empty: there are no rows of a maze");
  require_readable_size(source, std::ssize(grid.rows), 1);
  NamedCells named(options);
  if (grid.dialect.cutting == Cutting::characters || grid.dialect.cutting == Cutting::double_characters) {
    named.spell_out_numbers();
  }
  const GridParser parser(source, grid);
  grid::Reading reading = options.weights ? parser.read_weights(std::move(named)) : parser.read_walls(std::move(named));
  for (const std::string& aside : grid.asides) note_aside(reading, aside);
  reading.diagnostics.insert(reading.diagnostics.end(), grid.warnings.begin(), grid.warnings.end());
  return reading;
}

void refuse_doubtful_row(const Source& source, std::size_t line, std::string_view other, std::string_view format) {
  source.fail_at(line, ErrorCode::ambiguous,
                 fmt::format("this line may be a row of the maze, or {}, which should be deleted", other),
                 {{"format", std::string(format), "to read it as a row"}});
}

}  // namespace fewest::io
