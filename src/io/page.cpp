#include "io/page.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace fewest::io {
namespace {

constexpr std::string_view separators = " \t,;\"";
constexpr std::size_t looked_at = 4096;  // Bytes of a line, and lines of a file.

// Digits count as one symbol, and so do the pieces of a line drawing.
char32_t family_of(char32_t c) {
  if (is_digit(c)) return '0';
  return is_box_drawing(c) || c == '+' || c == '|' || c == '-' ? '+' : c;
}

bool is_prose(char32_t c) {
  return is_letter(c) || (c >= 0xA1 && c < 0x2000 && c != 0xB7) || (c >= 0x3040 && c < 0xD7A4);
}

// What most of the lines look like.
class Likeness {
 public:
  Likeness(const Source& source, const Lines& lines) {
    std::map<char32_t, std::size_t> lines_with;
    std::map<char32_t, std::size_t> uses;
    std::map<std::size_t, std::size_t> bytes_by_words;
    std::size_t characters = 0;
    std::size_t count = 0;
    for (std::size_t i = 0; i < lines.size(); i += 1 + lines.size() / 200) {
      std::string_view text = trim(lines[i].text);
      if (text.empty()) continue;
      ++count;
      longest_ = std::max(longest_, text.size());
      text = text.substr(0, looked_at);
      bytes_by_words[words_of(text, separators).size()] += text.size();
      std::set<char32_t> families;
      for (; !text.empty(); ++characters) ++uses[*families.insert(family_of(take_character(text))).first];
      for (const char32_t family : families) ++lines_with[family];
      source.passed(lines[i].text.size() * (1 + lines.size() / 200));
    }
    for (const auto& [family, found] : lines_with)
      if (found * 5 >= count * 2 && (!is_prose(family) || uses[family] * 12 >= characters) &&
          (found > 1 || count == 1) &&
          separators.find(static_cast<char>(std::min<char32_t>(family, 127))) == std::string_view::npos)
        common_.insert(family);
    if (count > 0)
      words_ = std::ranges::max_element(bytes_by_words, {}, [](const auto& entry) { return entry.second; })->first;
  }

  [[nodiscard]] bool is_title(std::string_view line) const {
    const std::string_view text = trim(line).substr(0, looked_at);
    const auto words = words_of(text, separators);
    std::size_t usual = 0, strange = 0, letters_in_a_row = 0, longest_word = 0, strange_words = 0;
    for (std::string_view word : words) {
      const std::size_t before = strange;
      for (letters_in_a_row = 0; !word.empty();) {
        const char32_t c = take_character(word);
        const bool known = common_.contains(family_of(c));
        ++(known ? usual : strange);
        letters_in_a_row = !known && is_prose(c) ? letters_in_a_row + 1 : 0;
        longest_word = std::max(longest_word, letters_in_a_row);
      }
      strange_words += strange > before + 1 ? 1 : 0;
    }
    if (words.size() == words_ && words_ >= 3 && strange_words * 2 < words_) return false;
    if (usual == 0 && text.size() != longest_ && !common_.empty())
      return !words.empty() && (strange > 1 || text[0] != 'S');
    if (text.size() == longest_ && words.size() == 1 && words_ == 1 && longest_word < 4) return false;
    return (longest_word >= 3 && strange * 4 >= usual) || (longest_word == 2 && strange > usual * 2);
  }

  // The numbers of a line that has only a few, and that does not pass for a row.
  [[nodiscard]] std::vector<std::int64_t> numbers_of(std::string_view line) const {
    if (line.size() > 100 + longest_ / 100 && trim(line).size() > 100 && line.find(",,,,") == std::string_view::npos)
      return {};
    const auto words = words_of(line, " \t,;\"xX*()");
    std::vector<std::int64_t> numbers;
    for (const std::string_view word : words) {
      const auto number = to_integer(word);
      if (!number || *number < 0 || word.size() > 7 || (word.size() > 1 && word[0] == '0') || words.size() > 7)
        return {};
      numbers.push_back(*number);
    }
    const bool numbers_the_columns =
        numbers.size() >= 3 && numbers.size() + 1 >= words_ && numbers[0] < 2 &&
        std::ranges::adjacent_find(numbers, [](std::int64_t a, std::int64_t b) { return b != a + 1; }) == numbers.end();
    if (numbers_the_columns && words_ >= 3) return {};
    const bool like_a_row =
        common_.contains('0') && words.size() == words_ && (words_ > 1 || trim(line).size() == longest_);
    return like_a_row && common_.size() <= 2 && (words_ > 2 || words_ == 1 || common_.size() == 1)
               ? std::vector<std::int64_t>{}
               : numbers;
  }

