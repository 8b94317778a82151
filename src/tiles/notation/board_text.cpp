#include "tiles/notation/board_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <ranges>
#include <span>
#include <utility>

#include <fewest/search/error.hpp>

#include "text/diagnostics.hpp"
#include "text/encoding.hpp"
#include "tiles/notation/goal_advice.hpp"

namespace fewest::tiles::notation {
namespace {

using RowSpan = std::span<const TokenRow>;

std::ptrdiff_t count_blanks(const Tokens& tokens) { return std::ranges::count(tokens, 0, value_of); }

std::optional<Shape> square_of(std::size_t cells) {
  const auto side = static_cast<int>(std::lround(std::sqrt(cells)));
  return std::cmp_equal(side * side, cells) ? std::optional(Shape{side, side}) : std::nullopt;
}

bool has_each_tile_once(const Tokens& tokens) {
  std::vector<int> values(tokens.size());
  std::ranges::transform(tokens, values.begin(), value_of);
  std::ranges::sort(values);
  return std::ranges::equal(values, std::views::iota(0, static_cast<int>(values.size())));
}

// How far two tokens are from lining up, at whichever of their ends is the nearer.
std::size_t misalignment(const Token& a, const Token& b) {
  const auto apart = [](std::size_t x, std::size_t y) { return std::max(x, y) - std::min(x, y); };
  return std::min(apart(a.column, b.column), apart(a.column - a.digits.size(), b.column - b.digits.size()));
}

// A row that is one short has a hole, where the rest of it then lines up best with a full row.
std::size_t hole_by_columns(const Tokens& row, const Tokens& full_row) {
  assert(row.size() < full_row.size());
  std::size_t best_hole = 0;
  std::size_t least_misalignment = std::numeric_limits<std::size_t>::max();
  for (std::size_t hole = 0; hole <= row.size(); ++hole) {
    std::size_t total = 0;
    for (std::size_t i = 0; i < row.size(); ++i) total += misalignment(row[i], full_row[i < hole ? i : i + 1]);
    if (total > least_misalignment) continue;
    least_misalignment = total;
    best_hole = hole;
  }
  return best_hole;
}

// Within one line, the hole is the one gap that is wider than all the others, or else the end. A row of
// two tiles has no other gap, so it is compared with those of a full row.
std::size_t hole_by_spacing(const Tokens& line, const Tokens& full_row = {}) {
  const auto gaps_of = [](const Tokens& row) { return std::span(row).subspan(1); };
  if (line.size() == 2 && full_row.size() > 2)
    return line[1].spaces_before > std::ranges::max(gaps_of(full_row), {}, &Token::spaces_before).spaces_before ? 1 : 2;
  if (line.size() < 3) return line.size();
  const auto after_gaps = gaps_of(line);
  const auto widest = std::ranges::max_element(after_gaps, {}, &Token::spaces_before);
  const bool is_unique = std::ranges::count(after_gaps, widest->spaces_before, &Token::spaces_before) == 1;
  return is_unique ? static_cast<std::size_t>(widest - after_gaps.begin()) + 1 : line.size();
}

// The place of the hole among all the cells of a board that is drawn in rows.
std::size_t hole_in_rows(const TokenRows& rows, const Tokens& full_row) {
  const bool is_one_line = rows.front().line == rows.back().line;
  std::size_t cells_before = 0;
  for (const TokenRow& row : rows) {
    if (row.tokens.size() < full_row.size())
      return cells_before +
             (is_one_line ? hole_by_spacing(row.tokens, full_row) : hole_by_columns(row.tokens, full_row));
    cells_before += row.tokens.size();
  }
  return cells_before;
}

// "1,2,3," ends in a delimiter, and not in an empty cell, if another cell is the blank.
TokenRows without_trailing_delimiters(RowSpan given) {
  TokenRows rows(given.begin(), given.end());
  if (count_blanks(flattened(rows)) < 2) return rows;
  for (TokenRow& row : rows)
    if (row.tokens.size() > 1 && row.tokens.back().is_trailing) row.tokens.pop_back();
  return rows;
}

// A single row of an even length as two rows, since it may hold two boards.
TokenRows with_lone_row_halved(const TokenRows& rows) {
  const Tokens& tokens = rows.front().tokens;
  if (rows.size() != 1 || tokens.size() % 2 != 0) return rows;
  const auto middle = tokens.begin() + std::ssize(tokens) / 2;
  return {{{tokens.begin(), middle}, rows.front().line}, {{middle, tokens.end()}, rows.front().line}};
}

struct FoundBoard {
  Board board;
  std::string_view note_on_blank;  // For the description, if the blank was not written as such.
};

Reading reading_of(const std::vector<FoundBoard>& found) {
  const FoundBoard& start = found.front();
  const Shape shape = start.board.shape();
  Reading reading;
  reading.description =
      fmt::format("a {}x{} board{}", shape.rows, shape.cols, found.size() == 2 ? " and its goal" : "");
  if (!start.note_on_blank.empty()) reading.description += fmt::format(" ({})", start.note_on_blank);
  for (const FoundBoard& one : found) reading.boards.push_back(one.board);
  return reading;
}

enum class Wanted : std::uint8_t { one_board, one_or_two_boards };

// Tries the layouts, and remembers what was wrong with them.
class LayoutSearch {
 public:
  LayoutSearch(std::optional<Shape> size, Wanted wanted) : given_size_(size), wanted_(wanted) {}

