// Drawings of rooms with thin walls between them, in three styles:
//
//   +--+--+     ┌─┬─┐     _ _
//   |     |     │ ╵ │    |_  |
//   +--+  +     └───┘    |_ _|
//
// The first has a line for the walls and a line for the rooms, and its posts may be anything or
// blank. The others have one line for both. All become a map with a cell for each room, wall and post.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "grid/map_data.hpp"
#include "grid/steps.hpp"
#include "io/formats.hpp"
#include "io/legend.hpp"
#include "support/words.hpp"

namespace fewest::io {
namespace {

using grid::Cell;

bool is_upright(char32_t c) { return c == '|' || (c > 127 && is_among(U"│┃║╎┆¦", c)); }
bool is_level(char32_t c) { return c == '-' || c == '_' || c == '=' || (c > 127 && is_among(U"─━═╌┄—‾", c)); }
bool reaches_down(char32_t c) { return is_upright(c) || is_among(U"┌┐├┤┬┼╷╭╮┏┓┣┫┳╋╻╔╗╠╣╦╬", c); }
bool reaches_right(char32_t c) { return is_level(c) || is_among(U"┌└├┬┴┼╶╭╰┏┗┣┳┻╋╺╔╚╠╦╩╬", c); }

class Lattice {
 public:
  Lattice(const Source& source, const Lines& lines) : source_(source), lines_(lines) {}

  // Finds the spacing of the walls. False if the drawing is not of this kind.
  bool measure() {
    std::size_t strokes = 0, others = 0, uprights = 0, underscores = 0, levels = 0, shared_lines = 0;
    Spacing across;
    Spacing down;
    for (std::size_t y = 0; y < lines_.size(); ++y) {
      const std::u32string line = text_at(y);
      bool has_level = false, has_upright = false;
      for (std::size_t x = 0; x < line.size(); ++x) {
        const char32_t c = line[x];
        const bool joint = c == '+' || (is_box_drawing(c) && !is_level(c));
        if (is_upright(c) || joint) across.add(x);
        has_upright = has_upright || is_upright(c);
        has_level = has_level || is_level(c) || (joint && !is_upright(c));
        uprights += is_upright(c) ? 1 : 0;
        levels += is_level(c) ? 1 : 0;
        underscores += c == '_' ? 1 : 0;
        if (c != ' ' && c != '.' && c != 'o') ++(is_upright(c) || is_level(c) || joint ? strokes : others);
      }
      if (has_level) down.add(y);
      shared_lines += has_level && has_upright ? 1 : 0;
      if (others > 64 + strokes * 2) return false;
    }
    if (uprights == 0 || levels == 0 || others * 2 > strokes || across.period < 2) return false;
    left_ = across.first;
    width_ = across.period;
    cols_ = static_cast<int>((across.last - across.first) / width_);
    underscored_ = underscores * 2 > levels && shared_lines > 0;
    height_ = underscored_ ? 1 : down.period;
    top_ = down.first;
    rows_ =
        static_cast<int>(((underscored_ ? lines_.size() - 1 : down.last) - top_) / std::max<std::size_t>(height_, 1));
    if (height_ == 0 || rows_ == 0) return false;
    if (height_ == 1 && !underscored_ && std::ranges::none_of(text_at(top_), is_box_drawing)) return false;
    if (const auto last = text_at(lines_.size() - 1);
        !underscored_ && down.last + 1 < lines_.size() && std::ranges::count_if(last, is_upright) > 1)
      source_.fail(lines_.back().number, "it is cut short: the last rooms have no wall below them");
    return true;
  }

  grid::Reading read() {
    require_readable_size(source_, 2 * std::int64_t{rows_} + 1, 2 * std::int64_t{cols_} + 1);
    open_ = grid::BitGrid(2 * rows_ + 1, 2 * cols_ + 1);
    for (int row = 0; row <= rows_; ++row) {
      read_level_walls(row);
      if (row < rows_) read_rooms(row);
    }
    const auto gaps = close_gaps();
    reading_.map = grid::MapData::make(std::move(open_));
    reading_.in_rooms = true;
    reading_.description = fmt::format("a drawing of rooms, in {} and {}", support::counted(rows_, "row"),
                                       support::counted(cols_, "column"));
    if (!reading_.starts.empty() || !reading_.goals.empty()) reading_.ends_from = grid::EndsFrom::marks;
    if (reading_.starts.empty() || reading_.goals.empty()) take_gaps_as_ends(reading_, gaps);
    return std::move(reading_);
  }

