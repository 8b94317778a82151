#include "io/text/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "io/text/gaps.hpp"
#include "io/text/line_roles.hpp"

namespace fewest::io {
namespace {

class BlockFinder {
 public:
  BlockFinder(const Source& source, const TextLines& lines, const RowPattern& pattern, const grid::ReadOptions& options,
              bool expects_several)
      : source_(source),
        lines_(lines),
        pattern_(pattern),
        roles_(roles_of_lines(source, lines, pattern)),
        judge_(source, lines, roles_, pattern, options, expects_several),
        expects_several_(expects_several) {}

  std::vector<Block> find() {
    std::vector<LineRange> mazes = find_mazes();
    if (mazes.empty()) return {};
    for (LineRange& maze : mazes) check_first_and_last_rows(maze);
    std::vector<Diagnostic> warnings = set_scraps_aside(mazes);
    std::vector<Block> blocks(mazes.size());
    for (std::size_t at = 0; at < mazes.size(); ++at) {
      take_rows(mazes[at], blocks[at]);
      take_asides(at == 0 ? 0 : mazes[at - 1].end, mazes[at].begin, blocks[at].above, blocks[at].titles);
    }
    take_asides(mazes.back().end, lines_.size(), blocks.back().below, blocks.back().footers);
    blocks.front().warnings = std::move(warnings);
    if (expects_several_)
      for (Block& block : blocks) warn_of_drawings_set_aside(block);
    require_no_floors(mazes, blocks);
    if (blocks.size() > 1) share_out_numbers(blocks);
    return blocks;
  }

 private:
  // In a batch, a rule as wide as the rows parts two mazes.
  [[nodiscard]] bool is_row(std::size_t at) const {
    const bool parts_mazes = expects_several_ && is_solid(lines_[at].text);
    return roles_[at].role == Role::row || (roles_[at].role == Role::doubtful && !parts_mazes);
  }

  [[nodiscard]] std::vector<LineRange> find_mazes() const {
    constexpr std::size_t most_header_lines = 8;
    std::vector<LineRange> mazes;
    std::vector<LineRange> runs;
    std::vector<HeaderNumbers> header;
    for (std::size_t at = 0; at <= lines_.size(); ++at) {
      if (at < lines_.size() && roles_[at].role == Role::blank) continue;
      if (at < lines_.size() && is_row(at)) {
        if (runs.empty() || runs.back().end != at) runs.push_back({at, at});
        ++runs.back().end;
        ++runs.back().rows;
        continue;
      }
      if (!runs.empty()) {
        for (const LineRange& maze : judge_.mazes_in(std::exchange(runs, {}), header)) mazes.push_back(maze);
        header.clear();
      }
      if (at == lines_.size() || roles_[at].role != Role::numbers) continue;
      if (header.size() == most_header_lines) header.erase(header.begin());
      header.push_back(header_numbers_in(lines_[at].text));
    }
    return mazes;
  }

  // A drawing's short rows may be padded, so nothing later would notice a banner made of its own walls.
  void check_first_and_last_rows(LineRange& maze) {
    constexpr std::uint32_t slack = 2;  // For a mark outside the wall, or the corners of a line drawing.
    if (!pattern_.is_drawing() || maze.rows < 4) return;
    const auto inner = std::span(roles_).subspan(maze.begin + 1, maze.end - maze.begin - 2);
    const std::uint32_t width = std::ranges::max(inner, {}, &LineRole::width).width;
    if (std::ranges::count(inner, width, &LineRole::width) * 4 < std::ssize(inner) * 3) return;
    // Both outer walls may be longer than rows that have lost their last spaces.
    const bool are_outer_walls = pattern_.knows(" ") && roles_[maze.begin].width == roles_[maze.end - 1].width;
    for (const std::size_t edge : {maze.begin, maze.end - 1}) {
      const bool is_top = edge == maze.begin;
      const std::uint32_t own_width = roles_[edge].width;
      const bool has_wall_inside = is_solid(lines_[is_top ? edge + 1 : edge - 1].text);
      const bool is_long = own_width > width + slack;
      const bool is_short = pattern_.knows(" ") && own_width > 1 && own_width < width && !is_solid(lines_[edge].text);
      if (is_long && is_solid(lines_[edge].text)) {
        if (are_outer_walls && !has_wall_inside) continue;
        roles_[edge].role = Role::text;
        maze = {maze.begin + (is_top ? 1 : 0), maze.end - (is_top ? 0 : 1), maze.rows - 1};
      } else if (is_long || (is_short && has_wall_inside)) {
        roles_[edge].role = Role::doubtful;
      }
    }
  }

