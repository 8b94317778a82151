#include "io/moves.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "io/text.hpp"
#include "tiles/moves.hpp"

namespace fewest::io {
namespace {

constexpr std::string_view digits = "0123456789";

std::optional<int> small_number(std::string_view text) {
  const auto number = to_integer(text);
  return number && *number >= 0 && *number <= 1'000'000 ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

// Takes a direction, and any count, off the front of a word.
std::optional<tiles::WrittenMove> take_direction(std::string_view& word, tiles::Notation notation) {
  constexpr std::array<std::string_view, 4> names{"left", "right", "up", "down"};
  const std::string start = lower_case(word.substr(0, 5));
  for (const tiles::Move move : tiles::all_moves) {
    if (start[0] != names[move][0]) continue;
    const std::size_t letters = start.starts_with(names[move]) ? names[move].size() : 1;
    const std::string_view text = word.substr(0, word.find_first_not_of(digits, letters));
    const auto count = text.size() > letters ? small_number(text.substr(letters)) : 1;
    if (count.value_or(0) == 0) break;
    word.remove_prefix(text.size());
    const char direction = tiles::move_letters[notation == tiles::Notation::tile ? tiles::opposite(move) : move];
    return tiles::WrittenMove{.text = std::string(text), .direction = direction, .count = *count, .notation = notation};
  }
  return std::nullopt;
}

}  // namespace

std::vector<tiles::WrittenMove> read_moves(Source& source, tiles::Notation notation) {
  make_plain(source);
  if (std::ranges::none_of(source.bytes(), is_letter)) notation = tiles::Notation::numbers;
  std::vector<tiles::WrittenMove> moves;
  for (const Line& line : lines_of(source)) {
    for (std::string_view word : words_of(line.text, " \t,;[]()\"'->")) {
      if (notation == tiles::Notation::numbers) {
        const auto tile = small_number(word);
        if (!tile) source.fail(line.number, fmt::format("{} is not a tile's number", quote(word)));
        moves.push_back({.text = std::string(word), .tile = *tile});
        continue;
      }
      while (!word.empty()) {
        const auto move = take_direction(word, notation);
        if (!move)
          source.fail(line.number,
                      fmt::format("{} is not a move: write U, D, L or R, with a count if any", quote(word)));
        moves.push_back(*move);
      }
    }
  }
  return moves;
}

}  // namespace fewest::io
