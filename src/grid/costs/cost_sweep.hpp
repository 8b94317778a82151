// Dijkstra's algorithm and A* a tile at a time, by vector code, for any rules and weights. 11.4 bytes
// for each cell of the tiles that it touches.
//
// Tiles take their turns in order of the least distance that has arrived on their borders. A tile
// that gets better news later is relaxed again, so the order affects only the speed.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "grid/costs/tile_queue.hpp"
#include "grid/waypoints.hpp"

namespace fewest::grid {

// A search gives up where one cell by cell is better: in winding corridors, and when distances grow so
// large beside the lightest step that the sweep's tolerance could hide that step.
class CostSweep {
 public:
  struct Flood {
    double limit = infinity;
    bool wants_directions = true;
    unsigned threads = 1;  // The distances are the same on any number.
  };

  // Every distance up to the limit. False if it gave up.
  bool flood(const GridView& view, std::span<const Cell> starts, const Flood& how, Meter& meter);

  // Empty if there is no route, or if the meter stopped. Nothing if it gave up.
  std::optional<Waypoints> route(const GridView& view, std::span<const Cell> starts, std::span<const Cell> goals,
                                 std::span<const LandmarkBound> landmarks, Meter& meter);

  // These three read a flood.
  [[nodiscard]] std::optional<double> at(Cell cell) const {
    if (!layout_.contains(cell)) return std::nullopt;
    const double distance = distance_in(Tiling::tile_of(cell), cell);
    return distance <= limit_ ? std::optional(distance) : std::nullopt;
  }

  [[nodiscard]] Cell predecessor(Cell cell) const;  // Of a cell that was reached and is not a start.

  // Calls `visit(cell, distance)` for each cell that has one.
  void for_each(auto visit) const {
    for (const Place place : touched_) {
      const Cell corner = Tiling::corner_of(tiling_.tile(place));
      const TileDistances& distances = states_[place].store->distances;
      for (int row = 0; row < Tiling::pitch; ++row)
        for (int col = 0; col < Tiling::pitch; ++col)
          if (const double distance = in(distances, {row, col}); distance <= limit_)
            visit(corner + Cell{row, col}, distance);
    }
  }

 private:
  static constexpr std::uint64_t passes_per_turn = 3;  // What laying a tile out and queueing it cost.

  struct TileStore {
    TileDistances distances;
    TileDirections directions;
  };

  struct TileState {
    TileStore* store;     // Null until the tile is touched.
    std::uint32_t round;  // The last in which it had a turn.
    bool has_goal;
  };

  // What a thread is given, and what it hands back.
  struct alignas(64) Task {
    TileTurn turn;
    Relaxed relaxed;
  };

  template <class T>
  [[nodiscard]] T in(const TileOf<T>& tile, Cell within) const {
    return tile.at[kernel_.position[within.row]][kernel_.position[within.col]];
  }
  [[nodiscard]] double distance_in(Cell tile, Cell cell) const {
    const TileStore* const store = states_[tiling_.place(tile)].store;
    return store != nullptr ? in(store->distances, cell - Tiling::corner_of(tile)) : infinity;
  }

  static constexpr std::size_t stores_per_block = (std::size_t{2} << 20) / sizeof(TileStore);  // One huge page.

  [[nodiscard]] platform::Paging paging() const {
    return will_fill_the_map_ ? platform::Paging::huge : platform::Paging::sparse;
  }
  void reset(const GridView& view, double limit, bool will_fill_the_map);
  void add_block();
  TileStore* block_to_begin();
  bool seed(std::span<const Cell> starts, Meter& meter);
  bool touch(Place place, Meter& meter);
  bool begin_turn(const TileQueue::News& news, TileTurn& turn, Meter& meter);
  void count_work(const Task& task, Meter& meter);
  std::size_t begin_round(bool wants_directions, Meter& meter);
  void end_round(std::size_t tasks, Meter& meter);
  [[nodiscard]] bool is_losing() const;
  [[nodiscard]] double least_distance(Cell cell) const;
  [[nodiscard]] Waypoints trace(const GridView& view, Cell goal) const;

  CostKernel kernel_{};
  Layout layout_;
  Tiling tiling_;
  double limit_ = 0;
  double greatest_exact_ = 0;  // The largest distance that the lightest step surely adds to.
  bool will_fill_the_map_ = false;

  platform::ZeroArray<TileState> states_;  // By place.
  platform::ZeroArray<Border> borders_;
  std::vector<platform::ZeroArray<TileStore>> blocks_;  // Stores are handed out in the order of touching.
  std::vector<Place> touched_;
  TileQueue queue_;

  std::vector<std::pair<Place, Cell>> goals_;  // Sorted.
  std::vector<Task> tasks_;
  std::vector<TileQueue::News> chosen_, put_off_;
  std::uint32_t round_ = 0;
  std::uint64_t passes_ = 0;
  std::uint64_t open_cells_ = 0;  // In the touched tiles.
  bool has_given_up_ = false;
};

}  // namespace fewest::grid
