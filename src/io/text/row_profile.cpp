#include "io/text/row_profile.hpp"

#include <algorithm>
#include <map>

#include "text/numbers.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

constexpr std::string_view cell_separators = " \t,;\"";
constexpr std::size_t profiled_bytes = 4096;  // Of each line.

// Digits count as one character, and so do the pieces of a line drawing.
char32_t family_of(char32_t c) {
  if (text::is_digit(c)) return '0';
  return text::is_box_drawing(c) || c == '+' || c == '|' || c == '-' ? '+' : c;
}

// A letter of any script. The middle dot is left out, being a common floor.
bool is_prose_character(char32_t c) {
  const bool is_alphabetic = c >= U'¡' && c < 0x2000 && c != U'·';
  const bool is_east_asian = c >= 0x3040 && c <= 0xD7A3;
  return text::is_letter(c) || is_alphabetic || is_east_asian;
}

bool is_cell_separator(char32_t c) {
  return c < text::ascii_end && text::contains(cell_separators, static_cast<char>(c));
}

// A header is a count, a size and two ends at most, each a whole number with no leading zero.
HeaderNumbers as_header_numbers(const std::vector<std::string_view>& words) {
  constexpr std::size_t most_numbers = 7;
  constexpr std::size_t most_digits = 7;  // Those of Map::max_side.
  if (words.size() > most_numbers) return {};
  HeaderNumbers numbers;
  for (const std::string_view word : words) {
    const auto number = text::to_integer(word);
    const bool has_leading_zero = word.size() > 1 && word.front() == '0';
    if (!number || *number < 0 || word.size() > most_digits || has_leading_zero) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace

// How a line's characters compare with those of the rows.
struct RowProfile::Strangeness {
  std::size_t common_characters = 0;
  std::size_t strange_characters = 0;
  std::size_t strange_words = 0;  // With two or more strange characters, since one may be a mark.
  std::size_t longest_prose = 0;  // Strange letters in a row.
};

RowProfile::RowProfile(const Source& source, const TextLines& lines) {
  constexpr std::size_t sample_size = 200;
  const std::size_t stride = 1 + lines.size() / sample_size;
  std::map<char32_t, std::size_t> lines_with_family;
  std::map<char32_t, std::size_t> uses_of_family;
  std::map<std::size_t, std::size_t> bytes_by_word_count;
  std::size_t characters = 0;
  std::size_t sampled_lines = 0;
  for (std::size_t i = 0; i < lines.size(); i += stride) {
    std::string_view rest = text::trim(lines[i].text);
    if (rest.empty()) continue;
    ++sampled_lines;
    longest_line_ = std::max(longest_line_, rest.size());
    rest = rest.substr(0, profiled_bytes);
    bytes_by_word_count[text::words_of(rest, cell_separators).size()] += rest.size();
    std::set<char32_t> families;
    for (; !rest.empty(); ++characters) {
      const char32_t family = family_of(text::take_character(rest));
      ++uses_of_family[family];
      if (families.insert(family).second) ++lines_with_family[family];
    }
    source.passed(lines[i].text.size() * stride);  // The system has read ahead over the lines between.
  }
  if (sampled_lines == 0) return;

  // A family is common if two lines in five have it. A letter must also be one character in twelve,
  // which is more than any but the commonest is in prose.
  for (const auto& [family, line_count] : lines_with_family) {
    const bool is_widespread = line_count * 5 >= sampled_lines * 2 && (line_count > 1 || sampled_lines == 1);
    const bool is_only_prose = is_prose_character(family) && uses_of_family[family] * 12 < characters;
    if (is_widespread && !is_only_prose && !is_cell_separator(family)) common_.insert(family);
  }
  usual_words_ =
      std::ranges::max_element(bytes_by_word_count, {}, [](const auto& entry) { return entry.second; })->first;
}

RowProfile::Strangeness RowProfile::strangeness_of(const std::vector<std::string_view>& words) const {
  Strangeness found;
  for (std::string_view word : words) {
    std::size_t strange_in_word = 0;
    std::size_t prose_in_a_row = 0;
    while (!word.empty()) {
      const char32_t c = text::take_character(word);
      const bool is_common = common_.contains(family_of(c));
      ++(is_common ? found.common_characters : strange_in_word);
      prose_in_a_row = !is_common && is_prose_character(c) ? prose_in_a_row + 1 : 0;
      found.longest_prose = std::max(found.longest_prose, prose_in_a_row);
    }
    found.strange_characters += strange_in_word;
    if (strange_in_word > 1) ++found.strange_words;
  }
  return found;
}

bool RowProfile::is_title(std::string_view line) const {
  const std::string_view start = text::trim(line).substr(0, profiled_bytes);
  const auto words = text::words_of(start, cell_separators);
  const auto [common, strange, strange_words, longest_prose] = strangeness_of(words);
  const bool has_words_of_a_row = words.size() == usual_words_;
  const bool has_length_of_a_row = start.size() == longest_line_;

  const bool is_table_row = has_words_of_a_row && usual_words_ >= 3 && strange_words * 2 < usual_words_;
  if (is_table_row) return false;
  if (common == 0 && !has_length_of_a_row && !common_.empty()) {
    const bool is_lone_start = strange <= 1 && start.starts_with('S');  // Above the entrance of a drawing.
    return !words.empty() && !is_lone_start;
  }
  const bool is_drawn_row_with_marks =
      has_length_of_a_row && has_words_of_a_row && usual_words_ == 1 && longest_prose < 4;
  if (is_drawn_row_with_marks) return false;
  // A word of three letters makes a title, if a fifth of the line is strange. One of two needs over two thirds.
  return (longest_prose >= 3 && strange * 4 >= common) || (longest_prose == 2 && strange > common * 2);
}

HeaderNumbers RowProfile::header_numbers_of(std::string_view line) const {
  constexpr std::size_t longest_header = 100;
  const bool is_long = line.size() > longest_header + longest_line_ / 100 && text::trim(line).size() > longest_header;
  if (is_long && !text::contains(line, ",,,,")) return {};  // A spreadsheet pads a header with commas.
  HeaderNumbers numbers = as_header_numbers(text::words_of(line, " \t,;\"xX*()"));
  if (is_column_heading(numbers) || is_row_of_numbers(line, numbers.size())) return {};
  return numbers;
}

// Whether they count up from 0 or 1 across a table, which may also have a column of indexes.
bool RowProfile::is_column_heading(const HeaderNumbers& numbers) const {
  constexpr std::size_t fewest_columns = 3;
  if (numbers.size() < fewest_columns || usual_words_ < fewest_columns || numbers.size() + 1 < usual_words_)
    return false;
  const auto skips = [](std::int64_t a, std::int64_t b) { return b != a + 1; };
  return numbers.front() <= 1 && std::ranges::adjacent_find(numbers, skips) == numbers.end();
}

// Whether the rows are of digits, with at most one other family, and this line has their shape. Two
// numbers are more likely a size, unless the rows have nothing but digits.
bool RowProfile::is_row_of_numbers(std::string_view line, std::size_t words) const {
  const bool has_shape_of_a_row = words == usual_words_ && (words > 1 || text::trim(line).size() == longest_line_);
  const std::size_t most_families = usual_words_ == 1 || usual_words_ > 2 ? 2 : 1;
  return has_digits() && has_shape_of_a_row && common_.size() <= most_families;
}

}  // namespace fewest::io
