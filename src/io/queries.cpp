#include "io/queries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include <fewest/search/error.hpp>

namespace fewest::io {

std::optional<Query> query_in(const Line& line, bool is_first) {
  const std::string_view text = trim(line.text);
  const auto words = words_of(text, " \t,;()[]\">");
  const auto is_number = [](std::string_view word) { return to_number(word).has_value(); };
  if (words.empty() || text.starts_with('#') || lower_case(words[0]) == "version") return std::nullopt;
  if (is_first && !is_number(words[0]) && std::ranges::count_if(words, is_number) < 2) return std::nullopt;

  // A scenario's second column is the map's path, which may have spaces.
  if (words.size() >= 9 && std::ranges::all_of(words.end() - 7, words.end(), is_number)) {
    const auto last = words.end();
    return Query{{std::string(last[-5]), std::string(last[-4]), std::string(last[-3]), std::string(last[-2])},
                 to_number(last[-1]),
                 {to_integer(last[-7]).value_or(0), to_integer(last[-6]).value_or(0)}};
  }
  std::vector<std::string_view> numbers = words;
  std::erase(numbers, "-");  // Of an arrow.
  if (numbers.size() != 4 || !std::ranges::all_of(numbers, is_number))
    throw Error(
        fmt::format("expected two cells, such as '0,0 4,7', or a scenario's nine columns, but found {}", quote(text)));
  return Query{{std::string(numbers[0]), std::string(numbers[1]), std::string(numbers[2]), std::string(numbers[3])},
               std::nullopt};
}

bool matches(double cost, double expected) { return std::abs(cost - expected) <= 0.0051 + 0.00001 * expected; }

}  // namespace fewest::io
