#include "io/symbols/legend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <optional>
#include <set>
#include <utility>

#include "text/quoting.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

using text::is_among;

// How much a symbol suggests a wall. Only the order and the differences of these numbers matter.
namespace leans {
constexpr int always_floor = -5;
constexpr int surely_floor = -3;
constexpr int maybe_floor = -1;
constexpr int neither_way = 0;
constexpr int maybe_wall = 1;
constexpr int surely_wall = 3;
constexpr int always_wall = 4;
}  // namespace leans

int usual_leaning(Symbol symbol, const Alphabet& alphabet) {
  if (symbol == Alphabet::empty || symbol == ' ') return leans::always_floor;
  if (is_among(U".·•∙⋅・", symbol)) return leans::surely_floor;
  if (is_among(U"0Oo_-⬜□◻▫░⚪○◯口Ccp", symbol)) return leans::maybe_floor;
  if (is_among(U"#█▉▇🧱墙", symbol) || text::is_box_drawing(symbol)) return leans::always_wall;
  if (is_among(U"XxWw%▓|🌲🌳", symbol)) return leans::surely_wall;
  if (is_among(U"1*+=@&▒■◼▪⬛⚫●", symbol)) return leans::maybe_wall;
  const double number = alphabet.number_of(symbol).value_or(0);
  if (!std::isfinite(number)) return leans::always_wall;
  if (number < 0) return leans::surely_wall;
  const WordMeaning meaning = meaning_of_word(alphabet.text_of(symbol));
  if (meaning == WordMeaning::wall) return leans::always_wall;
  return meaning == WordMeaning::floor ? leans::surely_floor : leans::neither_way;
}

class LegendInference {
 public:
  LegendInference(const Source& source, const SymbolCounts& counts, const Alphabet& alphabet, NamedCells named)
      : source_(source), counts_(counts), alphabet_(alphabet), named_(std::move(named)) {
    for (const auto& [symbol, count] : counts) {
      cells_ += count.cells;
      border_cells_ += count.on_border;
    }
  }

  Legend infer() {
    require_some_match(named_.wall, "wall");
    require_some_match(named_.open, "open");
    legend_.convention = convention_of_marks();
    std::vector<Symbol> unknown;
    for (const auto& [symbol, count] : counts_) {
      if (const auto meaning = evident_meaning(symbol)) {
        legend_.meanings[symbol] = *meaning;
      } else {
        unknown.push_back(symbol);
      }
    }
    std::ranges::sort(unknown, std::greater{}, [&](Symbol symbol) { return std::pair{prominence_of(symbol), symbol}; });
    if (!unknown.empty() && named_.empty()) choose_wall_and_floor(unknown);
    if (!unknown.empty() && names_only_floor()) legend_.meanings[unknown.front()] = Meaning::wall;
    if (!unknown.empty() && names_only_walls() && is_more_than_a_pair_of_marks(unknown.front()))
      legend_.meanings[unknown.front()] = Meaning::floor;
    for (const Symbol symbol : unknown)
      if (!legend_.meanings.contains(symbol)) legend_.meanings[symbol] = meaning_of_minor(symbol);
    assert(legend_.meanings.size() == counts_.size());

    legend_.guessed_that_1_is_wall =
        named_.empty() && symbols_meaning(Meaning::wall) == U"1" && symbols_meaning(Meaning::floor) == U"0";
    describe();
    return std::move(legend_);
  }

 private:
  [[nodiscard]] bool names_only_floor() const { return named_.wall.empty() && !named_.open.empty(); }
  [[nodiscard]] bool names_only_walls() const { return !named_.wall.empty() && named_.open.empty(); }
  [[nodiscard]] std::uint64_t cells_of(Symbol symbol) const {
    return counts_.contains(symbol) ? counts_.at(symbol).cells : 0;
  }

  [[nodiscard]] bool is_more_than_a_pair_of_marks(Symbol symbol) const {
    return cells_of(symbol) > 2 && std::isfinite(alphabet_.number_of(symbol).value_or(0));
  }

