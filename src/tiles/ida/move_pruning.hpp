// A finite automaton that spares IDA* most of its repeated nodes (Taylor and Korf, 1993).
//
// It forbids each move sequence that has the same effect as a shorter one, or as one that is as short and
// earlier in the order of the moves. The first of a board's shortest solutions in that order contains no such
// sequence, so a search that follows the automaton still finds it.
//
// Sequences are compared on the board itself, from each cell. So the edges need no special care, and a state
// also tells where the blank is. A state's transitions take 16 bytes.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <optional>
#include <vector>

#include <fewest/tiles/tables.hpp>

#include "support/store.hpp"
#include "tiles/moves.hpp"

namespace fewest::tiles {

class MovePruningAutomaton {
 public:
  using State = std::uint32_t;  // The number of its row of transitions, above the blank's cell.
  using Transitions = std::array<State, all_moves.size()>;
  static constexpr State forbidden = ~State{0};

  // With sequences this short it only forbids undoing a move, and so it keeps every shortest solution.
  static constexpr int shortest_length = 2;

  // Compares the sequences of up to `length` moves. Nothing if `keep_going` gave it up.
  static std::optional<MovePruningAutomaton> build(Shape shape, int length, const support::KeepGoing& keep_going = {});

  // The first rows are those of the empty sequences, one for each cell.
  [[nodiscard]] static State start(int blank) { return state_of(static_cast<State>(blank), static_cast<State>(blank)); }
  [[nodiscard]] static unsigned blank_of(State state) { return state & blank_mask; }

  // For each move, the next state or `forbidden`.
  [[nodiscard]] const Transitions& after(State state) const {
    assert(state >> blank_bits < rows_.size());
    return rows_[state >> blank_bits];
  }

 private:
  static constexpr unsigned blank_bits = 5;
  static constexpr State blank_mask = (1U << blank_bits) - 1;
  static_assert(max_table_cells <= blank_mask);

  static State state_of(State row, State blank) { return (row << blank_bits) | blank; }

  std::vector<Transitions> rows_;
};

}  // namespace fewest::tiles
