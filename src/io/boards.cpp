// The second step in reading boards: from rows of tiles to a board, or a start and a goal.
//
// A board holds each tile exactly once, which few misreadings survive. So the plausible readings
// are tried in turn, and the first that gives whole boards is taken. If none does, the error is that
// of the first to get as far as counting tiles.
#include "io/boards.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include <fewest/search/error.hpp>

#include "support/words.hpp"

namespace fewest::io {
namespace {

using tiles::Board;
using tiles::Shape;

constexpr std::size_t max_file_bytes = std::size_t{16} << 20;

int value_of(const Token& token) {
  return token.digits.empty()
             ? 0
             : static_cast<int>(std::min<std::int64_t>(to_integer(token.digits).value_or(999'999'999), 999'999'999));
}

std::optional<Shape> square_of(std::size_t cells) {
  const auto side = static_cast<int>(std::lround(std::sqrt(cells)));
  return std::cmp_equal(side * side, cells) ? std::optional(Shape{side, side}) : std::nullopt;
}

// A row that is one short has a hole, in the column that none of its tiles lines up with.
std::size_t hole_in(const Tokens& row, const Tokens& full) {
  std::size_t best = 0;
  std::size_t least = ~std::size_t{0};
  for (std::size_t hole = 0; hole <= row.size(); ++hole) {
    std::size_t offset = 0;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const Token& above = full[i < hole ? i : i + 1];
      const auto apart = [](std::size_t a, std::size_t b) { return std::max(a, b) - std::min(a, b); };
      offset += std::min(apart(row[i].column, above.column),
                         apart(row[i].column - row[i].digits.size(), above.column - above.digits.size()));
    }
    if (offset > least) continue;
    least = offset;
    best = hole;
  }
  return best;
}

// In a single line, a hole is the one gap that is wider than the others, or else the end.
std::size_t hole_in(const Tokens& line) {
  if (line.size() < 3) return line.size();
  const auto widest = std::ranges::max_element(line.begin() + 1, line.end(), {}, &Token::gap);
  const auto as_wide =
      std::count_if(line.begin() + 1, line.end(), [&](const Token& token) { return token.gap == widest->gap; });
  return as_wide == 1 ? static_cast<std::size_t>(widest - line.begin()) : line.size();
}

struct Found {
  Board board;
  std::string_view blank;
};

class Attempts {
 public:
  Attempts(const tiles::ReadOptions& options, std::size_t most_boards) : options_(options), most_boards_(most_boards) {}

  std::optional<tiles::Reading> try_with_headers(const BoardRows& rows) {
    if (auto reading = try_rows(rows, options_.size)) return reading;
    Tokens header;
    for (std::size_t skipped = 1;
         skipped < std::min<std::size_t>(rows.size(), 3) && rows[skipped - 1].tokens.size() <= 2; ++skipped) {
      header = flattened(std::span(rows).first(skipped));
      if (auto reading = try_after(header, {rows.begin() + static_cast<std::ptrdiff_t>(skipped), rows.end()}))
        return reading;
    }
    if (rows.size() != 1 || rows[0].tokens.size() < 5 || !square_of(rows[0].tokens.size() - 1)) return std::nullopt;
    return try_after({rows[0].tokens[0]}, {{{rows[0].tokens.begin() + 1, rows[0].tokens.end()}, rows[0].line}});
  }

  [[nodiscard]] const std::string& fault() const { return tile_fault_.empty() ? shape_fault_ : tile_fault_; }

