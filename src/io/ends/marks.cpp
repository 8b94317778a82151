#include "io/ends/marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "io/provenance.hpp"
#include "text/numbers.hpp"
#include "text/quoting.hpp"
#include "text/utf8.hpp"

namespace fewest::io {
namespace {

using MarkNames = std::vector<std::string>;

// The marks for one end. The first rank that a maze has decides: beside E, a T is a trap and a B a bomb.
struct EndMarks {
  std::u32string_view sure;
  std::u32string_view usual;
  std::u32string_view likely;  // Only if there is one such cell: a player, a robot, cheese, a destination.
};

constexpr EndMarks start_marks{U"Ss🟩🟢🐭🐁🚶🏃🤖起入", U"Aa", U"P@RMIpm"};
constexpr EndMarks goal_marks{U"EeGg🟥🔴🏁🧀🎯🚩终終出", U"BbFfTt", U"XxDdCcZ*$!"};

class EndChooser {
 public:
  explicit EndChooser(grid::Reading& reading) : reading_(reading) {}

  void choose(MarkConvention convention) {
    MarkNames starts = best_of(start_marks);
    MarkNames goals = best_of(goal_marks);
    if (convention == MarkConvention::pacman) {
      starts = {"P"};
      goals = among(U".", true);
    } else if (convention == MarkConvention::digits && starts.empty() && goals.empty() && among(U"1").empty()) {
      starts = among(U"2", true);
      goals = among(U"3", true);
    } else if (among(U"Aa").size() == 1 && among(start_marks.sure).empty() && !among(U"Bb").empty()) {
      goals = among(U"BbEeGgFfTt");  // From A to B, unless the letters go on.
    }
    take(starts, reading_.starts);
    take(goals, reading_.goals);
    if (has_any_end(reading_)) reading_.ends_from = grid::EndsFrom::marks;

    const MarkNames spare = spare_marks(convention);
    if (has_both_ends(reading_)) return warn_of(spare);
    const bool is_lone_digit = taken_.size() == 1 && text::is_digit(taken_[0][0]);  // A 2 alone is as often the goal.
    if (spare.empty() && !is_lone_digit) return;
    doubt_ends(reading_, {ErrorCode::missing_ends, cause_of_doubt(spare), remedies_with(spare)});
  }

 private:
  [[nodiscard]] MarkNames among(std::u32string_view characters, bool must_be_lone = false) const {
    MarkNames names;
    for (const char32_t character : characters) {
      const auto found = reading_.marks.find(text::to_utf8(character));
      if (found != reading_.marks.end() && (!must_be_lone || found->second.size() == 1)) names.push_back(found->first);
    }
    return names;
  }

  [[nodiscard]] MarkNames best_of(const EndMarks& marks) const {
    if (MarkNames names = among(marks.sure); !names.empty()) return names;
    if (MarkNames names = among(marks.usual); !names.empty()) return names;
    constexpr std::size_t both_ends = 2;  // Among more marks, a guess would be wild.
    return reading_.marks.size() <= both_ends ? among(marks.likely, true) : MarkNames{};
  }

  void take(const MarkNames& names, std::vector<Cell>& cells) {
    if (names.size() != 1) return;
    cells = reading_.marks.at(names[0]);
    taken_.push_back(names[0]);
  }

  // Those that were not taken, and could be an end. A rare number is only one among 0s and 1s.
  [[nodiscard]] MarkNames spare_marks(MarkConvention convention) const {
    constexpr std::size_t most_cells = 2;
    MarkNames spare;
    for (const auto& [name, cells] : reading_.marks) {
      const bool is_terrain = convention != MarkConvention::digits && text::to_number(name).has_value();
      const bool could_be_end = convention == MarkConvention::pacman
                                    ? name == "."
                                    : cells.size() <= most_cells || is_end_mark(text::characters_of(name)[0]);
      if (could_be_end && !is_terrain && std::ranges::count(taken_, name) == 0) spare.push_back(name);
    }
    return spare;
  }

  static std::string listed(const MarkNames& names) {
    constexpr std::size_t most_names = 8;
    MarkNames quoted;
    for (std::size_t i = 0; i < std::min(names.size(), most_names); ++i) quoted.push_back(text::quote(names[i]));
    return fmt::format("{}{}", fmt::join(quoted, ", "), names.size() > most_names ? " and others" : "");
  }

  void warn_of(const MarkNames& spare) {
    if (spare.empty()) return;
    reading_.diagnostics.push_back({ErrorCode::ambiguous,
                                    fmt::format("{} was taken for the start and {} for the goal, and {} as open",
                                                text::quote(taken_[0]), text::quote(taken_[1]), listed(spare)),
                                    {{"from", spare[0], "to start there"},
                                     {"to", spare[0], "to go there"},
                                     {.option = "wall", .purpose = "to name all the walls"}}});
  }

  [[nodiscard]] std::string cause_of_doubt(const MarkNames& spare) const {
    MarkNames all = taken_;
    all.insert(all.end(), spare.begin(), spare.end());
    if (!has_any_end(reading_))
      return fmt::format("its marks ({}) do not show both the start and the goal", listed(all));
    const char* const role = reading_.starts.empty() ? "start" : "goal";
    return fmt::format("its marks ({}) do not show which cell is the {}", listed(all), role);
  }

  [[nodiscard]] std::vector<Remedy> remedies_with(const MarkNames& spare) const {
    constexpr std::size_t most_choices = 3;
    if (!has_any_end(reading_))
      return {{"from", spare.size() > 1 ? spare[0] : "ROW,COL", "for the start"},
              {"to", spare.back(), "for the goal, or both"}};
    const char* const option = reading_.starts.empty() ? "from" : "to";
    std::vector<Remedy> remedies;
    for (std::size_t i = 0; i < std::min(spare.size(), most_choices); ++i)
      remedies.push_back({option, spare[i], reading_.marks.at(spare[i]).size() > 1 ? "for the nearest" : ""});
    remedies.push_back({option, "ROW,COL"});
    if (taken_ == MarkNames{"2"}) remedies.push_back({"to", "2", "and a start, if that is the goal"});
    return remedies;
  }

  grid::Reading& reading_;
  MarkNames taken_;
};

}  // namespace

bool is_end_mark(char32_t character) {
  return is_start_mark(character) || text::is_among(goal_marks.sure, character) ||
         text::is_among(goal_marks.usual, character);
}

bool is_start_mark(char32_t character) {
  return text::is_among(start_marks.sure, character) || text::is_among(start_marks.usual, character);
}

void take_marks_as_ends(grid::Reading& reading, MarkConvention convention) { EndChooser(reading).choose(convention); }

}  // namespace fewest::io
