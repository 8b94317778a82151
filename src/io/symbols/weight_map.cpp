#include "io/symbols/weight_map.hpp"

#include <fmt/core.h>

#include <cassert>
#include <cmath>
#include <utility>

#include "io/ends/marks.hpp"
#include "text/utf8.hpp"

namespace fewest::io {
namespace {

constexpr double wall_weight = 0;
constexpr double plain_weight = 1;

}  // namespace

WeightMap::WeightMap(const Source& source, int rows, int cols, NamedCells named)
    : source_(source), rows_(rows), cols_(cols), named_(std::move(named)), builder_(rows, cols) {}

double WeightMap::weight_of_special(double number, std::size_t line) {
  if (named_.wall.has_number(number)) {
    has_named_wall_ = true;
    return wall_weight;
  }
  try {
    if (grid::Weights::opens(number)) return number;
  } catch (const Error& error) {
    source_.fail_at(line, ErrorCode::malformed, error.diagnostic().cause,
                    {{"wall", fmt::format("{}", number), "if it means a wall"}});
  }
  if (named_.open.has_number(number)) return plain_weight;
  // Elsewhere a zero often means free ground, and a negative number a depth.
  if (std::isfinite(number) && !std::exchange(number == 0 ? has_warned_of_zero_ : has_warned_of_negative_, true)) {
    const std::string value = number == 0 ? "0" : fmt::format("{}", number);
    reading_.diagnostics.push_back(
        {.code = ErrorCode::ambiguous,
         .cause = fmt::format("cells of {} weight, such as row {}, column {}, were taken as walls",
                              number == 0 ? "zero" : "negative", next_.row, next_.col),
         .remedies = {{"wall", named_.wall.empty() ? value : named_.wall.text() + ',' + value, "if that is meant"},
                      {"open", value, "to let them cost 1"}},
         .line = line});
  }
  return wall_weight;
}

void WeightMap::add_word(std::string_view word, std::size_t line) {
  const Symbol symbol = alphabet_.of_word(word);
  const bool is_named_wall =
      alphabet_.is_in(named_.wall, symbol) || (symbol == Alphabet::empty && named_.wall.has_number(NAN));
  has_named_wall_ = has_named_wall_ || is_named_wall;
  if (is_named_wall) return add(wall_weight);
  const WordMeaning meaning = meaning_of_word(alphabet_.text_of(symbol));
  if (alphabet_.is_in(named_.open, symbol) || symbol == '.' || meaning == WordMeaning::floor) return add(plain_weight);
  if (text::is_among(U"#Xx@█", symbol) || meaning == WordMeaning::wall) return add(wall_weight);
  if (!is_end_mark(symbol)) {
    const std::string value = symbol == Alphabet::empty ? " " : alphabet_.text_of(symbol);
    source_.fail_at(line, ErrorCode::malformed,
                    fmt::format("{} in column {} is not a weight", alphabet_.name_of(symbol), next_.col),
                    remedies_for_unknown_symbol(named_, value));
  }
  reading_.marks[alphabet_.text_of(symbol)].push_back(next_);
  add(plain_weight);
}

grid::Reading WeightMap::finish(std::string_view kind) && {
  assert(next_ == (Cell{rows_, 0}));
  reading_.map = std::move(builder_).finish();
  reading_.description =
      fmt::format("{} of {}; each number is the cost of entering its cell", kind, rows_and_columns(rows_, cols_));
  if (!named_.wall.empty() && !has_named_wall_) reading_.diagnostics.push_back(warning_of_unused(named_.wall, "wall"));
  take_marks_as_ends(reading_);
  return std::move(reading_);
}

}  // namespace fewest::io
