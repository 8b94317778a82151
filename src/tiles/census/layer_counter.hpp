// A breadth-first search of a whole puzzle from its goal, a layer at a time.
//
// Its states are cut into pieces, in a way that depends on the puzzle alone. Each rank owns whole pieces, and a
// checkpoint has a file for each, so any number of ranks can resume the work of any other number.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <fewest/detail/meter.hpp>

#include "platform/communicator.hpp"
#include "support/store.hpp"
#include "tiles/frame.hpp"

namespace fewest::tiles {

// It divides evenly among most small numbers of ranks. It is part of the stored format.
inline constexpr std::size_t usual_piece_count = 24;

class LayerCounter {
 public:
  virtual ~LayerCounter() = default;

  [[nodiscard]] virtual std::size_t piece_count() const = 0;

  // A search begins in one of two ways: from the goal, or by loading each of this rank's pieces as they were when
  // `depth` had been counted. Loading returns false if `keep_going` gave it up, and throws support::Damaged.
  virtual void start_at_goal() = 0;
  [[nodiscard]] virtual bool load(std::size_t piece, const support::StoredFile& file, int depth,
                                  const support::KeepGoing& keep_going) = 0;

  // What a checkpoint stores for a piece. It is valid until the next call.
  [[nodiscard]] virtual std::span<const std::byte> bytes_of(std::size_t piece) = 0;

  // Finds the layer after those that have these sizes, and returns its size. Every rank makes the call. It returns
  // nothing if the meter has stopped on any of them, and the pieces can be saved even then.
  virtual std::optional<std::uint64_t> next_layer(std::span<const std::uint64_t> counts, bool may_be_last) = 0;

  // This rank's share of the latest layer, if that was one that may be last. The two tiles with the lowest homes
  // may be exchanged in any of the positions, so the caller must check their parity.
  [[nodiscard]] virtual std::vector<Position> latest_layer() const = 0;
};

// A bit for every board, or two in the multi-tile metric. The counter is null, and the meter stops, if this rank's
// share does not fit.
double plane_counter_bytes(const Puzzle& puzzle);
std::unique_ptr<LayerCounter> plane_counter(const Puzzle& puzzle, platform::Communicator& ranks, detail::Meter& meter);

// Three layers in hash sets, which serves the first depths of any board. The bytes are for so many boards.
double frontier_counter_bytes(const Puzzle& puzzle, double boards);
std::unique_ptr<LayerCounter> frontier_counter(const Puzzle& puzzle, platform::Communicator& ranks,
                                               detail::Meter& meter);

}  // namespace fewest::tiles