  // The rows as they are; then without a header of one or two short rows; then, in a single row,
  // without the first number.
  std::optional<Reading> find(const TokenRows& rows) {
    constexpr std::size_t most_header_rows = 2;     // A count of boards, and a size.
    constexpr std::size_t longest_header_row = 2;   // Rows and columns.
    constexpr std::size_t shortest_headed_row = 5;  // A side, and a 2x2 board.
    if (auto reading = try_one_or_two(rows, given_size_)) return reading;
    for (std::size_t skipped = 1; skipped <= most_header_rows && skipped < rows.size(); ++skipped) {
      if (rows[skipped - 1].tokens.size() > longest_header_row) break;
      const TokenRows body(rows.begin() + static_cast<std::ptrdiff_t>(skipped), rows.end());
      if (auto reading = try_after_header(flattened(RowSpan(rows).first(skipped)), body)) return reading;
    }
    const Tokens& tokens = rows.front().tokens;
    if (rows.size() != 1 || tokens.size() < shortest_headed_row || !square_of(tokens.size() - 1)) return std::nullopt;
    auto reading = try_after_header({tokens.front()}, {{{tokens.begin() + 1, tokens.end()}, rows.front().line}});
    if (!reading && shape_fault_ && has_each_tile_once(tokens)) tile_fault_.reset();  // The first number is a tile.
    return reading;
  }

  // Why find() gave nothing.
  [[nodiscard]] Diagnostic fault() const {
    return tile_fault_.value_or(shape_fault_.value_or(Diagnostic{ErrorCode::malformed, "it is not a board"}));
  }

 private:
  // The header must be accounted for: as a side, the size, the number of tiles or the number of boards.
  std::optional<Reading> try_after_header(const Tokens& header, const TokenRows& rows) {
    const int first = value_of(header.front());
    const int last = value_of(header.back());
    const int before_last = header.size() > 1 ? value_of(header[header.size() - 2]) : 0;
    const auto cells = static_cast<std::int64_t>(count_tokens(rows));
    const bool is_one_column = rows.front().tokens.size() == 1;
    const bool shows_no_shape = rows.size() == 1 || is_one_column;
    const bool takes_size_from_header = shows_no_shape && !given_size_ && std::int64_t{before_last} * last == cells;
    auto reading = try_one_or_two(rows, takes_size_from_header ? Shape{before_last, last} : given_size_);
    if (!reading) return std::nullopt;

    const Shape shape = reading->boards.front().shape();
    const auto is_explained = [&](int number) {
      const bool is_a_side = number == shape.rows || number == shape.cols;
      const bool counts_tiles = number == shape.cells() || number == shape.cells() - 1;
      const bool counts_boards = number == 1 || std::cmp_equal(number, reading->boards.size());
      return is_a_side || counts_tiles || counts_boards;
    };
    if (!is_explained(first) || !is_explained(last)) return std::nullopt;
    if (is_one_column && cells % shape.cells() != 0) return std::nullopt;
    const bool may_be_two_problems = header.size() == 1 && first == 2 && reading->boards.size() == 2 && shape.rows != 2;
    if (may_be_two_problems)
      reading->diagnostics.push_back({ErrorCode::ambiguous,
                                      "the two boards were taken as a start and its goal",
                                      {{.option = "batch", .purpose = "to solve each"}}});
    reading->description += ", after a size or count";
    return reading;
  }

