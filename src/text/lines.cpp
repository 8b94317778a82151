#include "text/lines.hpp"

#include <algorithm>

namespace fewest::text {

TextLines lines_of(const Source& source) {
  // The tallest map has a million rows, and a drawing may take several lines for each.
  constexpr std::size_t max_lines = 4'000'000;
  constexpr char dos_end_of_file = '\x1A';
  const std::string_view text = source.bytes();
  TextLines lines;
  for (std::size_t begin = 0; begin < text.size();) {
    if (lines.size() == max_lines)
      source.fail(ErrorCode::too_large, "the file is too large: the limit is 4,000,000 lines");
    const std::size_t end = std::min(text.find('\n', begin), text.size());
    std::string_view line = text.substr(begin, end - begin);
    while (line.ends_with('\r') || line.ends_with(dos_end_of_file)) line.remove_suffix(1);
    lines.push_back({line, lines.size() + 1});
    source.passed(line.size() + 1);
    begin = end + 1;
  }
  return lines;
}

}  // namespace fewest::text