  [[nodiscard]] bool has_digits() const { return common_.contains('0'); }

 private:
  std::set<char32_t> common_;
  std::size_t words_ = 0;
  std::size_t longest_ = 0;
};

// Moves `edge` inwards past titles and numbers. Lines of only 0s and 1s that no other numbers vouch
// for are rows, however short: taking them for a header would hide a damaged file.
template <class Iterator>
Iterator skip_margin(Iterator edge, const Iterator& end, const Likeness& likeness, bool vouched,
                     std::vector<std::vector<std::int64_t>>& lines_of_numbers) {
  Iterator settled = edge;
  std::size_t settled_numbers = 0;
  for (; edge != end; ++edge) {
    auto numbers = likeness.numbers_of(edge->text);
    if (numbers.empty() && !trim(edge->text).empty() && !likeness.is_title(edge->text)) break;
    const bool could_be_a_row =
        likeness.has_digits() && !numbers.empty() && std::ranges::all_of(numbers, [](std::int64_t number) {
          return std::to_string(number).find_first_not_of("01") == std::string::npos && (number < 2 || number > 11);
        });
    vouched = vouched || (!numbers.empty() && !could_be_a_row);
    const bool pending = lines_of_numbers.size() > settled_numbers && !vouched;
    if (!numbers.empty()) lines_of_numbers.push_back(std::move(numbers));
    if (pending || (could_be_a_row && (!vouched || lines_of_numbers.back().size() % 2 == 1))) continue;
    settled = std::next(edge);
    settled_numbers = lines_of_numbers.size();
  }
  lines_of_numbers.resize(settled_numbers);
  return settled;
}

// A contest's input may go on with another header and another maze.
void require_one_case(const Source& source, const Lines& rows, const Likeness& likeness, std::size_t header_numbers) {
  for (const Line& row : rows) {
    if (likeness.numbers_of(row.text).size() == header_numbers)
      source.fail(row.number, "another maze begins here: put each in a file of its own");
    source.passed(row.text.size());
  }
}

}  // namespace

Page page_of(const Source& source, Lines lines) {
  const Likeness likeness(source, lines);
  std::vector<std::vector<std::int64_t>> above;
  std::vector<std::vector<std::int64_t>> below;
  const auto first = skip_margin(lines.begin(), lines.end(), likeness, false, above);
  const auto last =
      skip_margin(lines.rbegin(), std::make_reverse_iterator(first), likeness, !above.empty(), below).base();
  if (first == last) return {.rows = std::move(lines), .above = {}, .below = {}};

  Page page{.rows = {first, last}, .above = {}, .below = {}};
  for (const auto& numbers : above) page.above.insert(page.above.end(), numbers.begin(), numbers.end());
  for (const auto& numbers : below) page.below.insert(page.below.begin(), numbers.begin(), numbers.end());
  const auto header =
      std::find_if(lines.begin(), first, [&](const Line& line) { return !likeness.numbers_of(line.text).empty(); });
  page.header_line = header->number;
  if (!above.empty() && !likeness.has_digits()) require_one_case(source, page.rows, likeness, above.back().size());
  const auto is_empty = [](const Line& line) { return line.text.empty(); };
  if (const auto gaps = std::ranges::count_if(page.rows, is_empty);
      gaps > 0 && static_cast<std::size_t>(gaps) * 4 < page.rows.size())
    page.first_gap = std::ranges::find_if(page.rows, is_empty)->number;
  return page;
}

}  // namespace fewest::io
