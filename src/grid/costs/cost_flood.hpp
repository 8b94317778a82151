// A field by the cost sweep. It goes in rounds, each of tiles that share no border, so that threads
// can relax them at once. The distances are the same on any number of threads.
#pragma once

#include <optional>
#include <vector>

#include "grid/costs/cost_sweep.hpp"

namespace fewest::grid {

class CostFlood : public CostSweep {
 public:
  struct Pace {
    unsigned threads = 1;
    bool has_short_rounds = false;  // So that a deadline is met within microseconds.
  };

  void begin(const GridView& view, std::span<const Cell> starts, double limit, bool wants_directions, Meter& meter);

  // Tells it of edits, whether it has finished or not. It must then be advanced again.
  void follow(const GridView& view, const Changes& changes, Meter& meter) { take_in(view, changes, meter); }

  // It also gives up if forgetting what edits spoiled takes more than the allowance.
  Outcome advance(const GridView& view, Pace pace, Work& allowance, Meter& meter);

  // These three read a finished flood.
  [[nodiscard]] std::optional<double> at(Cell cell) const {
    if (!tiles_.layout().contains(cell)) return std::nullopt;
    const double distance = tiles_.distance_in(Tiling::tile_of(cell), cell);
    return distance <= limit_ ? std::optional(distance) : std::nullopt;
  }
  [[nodiscard]] Cell predecessor(Cell cell) const { return tiles_.predecessor(cell); }
  void for_each(auto visit) const { tiles_.for_each(limit_, visit); }

 private:
  void choose_round(std::size_t wanted);
  std::size_t begin_round(Pace pace, Meter& meter);
  void end_round(std::size_t tasks, Meter& meter);

  double limit_ = 0;
  bool wants_directions_ = true;
  double greatest_ = 0;  // No distance that is within the limit is greater, if directions are wanted.

  std::vector<Task> tasks_;
  std::vector<TileQueue::News> chosen_, put_off_;
  std::uint64_t round_ = 0;
  PagedArray<std::uint64_t> last_rounds_;  // By place: the last in which it had a turn.
};

}  // namespace fewest::grid
