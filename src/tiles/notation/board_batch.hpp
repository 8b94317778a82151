// Finds where each of many boards ends, so that it can be solved before the next has arrived.
//
// Without a size, each line is a board. With one, the tiles may be in any layout, and are counted off.
// A board with too few or too many tiles must not shift the later ones, so a line that looks like a
// whole board always starts afresh.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <variant>

#include <fewest/search/error.hpp>
#include <fewest/tiles/board.hpp>

#include "tiles/notation/board_tokens.hpp"

namespace fewest::tiles::notation {

class BoardBatch {
 public:
  using Outcome = std::variant<Board, Diagnostic>;

  // The name is the input's, for messages.
  BoardBatch(std::string name, std::optional<Shape> size) : name_(std::move(name)), size_(size) {}

  void add(const text::TextLine& line, text::Budget& budget);

  // Says that no more lines will come.
  void finish() { end_board(); }

  // The next board that has ended, or what is wrong with it.
  std::optional<Outcome> take();

 private:
  [[nodiscard]] std::uint64_t cells() const;
  [[nodiscard]] std::uint64_t cols() const { return static_cast<std::uint64_t>(size_->cols); }

  void add_sized(TokenRows rows, text::Budget& budget);
  void drop_header_before(std::uint64_t new_tiles);
  void count_off(const TokenRows& rows, text::Budget& budget);
  void end_board();

  std::string name_;
  std::optional<Shape> size_;
  TokenRows pending_;  // Of the board that has begun.
  std::deque<Outcome> ended_;
};

}  // namespace fewest::tiles::notation
