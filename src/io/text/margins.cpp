#include "io/text/margins.hpp"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

#include "text/words.hpp"

namespace fewest::io {
namespace {

// Such as 1 or 1001, which may be cells. But 10 and 11 are more likely sides.
bool could_be_cells(std::int64_t number) {
  return text::consists_of(std::to_string(number), "01") && number != 10 && number != 11;
}

template <class Iterator>
struct Margin {
  Iterator end;                          // The first line that is not in it.
  std::vector<HeaderNumbers> numbers{};  // Of each line that has some, from the outside inwards.
};

// Goes inwards from `line` past titles and numbers. A line of only 0s and 1s is a row, however short,
// until other numbers vouch that there is a header: taking it for one would hide a damaged file.
template <class Iterator>
Margin<Iterator> margin_from(const Source& source, Iterator line, const Iterator& limit, const RowProfile& profile,
                             bool is_vouched_for) {
  Margin<Iterator> margin{line};
  std::size_t settled_lines = 0;  // Of margin.numbers. Any after these may yet turn out to be rows.
  for (; line != limit; ++line) {
    source.passed(line->text.size() + 1);
    const HeaderNumbers numbers = profile.header_numbers_of(line->text);
    if (numbers.empty() && !text::trim(line->text).empty() && !profile.is_title(line->text)) break;
    const bool could_be_row = profile.has_digits() && !numbers.empty() && std::ranges::all_of(numbers, could_be_cells);
    is_vouched_for = is_vouched_for || (!numbers.empty() && !could_be_row);
    const bool follows_doubtful_line = margin.numbers.size() > settled_lines && !is_vouched_for;
    const bool could_be_ends = is_vouched_for && numbers.size() % 2 == 0;
    if (!numbers.empty()) margin.numbers.push_back(numbers);
    if (follows_doubtful_line || (could_be_row && !could_be_ends)) continue;
    margin.end = std::next(line);
    settled_lines = margin.numbers.size();
  }
  margin.numbers.resize(settled_lines);
  return margin;
}

HeaderNumbers concatenated(const std::vector<HeaderNumbers>& lines) {
  HeaderNumbers all;
  for (const HeaderNumbers& numbers : lines) all.insert(all.end(), numbers.begin(), numbers.end());
  return all;
}

// A contest's input may go on with another header and another maze.
void require_one_maze(const Source& source, const TextLines& rows, const RowProfile& profile, std::size_t header_size) {
  for (const TextLine& row : rows) {
    if (profile.header_numbers_of(row.text).size() == header_size)
      source.fail_at(row.number, ErrorCode::ambiguous, "another maze begins here: put each in a file of its own");
    source.passed(row.text.size());
  }
}

// 0 if there is none, and if a quarter of the lines are empty, as in a double-spaced maze.
std::size_t stray_empty_line_in(const TextLines& rows) {
  const auto is_empty = [](const TextLine& line) { return line.text.empty(); };
  const auto empty_lines = std::ranges::count_if(rows, is_empty);
  return empty_lines > 0 && empty_lines * 4 < std::ssize(rows) ? std::ranges::find_if(rows, is_empty)->number : 0;
}

}  // namespace

MarginSplit split_off_margins(const Source& source, TextLines lines) {
  const RowProfile profile(source, lines);
  const auto top = margin_from(source, lines.begin(), lines.end(), profile, false);
  auto bottom = margin_from(source, lines.rbegin(), std::make_reverse_iterator(top.end), profile, !top.numbers.empty());
  if (top.end == bottom.end.base()) return {std::move(lines)};

  MarginSplit split{TextLines(top.end, bottom.end.base())};
  Margins& margins = split.margins;
  margins.above = concatenated(top.numbers);
  std::ranges::reverse(bottom.numbers);  // They were met from the last line upwards.
  margins.below = concatenated(bottom.numbers);
  const auto has_numbers = [&](const TextLine& line) { return !profile.header_numbers_of(line.text).empty(); };
  margins.header_line = std::find_if(lines.begin(), top.end, has_numbers)->number;
  margins.stray_empty_line = stray_empty_line_in(split.rows);
  if (!top.numbers.empty() && !profile.has_digits())
    require_one_maze(source, split.rows, profile, top.numbers.back().size());
  return split;
}

}  // namespace fewest::io
