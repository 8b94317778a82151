#include "io/text/size_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <span>

namespace fewest::io {
namespace {

using NumberSpan = std::span<const std::int64_t>;

constexpr std::size_t numbers_for_ends = 4;

struct HeaderSize {
  std::size_t numbers = 0;  // How many it took.
  bool is_width_first = false;
};

NumberSpan at_most(std::size_t count, NumberSpan numbers) { return numbers.first(std::min(count, numbers.size())); }

// The size at the start of the numbers, if they give the map's. It may count the maze's rooms, and
// leave out the walls between them.
std::optional<HeaderSize> size_at_start(NumberSpan numbers, const grid::Map& map) {
  const auto fits = [&](std::int64_t high, std::int64_t wide) {
    return (high == map.rows() && wide == map.cols()) || (2 * high + 1 == map.rows() && 2 * wide + 1 == map.cols());
  };
  const bool has_lone_side = numbers.size() % 2 == 1;  // The numbers of the ends come in pairs.
  if (has_lone_side && fits(numbers[0], numbers[0])) return HeaderSize{1};
  if (numbers.size() == 1 && numbers[0] == map.rows()) return HeaderSize{1};
  if (numbers.size() >= 2 && fits(numbers[0], numbers[1])) return HeaderSize{2};
  if (numbers.size() >= 2 && fits(numbers[1], numbers[0])) return HeaderSize{2, true};
  return std::nullopt;
}

// The same, perhaps after a count of one case.
std::optional<HeaderSize> size_in_header(NumberSpan numbers, const grid::Map& map) {
  if (const auto size = size_at_start(numbers, map)) return size;
  if (numbers.empty() || numbers[0] != 1) return std::nullopt;
  auto size = size_at_start(numbers.subspan(1), map);
  if (size) ++size->numbers;
  return size;
}

// Numbers that were meant as the size, and do not fit, show that rows are missing or to spare.
void require_no_wrong_size(const Source& source, const Margins& margins, const grid::Map& map) {
  const NumberSpan size = at_most(2, margins.above);
  const bool has_the_width = std::ranges::count(size, map.cols()) > 0;
  const bool is_meant_as_size =
      margins.above.size() == 2 || (has_the_width && margins.above.size() != numbers_for_ends);
  if (is_meant_as_size)
    source.fail_at(margins.header_line, ErrorCode::malformed,
                   fmt::format("the header gives the size as {}, but the maze has {} rows and {} columns",
                               fmt::join(size, " "), map.rows(), map.cols()));
}

void take_header_ends(const Source& source, NumberSpan numbers, bool is_x_first, std::size_t line,
                      grid::Reading& reading) {
  assert(numbers.size() == numbers_for_ends);
  using BothEnds = std::array<Cell, 2>;
  const grid::Map& map = reading.map;
  const auto ends_counted_from = [&](std::int64_t origin) {
    const auto cell_at = [&](std::int64_t first, std::int64_t second) {
      if (is_x_first) std::swap(first, second);
      return reading.to_map({static_cast<int>(first - origin), static_cast<int>(second - origin)});
    };
    return BothEnds{cell_at(numbers[0], numbers[1]), cell_at(numbers[2], numbers[3])};
  };
  const auto are_inside = [&](const BothEnds& ends) { return map.contains(ends[0]) && map.contains(ends[1]); };
  const auto are_open = [&](const BothEnds& ends) { return map.is_open(ends[0]) && map.is_open(ends[1]); };

  const BothEnds from_0 = ends_counted_from(0);
  const BothEnds from_1 = ends_counted_from(1);
  const bool counts_from_1 = are_inside(from_0) ? !are_open(from_0) && are_open(from_1) : are_inside(from_1);
  const BothEnds& ends = counts_from_1 ? from_1 : from_0;
  if (!are_inside(ends))
    source.fail_at(line, ErrorCode::outside_map,
                   fmt::format("the ends {} are outside the maze", fmt::join(numbers, " ")));

  const auto warn = [&](std::string cause) {
    reading.diagnostics.push_back({ErrorCode::ambiguous,
                                   std::move(cause),
                                   {{"from", "ROW,COL", "for another start"}, {"to", "ROW,COL", "for another goal"}}});
  };
  if (counts_from_1) warn("the ends in its header were taken to count from 1, since they do not fit otherwise");
  const bool order_matters = numbers[0] != numbers[1] || numbers[2] != numbers[3];
  if (map.rows() == map.cols() && order_matters)
    warn("the maze is square, so its header's ends could be row, column or x, y, and the first was taken");
  reading.starts = {ends[0]};
  reading.goals = {ends[1]};
  reading.ends_from = grid::EndsFrom::marks;
}

// A contest's input often ends with "0 0".
bool is_end_of_input(NumberSpan numbers) {
  return numbers.size() < numbers_for_ends && std::ranges::count(numbers, 0) == std::ssize(numbers);
}

}  // namespace

void apply_size_header(const Source& source, const Margins& margins, grid::Reading& reading) {
  const auto size = size_in_header(margins.above, reading.map);
  if (size) {
    reading.description += size->is_width_first ? "; a header gives the width and height" : "; a header gives the size";
  } else {
    require_no_wrong_size(source, margins, reading.map);
    if (margins.stray_empty_line != 0)
      reading.diagnostics.push_back(
          {.code = ErrorCode::ambiguous,
           .cause = "this line is empty, and the rows on both sides of it were read as one maze",
           .line = margins.stray_empty_line});
  }

  const NumberSpan after_size = NumberSpan(margins.above).subspan(size ? size->numbers : 0);
  HeaderNumbers spare(after_size.begin(), after_size.end());
  if (!is_end_of_input(margins.below)) spare.insert(spare.end(), margins.below.begin(), margins.below.end());
  if (spare.size() == numbers_for_ends && reading.ends_from != grid::EndsFrom::marks) {
    take_header_ends(source, spare, size && size->is_width_first, margins.header_line, reading);
  } else if (!spare.empty()) {
    constexpr std::size_t most_shown = 12;
    reading.diagnostics.push_back({ErrorCode::ambiguous, fmt::format("the numbers outside the maze ({}) were left out",
                                                                     fmt::join(at_most(most_shown, spare), " "))});
  }
}

}  // namespace fewest::io