 private:
  // The header must be accounted for: as the side, the size, the number of tiles or of boards.
  std::optional<tiles::Reading> try_after(const Tokens& header, const BoardRows& rows) {
    const int first = value_of(header.front());
    const int last = value_of(header.back());
    const auto count = static_cast<std::int64_t>(flattened(rows).size());
    const int before_last = header.size() > 1 ? value_of(header[header.size() - 2]) : 0;
    const bool flat = rows.size() == 1 || rows[0].tokens.size() == 1;
    const bool sized = flat && std::int64_t{before_last} * last == count && !options_.size;
    auto reading = try_rows(rows, sized ? Shape{before_last, last} : options_.size);
    if (!reading) return std::nullopt;
    const Shape shape = reading->boards[0].shape();
    const auto explains = [&](int number) {
      return number == shape.rows || number == shape.cols || number == shape.cells() || number == shape.cells() - 1 ||
             std::cmp_equal(number, reading->boards.size()) || number == 1;
    };
    if (!explains(first) || !explains(last) || (rows[0].tokens.size() == 1 && count % shape.cells() != 0))
      return std::nullopt;
    if (header.size() == 1 && first == 2 && reading->boards.size() == 2 && shape.rows != 2)
      reading->warnings.emplace_back("the two boards were taken as a start and its goal: give --batch to solve each");
    reading->description += ", after a size or count";
    return reading;
  }

  std::optional<tiles::Reading> try_rows(const BoardRows& rows, std::optional<Shape> size) {
    if (const auto one = try_board(rows, size)) return reading_of({*one});
    if (most_boards_ < 2) return std::nullopt;
    BoardRows halves = rows;
    if (const Tokens all = flattened(rows); rows.size() == 1 && all.size() % 2 == 0) {
      const auto middle = all.begin() + static_cast<std::ptrdiff_t>(all.size() / 2);
      halves = {{{all.begin(), middle}, rows[0].line}, {{middle, all.end()}, rows[0].line}};
    }
    if (halves.size() % 2 != 0) return std::nullopt;
    const std::string as_one = std::exchange(tile_fault_, {});
    const auto start = try_board(std::span(halves).first(halves.size() / 2), size);
    const auto goal = try_board(std::span(halves).last(halves.size() / 2), size);
    if (start && goal && start->board.shape() == goal->board.shape()) return reading_of({*start, *goal});
    if ((!start && !goal) || tile_fault_.empty()) {
      tile_fault_ = as_one;
    } else {
      tile_fault_ = fmt::format("in the {} board, {}", start ? "second" : "first", tile_fault_);
    }
    return std::nullopt;
  }

  std::optional<Found> try_board(std::span<const BoardRow> given, std::optional<Shape> size) {
    BoardRows rows(given.begin(), given.end());
    drop_trailing_delimiters(rows);
    const Tokens& full =
        std::ranges::max_element(rows, {}, [](const BoardRow& row) { return row.tokens.size(); })->tokens;
    Tokens cells = flattened(rows);
    const bool gridded = rows.size() > 1 && full.size() > 1 && cells.size() + 1 >= rows.size() * full.size();
    const Shape drawn{static_cast<int>(rows.size()), static_cast<int>(full.size())};
    if (gridded && size && size != drawn && drawn.cols != size->cols && drawn.cols == size->rows &&
        drawn.rows == size->cols)
      return misshapen(fmt::format("the board's size is {}x{}, not {}x{}: sizes are rows x columns", drawn.rows,
                                   drawn.cols, size->rows, size->cols));
    if (!size && gridded) size = drawn;
    if (!size && rows.size() > 1 && full.size() > 1 && !square_of(cells.size()))
      return misshapen("the rows of the board differ in length");
    if (!size) size = square_of(cells.size());

    const bool has_blank = std::ranges::any_of(cells, [](const Token& token) { return value_of(token) == 0; });
    if (!size && !has_blank) size = square_of(cells.size() + 1);
    if (!size)
      return misshapen(
          fmt::format("{} cells do not make a square: give the rows and columns with --size RxC", cells.size()));
    const std::int64_t wanted = std::int64_t{size->rows} * size->cols;
    std::string_view blank;
    if (!has_blank && std::cmp_equal(cells.size() + 1, wanted)) {
      const std::size_t hole = gridded ? hole_among(rows, full) : hole_in(cells);
      blank = hole == cells.size() ? "the blank is left off the end" : "the hole is the blank";
      cells.insert(cells.begin() + static_cast<std::ptrdiff_t>(hole), Token{});
    }
    if (std::cmp_not_equal(cells.size(), wanted))
      return misshapen(fmt::format("a board of size {}x{} has {} cells, but there are {}", size->rows, size->cols,
                                   wanted, cells.size()));

    std::vector<int> tiles(cells.size());
    std::ranges::transform(cells, tiles.begin(), value_of);
    if (const auto highest = std::ranges::find(tiles, wanted); !has_blank && blank.empty() && highest != tiles.end()) {
      *highest = 0;
      blank = "the highest number is the blank";
    }
    try {
      return Found{Board(*size, std::move(tiles)), blank};
    } catch (const Error& fault) {
      if (tile_fault_.empty()) tile_fault_ = fault.what();
      return std::nullopt;
    }
  }

