#include "io/symbols/legend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <optional>
#include <utility>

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
  if (alphabet.number_of(symbol).value_or(0) < 0) return leans::surely_wall;
  const std::string word = alphabet.text_of(symbol);
  if (word == "wall" || word == "blocked" || word == "obstacle" || word == "inf") return leans::always_wall;
  if (word == "open" || word == "path" || word == "free" || word == "floor" || word == "empty")
    return leans::surely_floor;
  return leans::neither_way;
}

class LegendInference {
 public:
  LegendInference(const Source& source, const SymbolCounts& counts, const Alphabet& alphabet,
                  const grid::ReadOptions& options)
      : source_(source), counts_(counts), alphabet_(alphabet), options_(options) {
    for (const auto& [symbol, count] : counts) {
      cells_ += count.cells;
      border_cells_ += count.on_border;
    }
  }

  Legend infer() {
    std::vector<Symbol> unknown;
    for (const auto& [symbol, count] : counts_) {
      if (const auto meaning = evident_meaning(symbol)) {
        legend_.meanings[symbol] = *meaning;
      } else {
        unknown.push_back(symbol);
      }
    }
    std::ranges::sort(unknown, std::greater{}, [&](Symbol symbol) { return std::pair{prominence_of(symbol), symbol}; });
    if (!unknown.empty() && !names_walls(options_)) choose_wall_and_floor(unknown);
    if (!unknown.empty() && names_only_floor()) legend_.meanings[unknown.front()] = Meaning::wall;
    for (const Symbol symbol : unknown)
      if (!legend_.meanings.contains(symbol)) legend_.meanings[symbol] = meaning_of_minor(symbol);
    assert(legend_.meanings.size() == counts_.size());

    legend_.guessed_that_1_is_wall =
        !names_walls(options_) && symbols_meaning(Meaning::wall) == U"1" && symbols_meaning(Meaning::floor) == U"0";
    describe();
    warn_of_strays();
    return std::move(legend_);
  }

 private:
  [[nodiscard]] bool names_only_floor() const { return options_.wall.empty() && !options_.open.empty(); }
  [[nodiscard]] bool names_only_walls() const { return !options_.wall.empty() && options_.open.empty(); }
  [[nodiscard]] std::uint64_t cells_of(Symbol symbol) const { return counts_.at(symbol).cells; }

