// An automaton that forbids move sequences with an equivalent that is shorter, or as short and
// earlier in the alphabet (Taylor and Korf, 1993). The first shortest solution in the alphabet
// contains none, so a search that follows the automaton loses only repeats.
//
// Sequences are compared on the board itself, from each cell, so the edges need no special care and
// a state also tells where the blank is. A state takes 16 bytes.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tiles/moves.hpp"

namespace fewest::tiles {

class Pruner {
 public:
  using State = std::uint32_t;  // A row of the table times 32, plus the blank's cell.
  using Row = std::array<State, 4>;
  static constexpr State forbidden = ~State{0};

  // Knows the sequences of up to `length` moves. With 2 it only forbids undoing a move, and so
  // keeps every shortest solution. For boards of up to 25 cells.
  Pruner(Shape shape, int length);

  [[nodiscard]] static State start(int blank) { return static_cast<State>(blank) * 33; }
  [[nodiscard]] static unsigned blank_of(State state) { return state % 32; }

  // For each move, the next state or `forbidden`.
  [[nodiscard]] const Row& after(State state) const { return rows_[state / 32]; }
  [[nodiscard]] std::size_t size() const { return rows_.size(); }

 private:
  std::vector<Row> rows_;
};

}  // namespace fewest::tiles
