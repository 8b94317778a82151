#include "tiles/notation/move_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <optional>

#include "text/encoding.hpp"
#include "text/lines.hpp"
#include "text/numbers.hpp"
#include "text/quoting.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"
#include "tiles/moves.hpp"
#include "tiles/notation/board_tokens.hpp"

namespace fewest::tiles::notation {
namespace {

// A tile or a count. The limit is far above any that can be legal, so that the review says what is wrong.
std::optional<int> small_number(std::string_view digits) {
  constexpr std::int64_t largest = 1'000'000;
  const auto number = text::to_integer(digits);
  return number && *number >= 0 && *number <= largest ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

// Takes a direction, as a letter or a name, and any count off the front of a word.
std::optional<WrittenMove> take_direction(std::string_view& word, Notation written_in) {
  assert(!word.empty());
  constexpr std::array<std::string_view, 4> names{"left", "right", "up", "down"};  // In the order of Move.
  const std::string start = text::lower_case(word.substr(0, names[right].size()));
  const auto move = std::ranges::find_if(all_moves, [&](Move candidate) { return names[candidate][0] == start[0]; });
  if (move == all_moves.end()) return std::nullopt;

  const std::size_t letters = start.starts_with(names[*move]) ? names[*move].size() : 1;
  const std::string_view written = word.substr(0, word.find_first_not_of("0123456789", letters));
  const int count = written.size() == letters ? 1 : small_number(written.substr(letters)).value_or(0);
  if (count == 0) return std::nullopt;
  word.remove_prefix(written.size());
  const Move of_blank = written_in == Notation::tile ? opposite(*move) : *move;
  return WrittenMove{
      .text = std::string(written), .direction = move_letters[of_blank], .count = count, .notation = written_in};
}

std::optional<WrittenMove> take_tile(std::string_view& word) {
  const auto tile = small_number(word);
  if (!tile) return std::nullopt;
  return WrittenMove{.text = std::string(std::exchange(word, {})), .tile = *tile, .notation = Notation::numbers};
}

}  // namespace

std::vector<WrittenMove> moves_in(text::Source& source, Notation written_in) {
  text::make_plain(source);
  text::TextLines lines = text::lines_of(source);
  for (text::TextLine& line : lines) line.text = without_comment(line.text);
  const auto has_letters = [](const text::TextLine& line) { return std::ranges::any_of(line.text, text::is_letter); };
  const bool names_tiles = written_in == Notation::numbers || std::ranges::none_of(lines, has_letters);
  const std::string_view fault =
      names_tiles ? "is not a tile's number" : "is not a move: write U, D, L or R, with a count if any";
  std::vector<WrittenMove> moves;
  for (const text::TextLine& line : lines) {
    for (std::string_view word : text::words_of(line.text, " \t,;[]()\"'->")) {
      while (!word.empty()) {
        auto move = names_tiles ? take_tile(word) : take_direction(word, written_in);
        if (!move) source.fail_at(line.number, ErrorCode::malformed, fmt::format("{} {}", text::quote(word), fault));
        source.passed(move->text.size());
        moves.push_back(*std::move(move));
      }
    }
  }
  return moves;
}

}  // namespace fewest::tiles::notation
