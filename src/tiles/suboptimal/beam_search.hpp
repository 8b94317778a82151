// A short solution for a small board, by beam search: a breadth-first search that keeps only the most
// promising boards of each layer. A wider beam takes longer, and usually finds a shorter solution.
#pragma once

#include <cstddef>
#include <optional>

#include <fewest/search/result.hpp>

#include "support/store.hpp"
#include "tiles/frame.hpp"

namespace fewest::tiles {

inline constexpr int max_beam_cells = 36;

// About the most that a unit of width takes: a node of 48 bytes and its children, and 4 bytes a layer for the way back.
inline constexpr std::size_t beam_bytes_per_width = 2'000;

struct Beam {
  std::size_t width = 1;
  support::KeepGoing keep_going{};  // Asked before each layer.
};

// Nothing if it finds no solution shorter than `to_beat`, in the puzzle's metric. Its nodes are added to `stats`.
std::optional<Moves> beam_search(const Puzzle& puzzle, const Position& start, int to_beat, const Beam& beam,
                                 Stats& stats);

}  // namespace fewest::tiles
