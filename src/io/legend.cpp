// No symbol has a fixed meaning: 0 is the floor beside 1, and the wall beside a space. So each has a
// leaning, and of the two commonest the one that leans more towards being a wall is the wall. Where
// they lean much alike, the one that runs round the border is.
#include "io/legend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "io/text.hpp"
#include "support/words.hpp"

namespace fewest::io {
namespace {

constexpr int sure = 3;  // A leaning this strong stands on its own.

int leaning(Symbol symbol, const Alphabet& alphabet) {
  if (symbol == Alphabet::empty || symbol == ' ') return -5;
  if (is_among(U".·•∙⋅・", symbol)) return -3;
  if (is_among(U"0Oo_-⬜□◻▫░⚪○◯口Ccp", symbol)) return -1;
  if (is_among(U"#█▉▇🧱墙", symbol) || is_box_drawing(symbol)) return 4;
  if (is_among(U"XxWw%▓|🌲🌳", symbol)) return 3;
  if (is_among(U"1*+=@&▒■◼▪⬛⚫●", symbol)) return 1;
  if (alphabet.number_of(symbol).value_or(0) < 0) return 3;
  const std::string word = alphabet.text_of(symbol);
  if (word == "wall" || word == "blocked" || word == "obstacle" || word == "inf") return 4;
  return word == "open" || word == "path" || word == "free" || word == "floor" || word == "empty" ? -3 : 0;
}

class Inference {
 public:
  Inference(const Census& census, const Alphabet& alphabet, const grid::ReadOptions& options, const Source& source)
      : census_(census), alphabet_(alphabet), options_(options), source_(source) {
    for (const auto& [symbol, tally] : census) {
      cells_ += tally.cells;
      border_ += tally.on_border;
    }
  }

  Legend infer() {
    std::vector<Symbol> unknown;
    for (const auto& [symbol, tally] : census_) {
      if (const auto meaning = given_meaning(symbol)) {
        legend_.meanings[symbol] = *meaning;
      } else {
        unknown.push_back(symbol);
      }
    }
    std::ranges::sort(unknown, std::greater{}, [&](Symbol symbol) { return std::pair{weight_of(symbol), symbol}; });
    if (options_.wall.empty() && options_.open.empty()) choose_wall_and_floor(unknown);
    if (options_.wall.empty() && !options_.open.empty() && !unknown.empty())
      legend_.meanings[unknown[0]] = Meaning::wall;
    for (const Symbol symbol : unknown)
      if (!legend_.meanings.contains(symbol)) legend_.meanings[symbol] = minor_meaning(symbol);
    describe();
    return std::move(legend_);
  }

 private:
  [[nodiscard]] int leaning_of(Symbol symbol) const {
    const bool is_line_art =
        census_.contains('|') && is_among(U"+-_|", symbol) && (census_.contains(' ') || census_.contains('.'));
    return is_line_art ? sure + 1 : leaning(symbol, alphabet_);
  }
  [[nodiscard]] bool is_rare(Symbol symbol) const {
    return census_.at(symbol).cells <= std::max<std::uint64_t>(4, cells_ / 50);
  }

  // In a tiny maze a wall may be as rare as a mark, so known symbols count for a little more.
  [[nodiscard]] std::uint64_t weight_of(Symbol symbol) const {
    return census_.at(symbol).cells * 2 + (leaning_of(symbol) != 0 ? 3 : 0);
  }

  [[nodiscard]] bool lines_the_border(Symbol symbol) const {
    return border_ >= 12 && census_.at(symbol).on_border * 4 >= border_ * 3;
  }

  [[nodiscard]] std::optional<Meaning> given_meaning(Symbol symbol) const {
    const std::string text = alphabet_.text_of(symbol);
    if (is_named_in(options_.wall, text)) return Meaning::wall;
    if (is_named_in(options_.open, text)) return Meaning::floor;
    const bool few = census_.at(symbol).cells <= std::max<std::uint64_t>(4, cells_ / 16);
    if (few && as_mark(symbol) != Meaning::mark) return as_mark(symbol);
    return std::nullopt;
  }