 private:
  // The greatest step that all the positions lie on.
  struct Spacing {
    std::size_t first = ~std::size_t{0}, last = 0, period = 0;

    void add(std::size_t at) {
      if (first != ~std::size_t{0} && (period == 0 || at % period != first % period))
        period = std::gcd(period, std::max(at, first) - std::min(at, first));
      first = std::min(first, at);
      last = std::max(last, at);
    }
  };

  [[nodiscard]] std::u32string text_at(std::size_t y) const {
    std::u32string line;
    for (std::string_view rest = lines_[y].text; !rest.empty();) line += take_character(rest);
    source_.passed(lines_[y].text.size());
    line.resize(std::max(line.size(), left_ + width_ * cols_ + 1), ' ');
    return line;
  }

  void read_level_walls(int row) {
    const std::u32string line = text_at(top_ + height_ * row);
    for (int col = 0; col < cols_; ++col) {
      const std::u32string_view between = std::u32string_view(line).substr(left_ + width_ * col + 1, width_ - 1);
      open_.set({2 * row, 2 * col + 1}, std::ranges::none_of(between, is_level));
      if (height_ > 1 && (row == 0 || row == rows_)) take_marks(between, {std::min(row, rows_ - 1), col});
    }
  }

  void read_rooms(int row) {
    const std::size_t first = top_ + height_ * row + (height_ > 1 || underscored_ ? 1 : 0);
    for (std::size_t y = first; y < first + std::max<std::size_t>(height_ - 1, 1); ++y) {
      const std::u32string line = text_at(y);
      for (int col = 0; col <= cols_; ++col) {
        const std::size_t x = left_ + width_ * col;
        const Cell wall{2 * row + 1, 2 * col};
        open_.set(wall, !reaches_down(line[x]) && line[x] != '#' && (y == first || open_.at(wall)));
        if (col == 0 || col == cols_) take_marks({&line[x], 1}, {row, std::min(col, cols_ - 1)});
        if (col == cols_) continue;
        open_.set({2 * row + 1, 2 * col + 1}, true);
        take_marks(std::u32string_view(line).substr(x + 1, width_ - 1), {row, col});
      }
    }
  }

  void take_marks(std::u32string_view text, Cell room) {
    const Cell cell{2 * room.row + 1, 2 * room.col + 1};
    for (const char32_t c : text) {
      if (c == ' ' || c == '.' || reaches_right(c) || reaches_down(c) || is_box_drawing(c)) continue;
      reading_.marks[to_utf8(c)].push_back(cell);
      if (as_mark(c) == Meaning::start) reading_.starts.push_back(cell);
      if (as_mark(c) == Meaning::goal) reading_.goals.push_back(cell);
    }
  }

  // Returns the room behind each gap in the outer wall.
  std::vector<std::vector<Cell>> close_gaps() {
    auto gaps = outer_gaps(grid::MapData::make(open_));
    for (std::vector<Cell>& gap : gaps)
      gap = {{std::clamp(gap[0].row, 1, 2 * rows_ - 1), std::clamp(gap[0].col, 1, 2 * cols_ - 1)}};
    for (const int row : {0, 2 * rows_}) open_.fill(row, 0, open_.cols, false);
    for (int row = 0; row < open_.rows; ++row)
      for (const int col : {0, 2 * cols_}) open_.set({row, col}, false);
    return gaps;
  }

  const Source& source_;
  const Lines& lines_;
  std::size_t left_ = 0, top_ = 0, width_ = 0, height_ = 0;  // Of a room with one wall, in characters.
  int rows_ = 0, cols_ = 0;
  bool underscored_ = false;
  grid::BitGrid open_;
  grid::Reading reading_;
};

}  // namespace

std::optional<grid::Reading> read_lattice(const Source& source, Lines lines) {
  std::erase_if(lines, [](const Line& line) { return line.text.empty(); });
  if (lines.size() < 2 || lines[0].text.substr(0, 4096).find_first_of("-_=\xE2") == std::string_view::npos)
    return std::nullopt;
  Lattice lattice(source, lines);
  if (!lattice.measure()) return std::nullopt;
  return lattice.read();
}

}  // namespace fewest::io