  [[nodiscard]] int leaning_of(Symbol symbol) const {
    const bool is_line_art = counts_.contains('|') && (counts_.contains(' ') || counts_.contains('.'));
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

  // What the options say, or else a start or a goal.
  [[nodiscard]] std::optional<Meaning> evident_meaning(Symbol symbol) const {
    constexpr std::uint64_t cells_per_end = 16;  // A commoner B or T is a block or a tree.
    const std::string written = alphabet_.text_of(symbol);
    if (is_named_in(options_.wall, written)) return Meaning::wall;
    if (is_named_in(options_.open, written)) return Meaning::floor;
    const Meaning meaning = meaning_as_mark(symbol);
    return meaning != Meaning::mark && is_rarer_than(symbol, cells_per_end) ? std::optional(meaning) : std::nullopt;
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
    if (wall == '1' && floor == '0') {
      warn_if_0_lines_the_border();
    } else if (neither_is_sure && lines_the_border(floor)) {
      std::swap(wall, floor);
    } else if (!lean_opposite_ways && !lines_the_border(wall)) {
      refuse(fmt::format("either {} or {} could be the wall", alphabet_.name_of(wall), alphabet_.name_of(floor)), 0);
    }
    legend_.meanings[wall] = Meaning::wall;
    legend_.meanings[floor] = Meaning::floor;
  }

  void warn_if_0_lines_the_border() {
    constexpr std::uint64_t fewest_cells = 7 * 7;  // A smaller grid is nearly all border.
    if (cells_ >= fewest_cells && lines_the_border('0'))
      legend_.warnings.push_back(
          {ErrorCode::ambiguous, "1 was taken for the wall, but the border is 0", {{"wall", "0", "if 0 is the wall"}}});
  }

  // For a symbol that is neither an end, the main wall nor the main floor.
  Meaning meaning_of_minor(Symbol symbol) {
    constexpr std::uint64_t cells_per_mark = 50;
    const int leaning = leaning_of(symbol);
    const bool may_be_mark = is_rarer_than(symbol, cells_per_mark) && symbol != ' ' && symbol != Alphabet::empty;
    if (names_only_floor()) return may_be_mark && leaning == leans::neither_way ? Meaning::mark : Meaning::wall;
    if (names_only_walls()) return may_be_mark ? Meaning::mark : Meaning::floor;

    const std::size_t line = counts_.at(symbol).first_line;
    if (symbol == Alphabet::empty) refuse("a cell is empty", line);
    const bool is_more_than_marks = cells_of(symbol) > 2;  // One X or two may mark a spot.
    if (leaning == leans::always_wall || (leaning == leans::surely_wall && is_more_than_marks)) return Meaning::wall;
    if (leaning <= leans::surely_floor) return Meaning::floor;
    if (!may_be_mark)
      refuse(fmt::format("{} is neither the wall nor the floor, and too common for a mark", alphabet_.name_of(symbol)),
             line);
    strays_ += symbol;
    return Meaning::mark;
  }

  [[noreturn]] void refuse(std::string cause, std::size_t line) const {
    std::vector<Remedy> remedies{{.option = "wall", .purpose = "to name the walls"}};
    const auto numbers =
        std::ranges::count_if(counts_, [&](const auto& entry) { return alphabet_.number_of(entry.first).has_value(); });
    if (numbers > 2) remedies.push_back({.option = "weights", .purpose = "if the numbers are costs"});
    source_.fail_at(line, ErrorCode::ambiguous, std::move(cause), std::move(remedies));
  }

  [[nodiscard]] std::u32string symbols_meaning(Meaning wanted) const {
    std::u32string symbols;
    for (const auto& [symbol, meaning] : legend_.meanings)
      if (meaning == wanted) symbols += symbol;
    return symbols;
  }

  [[nodiscard]] std::vector<std::string> names_of(std::u32string_view symbols, std::size_t most) const {
    std::vector<std::string> names;
    for (const Symbol symbol : symbols.substr(0, most)) names.push_back(alphabet_.name_of(symbol));
    return names;
  }

  // "'#' is wall, '.' and a space are open"
  void describe() {
    constexpr std::size_t most_names = 3;
    std::vector<std::string> clauses;
    for (const Meaning meaning : {Meaning::wall, Meaning::floor}) {
      const std::u32string symbols = symbols_meaning(meaning);
      if (symbols.empty()) continue;
      std::vector<std::string> names = names_of(symbols, most_names);
      if (symbols.size() > most_names) names.emplace_back("others");
      clauses.push_back(fmt::format("{} {} {}", fmt::join(names, " and "), names.size() > 1 ? "are" : "is",
                                    meaning == Meaning::wall ? "wall" : "open"));
    }
    legend_.description = fmt::format("{}", fmt::join(clauses, ", "));
  }

  void warn_of_strays() {
    constexpr std::size_t most_names = 8;
    if (strays_.empty()) return;
    legend_.warnings.push_back({ErrorCode::ambiguous,
                                fmt::format("{} taken as open", fmt::join(names_of(strays_, most_names), ", ")),
                                {{.option = "from", .purpose = "such a mark to start there"},
                                 {.option = "to", .purpose = "one to go there"},
                                 {.option = "wall", .purpose = "to name all the walls"}}});
  }

  const Source& source_;
  const SymbolCounts& counts_;
  const Alphabet& alphabet_;
  const grid::ReadOptions& options_;
  std::uint64_t cells_ = 0;
  std::uint64_t border_cells_ = 0;
  std::u32string strays_;  // Rare symbols of no known meaning, which were taken as marks.
  Legend legend_;
};

}  // namespace

Legend infer_legend(const Source& source, const SymbolCounts& counts, const Alphabet& alphabet,
                    const grid::ReadOptions& options) {
  return LegendInference(source, counts, alphabet, options).infer();
}

// The list is both a string of characters and a list of values with commas between. A space names an empty cell.
bool is_named_in(std::string_view list, const std::string& symbol) {
  if (symbol.empty()) return text::contains(list, ' ');
  std::string_view after_first = symbol;
  text::take_character(after_first);
  if (after_first.empty() && text::contains(list, symbol)) return true;
  return std::ranges::any_of(text::words_of(list, ","),
                             [&](std::string_view value) { return text::lower_case(value) == symbol; });
}

Meaning meaning_as_mark(Symbol symbol) {
  if (is_among(U"SsAa🟩🟢🐭🐁🚶🏃🤖起入", symbol)) return Meaning::start;
  return is_among(U"EeGgBbFfTt🟥🔴🏁🧀🎯🚩终終出", symbol) ? Meaning::goal : Meaning::mark;
}

void add_mark(grid::Reading& reading, const std::string& name, Meaning meaning, Cell cell) {
  assert(meaning > Meaning::floor);
  reading.marks[name].push_back(cell);
  if (meaning == Meaning::mark) return;
  (meaning == Meaning::start ? reading.starts : reading.goals).push_back(cell);
  reading.ends_from = grid::EndsFrom::marks;
}

std::vector<Remedy> remedies_for_unknown_symbol() {
  return {{.option = "wall", .purpose = "to block it"}, {.option = "open", .purpose = "to open it"}};
}

}  // namespace fewest::io