  // "1,2,3," ends in a delimiter, not in an empty cell, if another cell is the blank.
  static void drop_trailing_delimiters(BoardRows& rows) {
    const auto blanks = [&] { return std::ranges::count(flattened(rows), 0, value_of); };
    if (blanks() < 2) return;
    for (BoardRow& row : rows)
      if (row.tokens.size() > 1 && row.tokens.back().is_trailing) row.tokens.pop_back();
  }

  static std::size_t hole_among(const BoardRows& rows, const Tokens& full) {
    std::size_t before = 0;
    for (const BoardRow& row : rows) {
      if (row.tokens.size() < full.size())
        return before + (row.line == rows[0].line && row.line == rows.back().line ? hole_in(row.tokens)
                                                                                  : hole_in(row.tokens, full));
      before += row.tokens.size();
    }
    return before;
  }

  std::nullopt_t misshapen(std::string fault) {
    if (shape_fault_.empty()) shape_fault_ = std::move(fault);
    return std::nullopt;
  }

  static tiles::Reading reading_of(const std::vector<Found>& found) {
    const Shape shape = found[0].board.shape();
    tiles::Reading reading{.description = fmt::format("a {}x{} board{}", shape.rows, shape.cols,
                                                      found.size() == 2 ? " and its goal" : "")};
    if (!found[0].blank.empty()) reading.description += fmt::format(" ({})", found[0].blank);
    for (const Found& one : found) reading.boards.push_back(one.board);
    return reading;
  }

  const tiles::ReadOptions& options_;
  std::size_t most_boards_;
  std::string shape_fault_, tile_fault_;
};

}  // namespace

tiles::Reading boards_in(const BoardRows& rows, const tiles::ReadOptions& options, std::size_t most_boards) {
  if (rows.empty()) throw Error("it is empty: there is no board");
  if (flattened(rows).size() > 2 * Board::max_cells + 200)
    throw Error(fmt::format("the board is too large: the limit is {} cells", Board::max_cells));
  Attempts attempts(options, most_boards);
  if (auto reading = attempts.try_with_headers(is_packed(rows) ? unpacked(rows) : rows)) return *std::move(reading);
  const bool many =
      most_boards > 1 && rows.size() > 2 && std::ranges::all_of(std::span(rows).last(2), [&](const BoardRow& row) {
        return row.tokens.size() > 3 && Attempts(options, 1).try_with_headers({row}).has_value();
      });
  throw Error(many ? "there are more than two boards: give --batch to solve each" : attempts.fault());
}

tiles::Reading read_boards(Source& source, const tiles::ReadOptions& options) {
  if (source.bytes().size() > max_file_bytes)
    source.fail("the file is too large for a board: the limit is 16 MiB, without --batch");
  make_plain(source);
  const Lines lines = lines_of(source);
  BoardRows rows;
  std::size_t at = 0;
  try {
    for (const Line& line : lines) {
      at = line.number;
      for (BoardRow& row : rows_in(line)) rows.push_back(std::move(row));
    }
    at = rows.empty() ? 0 : rows[0].line;
    return boards_in(rows, options, 2);
  } catch (const Error& fault) {
    source.fail(source.name().empty() && lines.size() == 1 ? 0 : at, fault.what());
  }
}

}  // namespace fewest::io