  // A list that names no cell is a slip, unless it is different digits that were meant one by one: 12 for 1 and 2.
  void require_some_match(CellList& list, const char* option) {
    if (list.empty() || std::ranges::any_of(counts_, [&](auto& entry) { return alphabet_.is_in(list, entry.first); }))
      return;
    const std::string& typed = list.text();
    const std::set<char> digits(typed.begin(), typed.end());
    const bool are_digits_of_cells = digits.size() == typed.size() && digits.size() < counts_.size() &&
                                     text::consists_of(typed, "0123456789") &&
                                     counts_.rbegin()->first <= text::last_character &&
                                     std::ranges::all_of(digits, [&](char digit) { return cells_of(digit) > 0; });
    if (!are_digits_of_cells) return legend_.warnings.push_back(warning_of_unused(list, option));
    list.spell_out_numbers();
    legend_.warnings.push_back({ErrorCode::ambiguous,
                                fmt::format("no cell is {}, so each of its digits was taken by itself", typed),
                                {{option, fmt::format("{}", fmt::join(typed, ",")), "to say so"}}});
  }

  [[nodiscard]] MarkConvention convention_of_marks() const {
    const bool has_lone_dot = cells_of('.') == 1 && counts_.contains(' ');
    const bool is_pacman_layout = cells_of('P') == 1 && cells_of('S') == 0 && counts_.contains('.') &&
                                  (counts_.contains('%') || has_lone_dot) && !alphabet_.is_in(named_.wall, '.');
    if (is_pacman_layout) return MarkConvention::pacman;
    const auto other_numbers = std::ranges::count_if(counts_, [&](const auto& entry) {
      return entry.first != '0' && entry.first != '1' && alphabet_.number_of(entry.first) && entry.second.cells > 2 &&
             !alphabet_.is_in(named_.wall, entry.first);
    });
    const bool is_binary = counts_.contains('0') && counts_.contains('1') && other_numbers == 0;
    const auto is_common = [&](bool is_number) {
      return std::ranges::any_of(counts_, [&](const auto& entry) {
        return entry.second.cells > 2 && alphabet_.number_of(entry.first).has_value() == is_number;
      });
    };
    return is_binary || (is_common(false) && !is_common(true)) ? MarkConvention::digits : MarkConvention::letters;
  }

  [[nodiscard]] int leaning_of(Symbol symbol) const {
    const bool is_line_art =
        counts_.contains('|') && (counts_.contains(' ') || counts_.contains('.') || counts_.contains(Alphabet::empty));
    return is_line_art && is_among(U"+-_|", symbol) ? leans::always_wall : usual_leaning(symbol, alphabet_);
  }

  // Whether it fills at most one cell in `share`. Any maze may have a handful of one mark.
  [[nodiscard]] bool is_rarer_than(Symbol symbol, std::uint64_t share) const {
    constexpr std::uint64_t handful = 4;
    return cells_of(symbol) <= std::max(handful, cells_ / share);
  }

  // Twice its cells. In a tiny maze a wall may be as rare as a mark, so a known symbol gets a cell and a half more.
  [[nodiscard]] std::uint64_t prominence_of(Symbol symbol) const {
    return 2 * cells_of(symbol) + (leaning_of(symbol) != leans::neither_way ? 3 : 0);
  }

  // Whether it is three quarters of the border.
  [[nodiscard]] bool lines_the_border(Symbol symbol) const {
    constexpr std::uint64_t shortest_border = 12;  // That of a 4x4 maze. A shorter one tells nothing.
    return border_cells_ >= shortest_border && counts_.at(symbol).on_border * 4 >= border_cells_ * 3;
  }

  [[nodiscard]] bool closes_the_border(Symbol symbol) const {
    constexpr std::uint64_t most_doors = 2;
    return counts_.at(symbol).on_border + most_doors >= border_cells_;
  }

  // What the options say, or else a mark for an end.
  [[nodiscard]] std::optional<Meaning> evident_meaning(Symbol symbol) const {
    constexpr std::uint64_t cells_per_end = 16;  // A commoner B or T is a block or a tree.
    if (alphabet_.is_in(named_.wall, symbol)) return Meaning::wall;
    if (alphabet_.is_in(named_.open, symbol)) return Meaning::floor;
    if (legend_.convention == MarkConvention::pacman && is_among(U"P.Go", symbol)) return Meaning::mark;
    return is_end_mark(symbol) && is_rarer_than(symbol, cells_per_end) ? std::optional(Meaning::mark) : std::nullopt;
  }