  void choose_wall_and_floor(const std::vector<Symbol>& commonest) {
    if (commonest.empty()) return;
    Symbol wall = commonest[0];
    // The other of the pair is the commonest symbol that is not plainly more of the same.
    const auto other = std::find_if(commonest.begin() + 1, commonest.end(), [&](Symbol symbol) {
      return leaning_of(symbol) * leaning_of(wall) < sure * sure &&
             (leaning_of(symbol) != 0 || census_.at(symbol).cells > 2);
    });
    if (other == commonest.end()) {
      legend_.meanings[wall] = leaning_of(wall) > 0 ? Meaning::wall : Meaning::floor;
      return;
    }
    Symbol floor = *other;
    if (leaning_of(floor) > leaning_of(wall)) std::swap(wall, floor);
    const int difference = leaning_of(wall) - leaning_of(floor);
    if (wall == '1' && floor == '0') {
      if (cells_ >= 49 && lines_the_border(floor))  // A smaller grid is nearly all border.
        legend_.warnings.emplace_back("1 was taken for the wall, but the border is 0: if 0 is the wall, give --wall 0");
    } else if (difference <= sure && std::abs(leaning_of(wall)) < sure && leaning_of(floor) > -sure &&
               lines_the_border(floor)) {
      std::swap(wall, floor);
    } else if (difference < 2 && !lines_the_border(wall)) {
      refuse(fmt::format("either {} or {} could be the wall", alphabet_.name_of(wall), alphabet_.name_of(floor)), 0);
    }
    legend_.meanings[wall] = Meaning::wall;
    legend_.meanings[floor] = Meaning::floor;
  }

  Meaning minor_meaning(Symbol symbol) {
    const int lean = leaning_of(symbol);
    const bool markable = is_rare(symbol) && symbol != ' ' && symbol != Alphabet::empty;
    if (options_.wall.empty() != options_.open.empty()) {
      if (options_.wall.empty()) return markable && lean == 0 ? Meaning::mark : Meaning::wall;
      return markable ? Meaning::mark : Meaning::floor;
    }
    const Tally& tally = census_.at(symbol);
    if (symbol == Alphabet::empty) refuse("a cell is empty", tally.first_line);
    if (lean > sure || (lean == sure && tally.cells > 2)) return Meaning::wall;
    if (lean <= -sure) return Meaning::floor;
    if (!markable)
      refuse(fmt::format("{} is neither the wall nor the floor, and too common for a mark", alphabet_.name_of(symbol)),
             tally.first_line);
    strays_.push_back(alphabet_.name_of(symbol));
    return Meaning::mark;
  }

  [[noreturn]] void refuse(const std::string& cause, std::size_t line) const {
    const auto numbers =
        std::ranges::count_if(census_, [&](const auto& entry) { return alphabet_.number_of(entry.first).has_value(); });
    source_.fail(line, cause + ": name the walls with --wall" +
                           (numbers > 2 ? ", or give --weights if the numbers are costs" : ""));
  }

  void describe() {
    std::vector<std::string> parts;
    for (const Meaning meaning : {Meaning::wall, Meaning::floor}) {
      std::vector<std::string> names;
      for (const auto& [symbol, has] : legend_.meanings)
        if (has == meaning && names.size() < 4) names.push_back(alphabet_.name_of(symbol));
      if (names.size() == 4) names.back() = "others";
      if (!names.empty())
        parts.push_back(fmt::format("{} {} {}", fmt::join(names, " and "), names.size() > 1 ? "are" : "is",
                                    meaning == Meaning::wall ? "wall" : "open"));
    }
    legend_.description = fmt::format("{}", fmt::join(parts, ", "));
    if (strays_.empty()) return;
    strays_.resize(std::min<std::size_t>(strays_.size(), 8));
    legend_.warnings.push_back(fmt::format(
        "{} taken as open: --from and --to accept such marks, and --wall blocks them", fmt::join(strays_, ", ")));
  }

  const Census& census_;
  const Alphabet& alphabet_;
  const grid::ReadOptions& options_;
  const Source& source_;
  std::uint64_t cells_ = 0;
  std::uint64_t border_ = 0;
  std::vector<std::string> strays_;
  Legend legend_;
};

}  // namespace

bool is_named_in(std::string_view list, const std::string& text) {
  if (text.empty()) return list.find(' ') != std::string_view::npos;
  std::string_view rest = text;
  take_character(rest);
  if (rest.empty() && list.find(text) != std::string_view::npos) return true;
  return std::ranges::any_of(words_of(list, ","), [&](std::string_view item) { return lower_case(item) == text; });
}

Meaning as_mark(Symbol symbol) {
  if (is_among(U"SsAa🟩🟢🐭🐁🚶🏃🤖起入", symbol)) return Meaning::start;
  return is_among(U"EeGgBbFfTt🟥🔴🏁🧀🎯🚩终終出", symbol) ? Meaning::goal : Meaning::mark;
}

Legend infer_legend(const Census& census, const Alphabet& alphabet, const grid::ReadOptions& options,
                    const Source& source) {
  return Inference(census, alphabet, options, source).infer();
}

}  // namespace fewest::io
