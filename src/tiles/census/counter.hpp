// A breadth-first search of a whole puzzle, a layer at a time.
//
// Its states are cut into pieces, in a way that depends on the puzzle alone. A member of the team
// owns whole pieces, and a checkpoint has a file for each, so any team can resume any other's work.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <fewest/detail/meter.hpp>

#include "platform/communicator.hpp"
#include "support/store.hpp"
#include "tiles/frame.hpp"

namespace fewest::tiles {

inline constexpr std::size_t fewest_pieces = 24;  // It divides evenly among most small teams.

class Counter {
 public:
  virtual ~Counter() = default;

  [[nodiscard]] virtual std::size_t pieces() const = 0;

  // Begins from the goal; or else each of this member's pieces is loaded. Throws support::Damaged.
  virtual void seed() = 0;
  virtual void load(std::size_t piece, const support::StoredFile& file, int depth) = 0;
  [[nodiscard]] virtual std::span<const std::byte> bytes_of(std::size_t piece) = 0;  // Until the next call.

  // Finds the layer after those counted, and returns its size; nothing if the meter stopped on any
  // member. The pieces can be saved either way. The layers at the very end are `closing`.
  virtual std::optional<std::uint64_t> next_layer(std::span<const std::uint64_t> counts, bool closing) = 0;

  // This member's share of the latest layer, if that was closing. The order of tiles 0 and 1, as
  // the positions number them without the blank, may be wrong.
  [[nodiscard]] virtual std::vector<Position> latest_layer() const = 0;
};

// A bit for every state, or two in the multi-tile metric.
double plane_counter_bytes(const Puzzle& puzzle);
std::unique_ptr<Counter> plane_counter(const Puzzle& puzzle, platform::Communicator& team, detail::Meter& meter);

// Three layers in hash tables: for the first depths of any board.
double frontier_counter_bytes(const Puzzle& puzzle, double states);
std::unique_ptr<Counter> frontier_counter(const Puzzle& puzzle, platform::Communicator& team, detail::Meter& meter);

}  // namespace fewest::tiles
