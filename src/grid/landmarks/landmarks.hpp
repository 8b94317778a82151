// An index for any map: the distances between a few landmarks and the borders of all the tiles
// (Goldberg and Harrelson, 2005). By the triangle inequality they bound the distance that is left, and
// steer the cost sweep nearly straight to the goal. Each landmark's table takes 1.14 bytes a cell.
//
// A table need not hold true distances. It is enough that no step is cheaper than the difference
// across it. Walls and heavier weights keep that so. After a cell is opened or made lighter, the
// sweep lowers the table from that tile onwards, as far as anything improves. A new table is made in
// the same way, from nothing but its landmark, so both kinds of work can stop after any tile.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "grid/costs/tile_queue.hpp"
#include "grid/work.hpp"

namespace fewest::grid {

// Finished tables, which nothing changes.
struct LandmarkTables {
  static constexpr std::size_t most = 64;
  static constexpr std::size_t least = 8;  // With fewer, most routes have no landmark in line with them.

  std::vector<std::shared_ptr<const Border>> tables;  // Each has Tiling::borders() of them.

  // Whether a table has the distances to its landmark, and not those from it.
  static constexpr bool is_backwards(std::size_t table) { return table % 2 == 1; }

  static std::size_t bytes_of_one(const Layout& map) { return Tiling(map).borders() * sizeof(Border); }
};

// Tables that are being made, or that follow a map's edits. Any number of threads may read those that
// are ready while one advances the others.
class Landmarks {
 public:
  explicit Landmarks(const Layout& map);                      // It has no tables yet.
  Landmarks(const Layout& map, const LandmarkTables& given);  // Each is copied before it is changed.

  void grow_to(std::size_t tables);  // The new ones are still to be made.
  void abandon_unready();            // Frees the tables that are not ready, and drops those after the last that is.

  // Works on the tables that are not ready, until `allowance` is spent or the meter stops. Returns the work done.
  // It makes or copies no table past those that fit in the memory budget.
  Work advance(const GridView& view, Work allowance, unsigned threads, Meter& meter);

  void on_cell_changed(Cell cell, bool is_cheaper);

  [[nodiscard]] std::size_t size() const { return tables_.size(); }
  [[nodiscard]] std::size_t bytes() const { return size() * tiling_.borders() * sizeof(Border); }
  [[nodiscard]] std::uint64_t ready() const { return ready_.load(std::memory_order_acquire); }  // A bit for each.
  [[nodiscard]] bool is_all_ready() const { return std::cmp_equal(support::count_bits(ready()), tables_.size()); }
  [[nodiscard]] const Border* table(std::size_t number) const { return all_tables_[number].borders.get(); }
  [[nodiscard]] LandmarkTables finished() const;  // All must be ready.

  static Work price_of_a_table(const Layout& map);

 private:
  struct Table {
    std::shared_ptr<const Border> borders{};
    Border* writable = nullptr;              // The same, once they are this object's own.
    std::vector<TileQueue::News> pending{};  // The tiles to relax.
    int tiles_tried = 0;                     // Along its ray: see add_landmark().
  };

  class Worker;

  [[nodiscard]] int ray_length() const { return std::max(tiling_.down, tiling_.across); }
  void hand_out_edits();

  Tiling tiling_;
  std::array<Table, LandmarkTables::most> all_tables_;  // They never move, because other threads read them.
  std::span<Table> tables_;                             // Those in use.
  std::atomic<std::uint64_t> ready_ = 0;

  std::vector<Place> cheaper_;  // The tiles with edits that the tables have not been told of.
  std::vector<bool> is_cheaper_;
  std::size_t changed_cells_ = 0;  // Since a table was last begun afresh.
  std::size_t oldest_ = 0;
  TileQueue queue_;  // For work on one thread.
};

}  // namespace fewest::grid