  // Whether the two could be the wall and the floor, in either order. They are not if both surely
  // lean the same way, or if the second is unknown and as rare as a pair of marks.
  [[nodiscard]] bool could_pair(Symbol commonest, Symbol second) const {
    const bool are_alike = leaning_of(commonest) * leaning_of(second) >= leans::surely_wall * leans::surely_wall;
    return !are_alike && (leaning_of(second) != leans::neither_way || cells_of(second) > 2);
  }

  void choose_wall_and_floor(const std::vector<Symbol>& commonest_first) {
    Symbol wall = commonest_first.front();
    const auto partner = std::find_if(commonest_first.begin() + 1, commonest_first.end(),
                                      [&](Symbol symbol) { return could_pair(wall, symbol); });
    if (partner == commonest_first.end()) {
      legend_.meanings[wall] = leaning_of(wall) > leans::neither_way ? Meaning::wall : Meaning::floor;
      return;
    }
    Symbol floor = *partner;
    if (leaning_of(floor) > leaning_of(wall)) std::swap(wall, floor);
    const int difference = leaning_of(wall) - leaning_of(floor);
    const bool neither_is_sure =
        std::abs(leaning_of(wall)) < leans::surely_wall && leaning_of(floor) > leans::surely_floor;
    const bool lean_opposite_ways = difference >= leans::maybe_wall - leans::maybe_floor;
    const bool is_usual_binary = wall == '1' && floor == '0';  // zero_walls.hpp looks into the other way round.
    const bool border_disagrees = !is_usual_binary && neither_is_sure && lines_the_border(floor);
    if (border_disagrees && (difference == 0 || closes_the_border(floor))) {
      std::swap(wall, floor);
      if (difference > 0)
        legend_.warnings.push_back(
            {ErrorCode::ambiguous,
             fmt::format("{} was taken for the wall, because it runs round the border", alphabet_.name_of(wall)),
             {{"wall", alphabet_.text_of(floor), "if it is open ground"}}});
    } else if (border_disagrees || (!lean_opposite_ways && !lines_the_border(wall))) {
      refuse(fmt::format("either {} or {} could be the wall", alphabet_.name_of(wall), alphabet_.name_of(floor)), 0,
             {{"wall", alphabet_.text_of(wall), "for the one"}, {"wall", alphabet_.text_of(floor), "for the other"}});
    }
    legend_.meanings[wall] = Meaning::wall;
    legend_.meanings[floor] = Meaning::floor;
  }

  // For a symbol that is neither an end, the main wall nor the main floor.
  Meaning meaning_of_minor(Symbol symbol) {
    constexpr std::uint64_t cells_per_mark = 50;
    const int leaning = leaning_of(symbol);
    const bool may_be_mark = is_rarer_than(symbol, cells_per_mark) && symbol != ' ' && symbol != Alphabet::empty;
    if (names_only_floor()) return may_be_mark && leaning == leans::neither_way ? Meaning::mark : Meaning::wall;
    if (!std::isfinite(alphabet_.number_of(symbol).value_or(0))) return Meaning::wall;  // No data, or no way through.
    if (names_only_walls()) return may_be_mark ? Meaning::mark : Meaning::floor;

    const std::size_t line = counts_.at(symbol).first_line;
    if (symbol == Alphabet::empty) refuse("a cell is empty", line, remedies_to_place(symbol));
    const bool is_more_than_marks = cells_of(symbol) > 2;  // One X or two may mark a spot.
    if (leaning == leans::always_wall || (leaning == leans::surely_wall && is_more_than_marks)) return Meaning::wall;
    if (leaning <= leans::surely_floor) return Meaning::floor;
    if (!may_be_mark)
      refuse(fmt::format("{} is neither the wall nor the floor, and too common for a mark", alphabet_.name_of(symbol)),
             line, remedies_to_place(symbol));
    if (is_more_than_marks)
      legend_.warnings.push_back({.code = ErrorCode::ambiguous,
                                  .cause = fmt::format("{} was taken as open", alphabet_.name_of(symbol)),
                                  .remedies = {remedies_to_place(symbol).front()},
                                  .line = line});
    return Meaning::mark;
  }