  // Beside a maze, a lone row of another width is a rule or an answer, and a column or two a list of places.
  std::vector<Diagnostic> set_scraps_aside(std::vector<LineRange>& mazes) {
    const auto cells_of = [&](const LineRange& maze) { return maze.rows * roles_[maze.begin].width; };
    const LineRange largest =
        std::ranges::max(mazes, {}, [&](const LineRange& maze) { return std::pair(maze.rows > 1, cells_of(maze)); });
    const std::uint32_t width = roles_[largest.begin].width;
    std::vector<Diagnostic> warnings;
    std::erase_if(mazes, [&](const LineRange& maze) {
      const bool has_header = maze.begin > 0 && roles_[maze.begin - 1].role == Role::numbers;
      const bool is_rule = maze.rows == 1 && pattern_.is_drawing() && is_solid(lines_[maze.begin].text);
      const bool is_thin = roles_[maze.begin].width != width && (maze.rows == 1 || roles_[maze.begin].width <= 2);
      if (largest.rows == 1 || maze.begin == largest.begin || (has_header && expects_several_) || !(is_rule || is_thin))
        return false;
      for (std::size_t at = maze.begin; at < maze.end; ++at)
        if (roles_[at].role != Role::blank) roles_[at].role = Role::text;
      if (!is_rule && warnings.empty())
        warnings.push_back(
            {.code = ErrorCode::ambiguous,
             .cause = "this line has cells, but is apart from the maze and not of its width, and was left out",
             .line = lines_[maze.begin].number});
      return true;
    });
    return warnings;
  }

  void take_rows(LineRange maze, Block& block) const {
    for (std::size_t at = maze.begin; at < maze.end; ++at) {
      block.rows.push_back({roles_[at].role == Role::blank ? "" : lines_[at].text, lines_[at].number});
      if (roles_[at].role != Role::doubtful || block.doubtful_line != 0) continue;
      block.doubtful_line = lines_[at].number;
      block.doubtful_line_fits =
          roles_[at].width == roles_[at == maze.begin && maze.rows > 1 ? at + 1 : maze.begin].width;
    }
  }

  void take_asides(std::size_t begin, std::size_t end, std::vector<NumberLine>& numbers, TextLines& texts) const {
    for (std::size_t at = begin; at < end; ++at) {
      if (roles_[at].role == Role::numbers) {
        numbers.push_back({header_numbers_in(lines_[at].text), lines_[at].number});
      } else if (!text::trim(lines_[at].text).empty()) {
        texts.push_back(lines_[at]);
      }
      source_.passed(lines_[at].text.size());
    }
  }

  // One pattern of rows serves a whole input, so a maze in another style passes for a title. It is told from words
  // by having several lines in a row that are mostly not letters.
  static void warn_of_drawings_set_aside(Block& block) {
    constexpr std::size_t least_rows = 3;
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    for (const TextLines* const lines : {&block.titles, &block.footers}) {
      std::size_t rows = 0;
      for (std::size_t at = 0; at < lines->size(); ++at) {
        const auto& line = (*lines)[at];
        if (at > 0 && (*lines)[at - 1].number + 1 != line.number) rows = 0;
        rows = 2 * std::ranges::count_if(line.text, is_letter) < std::ssize(line.text) ? rows + 1 : 0;
        if (rows != least_rows) continue;
        block.warnings.push_back(
            {.code = ErrorCode::ambiguous,
             .cause = "the lines from here look like a maze in another style than the rest, and were left out",
             .line = (*lines)[at + 1 - least_rows].number});
      }
    }
  }

