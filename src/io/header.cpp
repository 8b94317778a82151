// The numbers round a maze, as contest judges and course files have them: perhaps a count of
// cases, then the size, then perhaps the start and the goal.
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "io/page.hpp"

namespace fewest::io {
namespace {

using grid::Cell;
using Numbers = std::span<const std::int64_t>;

struct Size {
  std::size_t numbers = 0;  // How many it took.
  bool width_first = false;
};

// A size may count a maze's rooms, and leave out the walls between them.
std::optional<Size> size_in(Numbers numbers, int rows, int cols) {
  const auto fits = [&](std::int64_t high, std::int64_t wide) {
    return (high == rows && wide == cols) || (2 * high + 1 == rows && 2 * wide + 1 == cols);
  };
  const bool even = numbers.size() % 2 == 0;
  if (!even && fits(numbers[0], numbers[0])) return Size{1};
  if (numbers.size() == 1 && numbers[0] == rows) return Size{1};
  if (numbers.size() >= 2 && fits(numbers[0], numbers[1])) return Size{2};
  if (numbers.size() >= 2 && fits(numbers[1], numbers[0])) return Size{2, true};
  return std::nullopt;
}

void take_ends(const Source& source, const Page& page, Numbers numbers, bool width_first, grid::Reading& reading) {
  const auto ends_from = [&](std::int64_t origin) {
    std::vector<Cell> ends;
    for (std::size_t i = 0; i < 4; i += 2) {
      const Cell place{static_cast<int>(numbers[width_first ? i + 1 : i] - origin),
                       static_cast<int>(numbers[width_first ? i : i + 1] - origin)};
      ends.push_back(reading.to_map(place));
    }
    return ends;
  };
  const auto all = [&](const std::vector<Cell>& ends, auto test) {
    return std::ranges::all_of(ends, [&](Cell cell) { return (reading.map.*test)(cell); });
  };
  std::vector<Cell> ends = ends_from(0);
  const bool from_one = all(ends, &grid::Map::contains)
                            ? !all(ends, &grid::Map::is_open) && all(ends_from(1), &grid::Map::is_open)
                            : all(ends_from(1), &grid::Map::contains);
  if (from_one) {
    ends = ends_from(1);
    reading.warnings.emplace_back("the ends in its header were taken to count from 1, since they do not fit otherwise");
  }
  if (!all(ends, &grid::Map::contains))
    source.fail(page.header_line, fmt::format("the ends {} are outside the maze", fmt::join(numbers, " ")));
  if (reading.map.rows() == reading.map.cols() && (numbers[0] != numbers[1] || numbers[2] != numbers[3]))
    reading.warnings.emplace_back(
        "the maze is square, so its header's ends could be row, column or x, y; the first was taken, and --from and "
        "--to settle it");
  reading.starts = {ends[0]};
  reading.goals = {ends[1]};
  reading.ends_from = grid::EndsFrom::marks;
}

}  // namespace

void apply_header(const Source& source, const Page& page, grid::Reading& reading) {
  const int rows = reading.map.rows();
  const int cols = reading.map.cols();
  Numbers above = page.above;
  auto size = above.empty() ? std::nullopt : size_in(above, rows, cols);
  if (!size && above.size() > 1 && above[0] == 1 && size_in(above.subspan(1), rows, cols))
    size = size_in(above = above.subspan(1), rows, cols);
  if (!size && !above.empty() && above.size() != 4) {
    const bool names_the_width = std::ranges::count(above.first(std::min<std::size_t>(above.size(), 2)), cols) > 0;
    if (names_the_width || above.size() == 2)
      source.fail(page.header_line,
                  fmt::format("the header gives the size as {}, but the maze has {} rows and {} columns",
                              fmt::join(above.first(std::min<std::size_t>(above.size(), 2)), " "), rows, cols));
  }
  if (!size && page.first_gap != 0)
    reading.warnings.push_back(
        fmt::format("line {} is empty, and the rows on both sides of it were read as one maze", page.first_gap));

  std::vector<std::int64_t> rest(above.begin() + static_cast<std::ptrdiff_t>(size ? size->numbers : 0), above.end());
  const bool is_terminator =
      std::ranges::all_of(page.below, [](std::int64_t number) { return number == 0; }) && page.below.size() < 4;
  if (!is_terminator) rest.insert(rest.end(), page.below.begin(), page.below.end());
  if (size)
    reading.description += size->width_first ? "; a header gives the width and height" : "; a header gives the size";
  if (rest.size() == 4 && reading.ends_from != grid::EndsFrom::marks) {
    take_ends(source, page, rest, size && size->width_first, reading);
  } else if (!rest.empty()) {
    rest.resize(std::min<std::size_t>(rest.size(), 12));
    reading.warnings.push_back(fmt::format("the numbers outside the maze ({}) were left out", fmt::join(rest, " ")));
  }
}

}  // namespace fewest::io