  // Naming any wall opens everything else, so each of these names all the walls.
  [[nodiscard]] std::vector<Remedy> remedies_to_place(Symbol symbol) const {
    std::vector<std::string> walls;
    for (const auto& [other, count] : counts_) {
      const auto found = legend_.meanings.find(other);
      const bool is_wall =
          found != legend_.meanings.end() ? found->second == Meaning::wall : leaning_of(other) >= leans::surely_wall;
      if (is_wall && other != symbol) walls.push_back(alphabet_.text_of(other));
    }
    const std::string without = fmt::format("{}", fmt::join(walls, ","));
    walls.push_back(symbol == Alphabet::empty ? " " : alphabet_.text_of(symbol));
    std::vector<Remedy> remedies{{"wall", fmt::format("{}", fmt::join(walls, ",")), "if it is a wall"}};
    if (!without.empty()) remedies.push_back({"wall", without, "if it is open"});
    if (without == "1" && counts_.contains('0')) remedies.push_back({"wall", "0," + walls.back(), "if 1 is the floor"});
    return remedies;
  }

  // With many kinds of symbol, which two are the wall and the floor is not the question.
  [[noreturn]] void refuse(std::string cause, std::size_t line, std::vector<Remedy> remedies) const {
    constexpr std::size_t most_kinds_in_a_maze = 8;
    const auto numbers =
        std::ranges::count_if(counts_, [&](const auto& entry) { return alphabet_.number_of(entry.first).has_value(); });
    if (counts_.size() > most_kinds_in_a_maze) {
      cause = fmt::format("it is not recognised as a grid of walls: it has {} different values", counts_.size());
      line = 0;
      remedies = {{.option = "wall", .purpose = "to name those that are walls"}};
    }
    if (numbers > 2) remedies.insert(remedies.begin(), {.option = "weights", .purpose = "if the numbers are costs"});
    source_.fail_at(line, ErrorCode::ambiguous, std::move(cause), std::move(remedies));
  }

  [[nodiscard]] std::u32string symbols_meaning(Meaning wanted) const {
    std::u32string symbols;
    for (const auto& [symbol, meaning] : legend_.meanings)
      if (meaning == wanted) symbols += symbol;
    return symbols;
  }

  // "'#' is wall, '.' and a space are open, 'S' and 'G' are marks"
  void describe() {
    constexpr std::size_t most_names = 4;
    std::vector<std::string> clauses;
    for (const Meaning meaning : {Meaning::wall, Meaning::floor, Meaning::mark}) {
      const std::u32string symbols = symbols_meaning(meaning);
      if (symbols.empty()) continue;
      std::vector<std::string> names;
      for (const Symbol symbol : symbols.substr(0, most_names)) names.push_back(alphabet_.name_of(symbol));
      if (symbols.size() > most_names) names.push_back(fmt::format("{} more", symbols.size() - most_names));
      const char* const as_mark = names.size() > 1 ? "marks" : "a mark";
      const char* const as_open = meaning == Meaning::floor ? "open" : as_mark;
      clauses.push_back(fmt::format("{} {} {}", fmt::join(names, " and "), names.size() > 1 ? "are" : "is",
                                    meaning == Meaning::wall ? "wall" : as_open));
    }
    legend_.description = fmt::format("{}", fmt::join(clauses, ", "));
  }

  const Source& source_;
  const SymbolCounts& counts_;
  const Alphabet& alphabet_;
  NamedCells named_;
  std::uint64_t cells_ = 0;
  std::uint64_t border_cells_ = 0;
  Legend legend_;
};

}  // namespace

Legend infer_legend(const Source& source, const SymbolCounts& counts, const Alphabet& alphabet, NamedCells named) {
  return LegendInference(source, counts, alphabet, std::move(named)).infer();
}

std::vector<Remedy> remedies_for_unknown_symbol(const NamedCells& named, const std::string& symbol) {
  const auto with_it = [&](const CellList& list) { return list.empty() ? symbol : list.text() + ',' + symbol; };
  return {{"wall", with_it(named.wall), "to block it"}, {"open", with_it(named.open), "to open it"}};
}

Diagnostic warning_of_unused(const CellList& list, std::string_view role) {
  return {ErrorCode::mismatch, fmt::format("no cell is {}, which was named as {}", text::quote(list.text()), role)};
}

}  // namespace fewest::io
