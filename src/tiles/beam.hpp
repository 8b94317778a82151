// A short solution for a small board: a breadth-first search that keeps only the best of each layer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "support/store.hpp"
#include "tiles/frame.hpp"

namespace fewest::tiles {

inline constexpr int max_beam_cells = 36;
inline constexpr std::size_t beam_bytes_per_width = 2'000;  // At most.

struct Beam {
  std::size_t width = 1;
  support::KeepGoing keep_going{};
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;

  // Nothing if it finds no solution shorter than `to_beat`, in the puzzle's metric.
  std::optional<Moves> solve(const Puzzle& puzzle, const Position& start, int to_beat);
};

}  // namespace fewest::tiles