  std::optional<Reading> try_one_or_two(const TokenRows& rows, std::optional<Shape> size) {
    if (const auto one = try_board(rows, size)) return reading_of({*one});
    if (wanted_ == Wanted::one_board) return std::nullopt;
    const TokenRows halves = with_lone_row_halved(rows);
    if (halves.size() % 2 != 0) return std::nullopt;
    const std::optional<Diagnostic> fault_as_one_board = std::exchange(tile_fault_, std::nullopt);
    const auto start = try_board(RowSpan(halves).first(halves.size() / 2), size);
    const auto goal = try_board(RowSpan(halves).last(halves.size() / 2), size);
    if (start && goal && start->board.shape() == goal->board.shape()) return reading_of({*start, *goal});
    // One good half shows that two boards were meant, so the other half's fault is the one to report.
    if ((start || goal) && tile_fault_) {
      tile_fault_->cause = fmt::format("in the {} board, {}", start ? "second" : "first", tile_fault_->cause);
    } else {
      tile_fault_ = fault_as_one_board;
    }
    return std::nullopt;
  }

  std::optional<FoundBoard> try_board(RowSpan given, std::optional<Shape> size) {
    assert(!given.empty());
    const TokenRows rows = without_trailing_delimiters(given);
    const Tokens& full_row =
        std::ranges::max_element(rows, {}, [](const TokenRow& row) { return row.tokens.size(); })->tokens;
    Tokens cells = flattened(rows);
    const bool has_blank = count_blanks(cells) > 0;
    const bool has_rows = rows.size() > 1 && full_row.size() > 1;
    const bool is_grid = has_rows && cells.size() + 1 >= rows.size() * full_row.size();  // But for one hole.

    const Shape drawn{static_cast<int>(rows.size()), static_cast<int>(full_row.size())};
    if (is_grid && size && size != drawn && size == Shape{drawn.cols, drawn.rows})
      return misshapen(
          {ErrorCode::mismatch, fmt::format("the board's size is {}x{}, not {}x{}: sizes are rows x columns",
                                            drawn.rows, drawn.cols, size->rows, size->cols)});
    if (!size) size = is_grid ? drawn : square_of(cells.size());
    if (!size && has_rows) return misshapen({ErrorCode::malformed, "the rows of the board differ in length"});
    if (!size && !has_blank) size = square_of(cells.size() + 1);
    if (!size)
      return misshapen({ErrorCode::ambiguous,
                        fmt::format("{} cells do not make a square", cells.size()),
                        {{"size", "RxC", "for the rows and columns"}}});

    const std::int64_t wanted_cells = std::int64_t{size->rows} * size->cols;
    std::string_view note_on_blank;
    if (!has_blank && std::cmp_equal(cells.size() + 1, wanted_cells)) {
      const std::size_t hole = is_grid ? hole_in_rows(rows, full_row) : hole_by_spacing(cells);
      note_on_blank = hole == cells.size() ? "the blank is left off the end" : "the hole is the blank";
      cells.insert(cells.begin() + static_cast<std::ptrdiff_t>(hole), Token{});
    }
    if (std::cmp_not_equal(cells.size(), wanted_cells))
      return misshapen({ErrorCode::malformed, fmt::format("a board of size {}x{} has {} cells, but there are {}",
                                                          size->rows, size->cols, wanted_cells, cells.size())});
    return try_tiles(*size, cells, note_on_blank);
  }

  std::optional<FoundBoard> try_tiles(Shape shape, const Tokens& cells, std::string_view note_on_blank) {
    std::vector<int> tiles(cells.size());
    std::ranges::transform(cells, tiles.begin(), value_of);
    const auto highest = std::ranges::find(tiles, std::ssize(tiles));
    if (count_blanks(cells) == 0 && highest != tiles.end()) {
      *highest = 0;
      note_on_blank = "the highest number is the blank";
    }
    try {
      return FoundBoard{Board(shape, std::move(tiles)), note_on_blank};
    } catch (const Error& error) {
      const ErrorCode code = cells.size() > Board::max_cells ? ErrorCode::too_large : ErrorCode::malformed;
      if (!tile_fault_) tile_fault_ = Diagnostic{code, error.diagnostic().cause};
      return std::nullopt;
    }
  }

  std::nullopt_t misshapen(Diagnostic fault) {
    if (!shape_fault_) shape_fault_ = std::move(fault);
    return std::nullopt;
  }

