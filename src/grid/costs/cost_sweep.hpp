// Dijkstra's algorithm and A* a tile at a time, by vector code, for any rules and weights.
//
// Tiles take their turns in order of the least distance that has arrived on their borders. A tile
// that gets better news later is relaxed again, so the order affects only the speed. For the same reason
// a search can outlive an edit: it forgets the distances that the edit spoiled, and their tiles wait again.
#pragma once

#include <cstdint>
#include <span>

#include "grid/costs/swept_tiles.hpp"
#include "grid/costs/tile_queue.hpp"
#include "grid/outcome.hpp"
#include "grid/repair/changes.hpp"
#include "grid/work.hpp"

namespace fewest::grid {

// What a CostFlood and a CostRoute share. Either gives up where a search cell by cell is better: in winding
// corridors, and when distances grow so large beside the lightest step that the sweep's tolerance could hide that step.
// A route gives up for that only if it meets such a step.
class CostSweep {
 public:
  // From now on it does not give up for being slow.
  void commit() { is_committed_ = true; }

 protected:
  // What a thread is given, and what it hands back.
  struct alignas(64) Task {
    TileTurn turn;
    Relaxed relaxed;
  };

  void begin(const GridView& view, std::span<const Cell> starts, bool will_fill_the_map, Meter& meter);
  void take_in(const GridView& view, const Changes& changes, Meter& meter);

  // Forgets what the changes spoiled. Each call that advances the search begins with this.
  Outcome resume(const GridView& view, Work& allowance, Meter& meter);

  [[nodiscard]] bool begin_turn(const TileQueue::News& news, bool wants_directions, TileTurn& turn, Meter& meter) {
    turn.first_side = news.side;
    return tiles_.prepare_turn(news.place, wants_directions, turn, meter);
  }
  void count_work(const Task& task, Meter& meter);
  [[nodiscard]] bool is_losing() const;

  // The largest distance that the lightest step surely adds to.
  static double greatest_exact(const GridView& view);

  CostKernel kernel_{};
  SweptTiles tiles_;
  TileQueue queue_;  // A tile that has changed within, and not only on its borders, waits with a bound of 0.

 private:
  void add_start(Cell cell, Meter& meter);
  void forget(const GridView& view, Cell cell, double distance);

  Worklist suspects_;
  std::uint64_t passes_ = 0;
  std::uint64_t open_cells_ = 0;  // In the touched tiles.
  bool is_committed_ = false;
};

}  // namespace fewest::grid
