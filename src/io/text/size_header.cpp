#include "io/text/size_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

#include "io/provenance.hpp"
#include "io/symbols/symbol_grid.hpp"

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
std::optional<HeaderSize> size_at_start(NumberSpan numbers, std::int64_t rows, std::int64_t cols) {
  const auto fits = [&](std::int64_t high, std::int64_t wide) {
    return high > 0 && ((high == rows && wide == cols) || (2 * high + 1 == rows && 2 * wide + 1 == cols));
  };
  const bool has_lone_side = numbers.size() % 2 == 1;  // The numbers of the ends come in pairs.
  if (numbers.size() == 3 && fits(numbers[0], numbers[1])) return HeaderSize{2};
  if (has_lone_side && fits(numbers[0], numbers[0])) return HeaderSize{1};
  if (numbers.size() == 1 && numbers[0] == rows) return HeaderSize{1};
  if (numbers.size() >= 2 && fits(numbers[0], numbers[1])) return HeaderSize{2};
  if (numbers.size() >= 2 && fits(numbers[1], numbers[0])) return HeaderSize{2, true};
  return std::nullopt;
}

// The same, perhaps after a count of one case.
std::optional<HeaderSize> size_in_header(NumberSpan numbers, const grid::Map& map) {
  if (const auto size = size_at_start(numbers, map.rows(), map.cols())) return size;
  if (numbers.empty() || numbers[0] != 1) return std::nullopt;
  auto size = size_at_start(numbers.subspan(1), map.rows(), map.cols());
  if (size) ++size->numbers;
  return size;
}

// Numbers that were meant as the size, and do not fit, show that rows are missing or to spare.
void require_no_wrong_size(const Source& source, NumberSpan above, std::size_t line, const grid::Map& map) {
  const NumberSpan size = at_most(2, above);
  const bool has_the_width = std::ranges::count(size, map.cols()) > 0;
  if (above.size() == 2 || (has_the_width && above.size() != numbers_for_ends))
    source.fail_at(line, ErrorCode::malformed,
                   fmt::format("the header gives the size as {}, but the maze has {} rows and {} columns",
                               fmt::join(size, " "), map.rows(), map.cols()));
}

// Among weights any numbers could be cells, so a line of them that touches the rows is a row that is cut short.
void require_no_short_row(const Source& source, const Block& block, const grid::Map& map) {
  const auto require_apart = [&](const NumberLine& line, std::size_t touching_line) {
    if (line.number == touching_line) refuse_odd_row(source, line.number, line.numbers.size(), map.cols());
  };
  if (!block.above.empty()) require_apart(block.above.back(), block.rows.front().number - 1);
  if (!block.below.empty()) require_apart(block.below.front(), block.rows.back().number + 1);
}

// "1 2" above "3 4" is the size of one row, and also the first of two.
void warn_if_the_size_could_be_a_row(const Block& block, grid::Reading& reading) {
  const NumberLine& header = block.above.back();
  if (header.number + 1 != block.rows.front().number || std::ssize(header.numbers) != reading.map.cols()) return;
  reading.diagnostics.push_back(
      {.code = ErrorCode::ambiguous,
       .cause = "this line was taken for a header: if it is a row of weights, write its numbers with a decimal point",
       .line = header.number});
}

HeaderNumbers all_numbers(std::span<const NumberLine> lines) {
  HeaderNumbers all;
  for (const NumberLine& line : lines) all.insert(all.end(), line.numbers.begin(), line.numbers.end());
  return all;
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

// Unless the maze has marks, these numbers may say where its ends are, and then the corners are not meant.
void report_spare_numbers(NumberSpan spare, std::size_t line, bool are_queries, grid::Reading& reading) {
  constexpr std::size_t most_shown = 12;
  const std::string shown =
      fmt::format("{}{}", fmt::join(at_most(most_shown, spare), " "), spare.size() > most_shown ? " ..." : "");
  if (spare.size() == 1 || has_both_ends(reading))
    return reading.diagnostics.push_back(
        {ErrorCode::ambiguous, fmt::format("the numbers outside the maze ({}) were left out", shown)});
  doubt_ends(
      reading,
      {.code = ErrorCode::missing_ends,
       .cause = are_queries
                    ? fmt::format(
                          "queries follow the map ({}): give one, or put them in a file of their own for routes", shown)
                    : fmt::format("the numbers outside the maze ({}) are not one start and one goal", shown),
       .remedies = {{"from", "ROW,COL", "for the start"}, {"to", "ROW,COL", "for the goal, or both"}},
       .line = line});
}

}  // namespace

bool gives_size(NumberSpan numbers, std::int64_t rows, std::int64_t cols) {
  return size_at_start(numbers, rows, cols).has_value();
}

bool apply_size_header(const Source& source, const Block& block, bool holds_weights, grid::Reading& reading) {
  if (block.above.empty() && block.below.empty()) return false;
  const std::size_t first_line = (block.above.empty() ? block.below : block.above).front().number;
  HeaderNumbers spare = all_numbers(block.above);
  const auto size = size_in_header(spare, reading.map);
  if (size) {
    reading.description += size->is_width_first ? "; a header gives the width and height" : "; a header gives the size";
    if (holds_weights) warn_if_the_size_could_be_a_row(block, reading);
    spare.erase(spare.begin(), spare.begin() + static_cast<std::ptrdiff_t>(size->numbers));
  } else {
    require_no_wrong_size(source, spare, first_line, reading.map);
    if (holds_weights) require_no_short_row(source, block, reading.map);
  }

  // A contest's input often ends with "0 0" or "-1".
  std::span<const NumberLine> below = block.below;
  const auto ends_input = [&](const HeaderNumbers& last) {
    const bool could_be_a_cell = last.size() == 2 && spare.size() + all_numbers(below).size() == numbers_for_ends;
    return !could_be_a_cell && std::ranges::max(last) <= 0 && (last.size() < numbers_for_ends || below.size() > 1);
  };
  if (!below.empty() && ends_input(below.back().numbers)) below = below.first(below.size() - 1);
  const HeaderNumbers after = all_numbers(below);
  spare.insert(spare.end(), after.begin(), after.end());

  if (spare.size() == numbers_for_ends && reading.ends_from != grid::EndsFrom::marks) {
    take_header_ends(source, spare, size && size->is_width_first, first_line, reading);
  } else if (!spare.empty()) {
    report_spare_numbers(spare, below.empty() ? first_line : below.front().number, after.size() > numbers_for_ends,
                         reading);
  }
  return size.has_value();
}

}  // namespace fewest::io