  // Whether the numbers are three sides, of which the first mazes have as many cells.
  [[nodiscard]] bool gives_three_sides(const HeaderNumbers& sides, std::span<const LineRange> floors) const {
    const std::int64_t width = roles_[floors[0].begin].width;
    std::int64_t cells = 0;
    for (const LineRange& floor : floors) cells += static_cast<std::int64_t>(floor.rows) * width;
    return sides.size() == 3 && std::ranges::min(sides) > 1 && std::ranges::count(sides, width) > 0 &&
           cells % sides[2] == 0 && sides[0] * sides[1] == cells / sides[2];
  }

  // Whether they are of one shape, with the only start on one and the only goal on another.
  [[nodiscard]] bool share_their_ends(std::span<const LineRange> floors) const {
    EndCount in_all;
    for (const LineRange& floor : floors) {
      if (floor.rows != floors[0].rows || roles_[floor.begin].width != roles_[floors[0].begin].width) return false;
      const EndCount ends = judge_.ends_in(floor);
      if (ends.starts > 0 && ends.goals > 0) return false;
      in_all = {in_all.starts + ends.starts, in_all.goals + ends.goals};
    }
    return in_all.starts == 1 && in_all.goals == 1;
  }

  void require_no_floors(const std::vector<LineRange>& mazes, const std::vector<Block>& blocks) const {
    std::size_t count = 1;  // Of those that share the first header.
    while (count < blocks.size() && blocks[count].above.empty()) ++count;
    const std::span floors(mazes.data(), count);
    const bool has_sides = !blocks[0].above.empty() && gives_three_sides(blocks[0].above.back().numbers, floors);
    if (has_sides || (count > 1 && share_their_ends(floors)))
      source_.fail_at(blocks[0].rows.front().number, ErrorCode::unsupported,
                      "these are the floors of a three-dimensional maze, and only flat mazes are solved");
  }

  // A count may come first. Each header then has as many lines as the first, and the rest follow the maze before.
  static void share_out_numbers(std::vector<Block>& blocks) {
    std::vector<NumberLine>& first = blocks[0].above;
    const bool begins_with_one_number = !first.empty() && first[0].numbers.size() == 1;
    const bool is_right_count = begins_with_one_number && std::cmp_equal(first[0].numbers[0], blocks.size());
    const bool is_extra_line = first.size() > 1 ? is_right_count || first.size() == blocks[1].above.size() + 1
                                                : is_right_count && blocks[1].above.empty();
    const bool has_count = begins_with_one_number && is_extra_line;
    if (has_count && !is_right_count)
      blocks[0].warnings.push_back(
          {.code = ErrorCode::mismatch,
           .cause = fmt::format("this line counts {} mazes, but {} were found", first[0].numbers[0], blocks.size()),
           .line = first[0].number});
    if (has_count) first.erase(first.begin());
    for (std::size_t at = 1; at < blocks.size(); ++at) {
      std::vector<NumberLine>& between = blocks[at].above;
      const auto header = between.end() - static_cast<std::ptrdiff_t>(std::min(first.size(), between.size()));
      blocks[at - 1].below.assign(between.begin(), header);
      between.erase(between.begin(), header);
    }
  }

  const Source& source_;
  const TextLines& lines_;
  const RowPattern& pattern_;
  std::vector<LineRole> roles_;
  GapJudge judge_;
  bool expects_several_;
};

}  // namespace

std::vector<Block> find_blocks(const Source& source, const TextLines& lines, const RowPattern& pattern,
                               const grid::ReadOptions& options, bool expects_several) {
  return BlockFinder(source, lines, pattern, options, expects_several).find();
}

}  // namespace fewest::io
