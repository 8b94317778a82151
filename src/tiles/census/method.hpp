// Chooses how a census is counted, and foresees its memory. These are pure functions of the facts given.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "tiles/frame.hpp"

namespace fewest::tiles {

enum class CensusMethod : std::uint8_t { bit_planes, frontier };

// As in Census::algorithm, and in a checkpoint's labels.
constexpr std::string_view method_name(CensusMethod method) {
  return method == CensusMethod::bit_planes ? "bit-planes" : "frontier";
}

// The memory that the ranks have between them.
struct CensusMemory {
  // Several ranks need this much more than one, because pieces are not quite even and messages need buffers.
  static constexpr double sharing_overhead = 1.1;

  double bytes_per_rank = 0;  // The least that any has.
  std::size_t ranks = 1;

  [[nodiscard]] bool holds(double bytes) const {
    return bytes * (ranks > 1 ? sharing_overhead : 1) <= bytes_per_rank * static_cast<double>(ranks);
  }
};

// How many boards can reach the goal. It may be infinite.
double solvable_boards(Shape shape);

// Bit planes are far faster, and need far less memory for a whole puzzle. So the frontier search is only for the
// first depths of a puzzle whose planes do not fit, and for a single line, which has no orders to speak of.
CensusMethod choose_census_method(const Puzzle& puzzle, bool has_depth_limit, const CensusMemory& memory);

// Until a layer has this many tiles on all of its boards together, its growth says little, and it takes little memory.
inline constexpr std::uint64_t tiles_to_forecast_from = 8'000'000;

// The memory that the frontier search will need for its widest layer on the way to `depth`, judged by the growth of
// the layers counted. It errs low. There is none while the layers are too small to judge by.
std::optional<double> forecast_frontier_bytes(const Puzzle& puzzle, std::span<const std::uint64_t> counts, int depth);

}  // namespace fewest::tiles