  std::optional<Shape> given_size_;
  Wanted wanted_;
  std::optional<Diagnostic> shape_fault_;  // Of the first layout whose cells did not fit a shape.
  std::optional<Diagnostic> tile_fault_;   // Of the first whose cells did, but were not each tile once.
};

// Whether the rows end in two boards, of a line each or of a square of lines, and have more before those.
bool looks_like_batch(TokenRows rows, std::optional<Shape> size) {
  constexpr std::size_t smallest_board = 4;
  const auto width_of = [](const TokenRow& row) {
    return row.tokens.size() == 1 ? row.tokens.front().digits.size() : row.tokens.size();  // "708" is three tiles.
  };
  const std::size_t width = width_of(rows.back());
  const auto is_header = [&](const TokenRow& row) { return width_of(row) <= 2 && width_of(row) + 1 < width; };
  std::erase_if(rows, is_header);
  const auto is_board = [&](RowSpan lines) {
    TokenRows board(lines.begin(), lines.end());
    if (is_packed(board)) board = unpacked(std::move(board));
    if (count_tokens(board) < smallest_board) return false;
    Tokens& tokens = board.front().tokens;
    const bool begins_with_its_number = board.size() == 1 && square_of(tokens.size() - 1);
    if (begins_with_its_number && !size) tokens.erase(tokens.begin());
    return LayoutSearch(size, Wanted::one_board).find(board).has_value();
  };
  const auto ends_in_two_boards = [&](std::size_t lines) {
    return lines > 0 && rows.size() > 2 * lines && is_board(RowSpan(rows).last(lines)) &&
           is_board(RowSpan(rows).last(2 * lines).first(lines));
  };
  return ends_in_two_boards(1) || ends_in_two_boards(size ? size->rows : width);
}

// Throws Error, without a place.
Reading boards_in_rows(const TokenRows& rows, std::optional<Shape> size, Wanted wanted) {
  constexpr std::size_t most_tokens = 2 * Board::max_cells + 200;  // With room for a delimiter after each row.
  if (rows.empty()) throw Error(ErrorCode::malformed, "it is empty: there is no board");
  if (count_tokens(rows) > most_tokens)
    throw Error(ErrorCode::too_large, fmt::format("the board is too large: the limit is {} cells", Board::max_cells));
  LayoutSearch search(size, wanted);
  if (auto reading = search.find(is_packed(rows) ? unpacked(rows) : rows)) return *std::move(reading);
  if (wanted == Wanted::one_or_two_boards && looks_like_batch(rows, size))
    throw Error(ErrorCode::ambiguous, "there are more than two boards",
                {{.option = "batch", .purpose = "to solve each"}});
  throw Error(search.fault());
}

}  // namespace

Board board_in(const TokenRows& rows, std::optional<Shape> size) {
  return std::move(boards_in_rows(rows, size, Wanted::one_board).boards.front());
}

Reading boards_in(text::Source& source, std::optional<Shape> size) {
  constexpr std::size_t max_bytes = std::size_t{16} << 20;
  if (source.bytes().size() > max_bytes)
    source.fail(ErrorCode::too_large, "the file is too large for a board: the limit is 16 MiB",
                {{.option = "batch", .purpose = "if it holds many"}});
  text::make_plain(source);
  const text::TextLines lines = text::lines_of(source);
  std::size_t line_at_fault = 0;
  try {
    TokenRows rows;
    GoalClues clues;
    for (const text::TextLine& line : lines) {
      clues.add(line.text);
      line_at_fault = line.number;
      for (TokenRow& row : rows_in(line, source.budget())) rows.push_back(std::move(row));
    }
    line_at_fault = rows.empty() ? 0 : rows.front().line;
    Reading reading = boards_in_rows(rows, size, Wanted::one_or_two_boards);
    reading.warnings = text::file_warnings(reading.diagnostics, source.name());
    if (reading.boards.size() == 1) reading.goal_advice = goal_advice_for(reading.boards.front(), clues);
    if (reading.goal_advice) reading.goal_advice->file = source.name();
    return reading;
  } catch (const Error& error) {
    const bool is_one_typed_line = source.name().empty() && lines.size() == 1;
    text::refuse(text::located(error, source.name(), is_one_typed_line ? 0 : line_at_fault));
  }
}

}  // namespace fewest::tiles::notation

namespace fewest::tiles {

Board Board::parse(std::string_view text) {
  text::Budget budget(detail::no_budgets());
  text::Source source({.bytes = text}, "", budget);
  Reading reading = notation::boards_in(source, std::nullopt);
  if (reading.boards.size() != 1) throw Error(ErrorCode::ambiguous, "there are two boards, where one is wanted");
  return std::move(reading.boards.front());
}

}  // namespace fewest::tiles
