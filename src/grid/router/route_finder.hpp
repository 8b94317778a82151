// Answers one thread's queries on one map: it gathers the facts, asks policy.hpp which search to
// run, and runs it. It keeps each search's scratch memory from one query to the next.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "grid/astar/bucket_astar.hpp"
#include "grid/bfs/two_bit_bfs.hpp"
#include "grid/costs/cost_sweep.hpp"
#include "grid/crossings/crossings.hpp"
#include "grid/index/hub_search.hpp"
#include "grid/jps/jump_search.hpp"
#include "grid/landmarks/landmark_bounds.hpp"
#include "grid/map_handle.hpp"
#include "grid/router/shared_cache.hpp"
#include "grid/sweep/tile_sweep.hpp"

namespace fewest::grid {

struct RouteRequest {
  std::span<const Cell> starts;
  std::span<const Cell> goals;
  bool or_nearest = false;
  Method method{};                                // As support::resolve() gives it.
  const EventObserver<Cell>* observer = nullptr;  // For a method of the generic engine.
  std::optional<Occasion> occasion{};             // Without one, it does no preparing.
};

class RouteFinder {
 public:
  // Throws Error for rules out of range.
  RouteFinder(std::shared_ptr<MapHandle> map, const Rules& rules, const Thresholds& thresholds = {});

  // Throws Error if an end is outside the map, or if there is no start or no goal.
  Route route(const RouteRequest& request, const Options& options);

  // Of the last route's search.
  [[nodiscard]] Work last_work() const { return last_work_; }

  // Builds or repairs the index, as far as the occasion calls for.
  void prepare(const Occasion& occasion, Meter& meter);
  void on_queries_announced();

  // Answers from this index, which must be for the map as it is now, until the map is assigned to.
  void use(const std::shared_ptr<const IndexParts>& given);
  void use_the_index_of(RouteFinder& other);

  // Labels that are right for the map as it is, if there are any. They give a cost with no more ado.
  const HubLabels* current_labels();
  double cost_by(const HubLabels& labels, Cell start, Cell goal, Stats& stats);

  // A finder that may have an index keeps a matrix's crossings for the next, until an edit.
  void keep(const Crossings& crossings);
  const Crossings* current_crossings();

  // The cache for the map as it is now.
  SharedCache& cache();

  // The finder for a query from these cells: this one, or one for the map's water if that is where they are.
  RouteFinder& for_starts(std::span<const Cell> starts);

 private:
  struct Answer {
    Search search;
    Waypoints waypoints{};  // Empty if there is no route, or if the meter stopped.
  };

  Route route_by_tuned_search(const RouteRequest& request, const Options& options);
  Route route_by_generic_search(const RouteRequest& request, const Options& options);
  std::optional<GridView> begin(const RouteRequest& request, Route& route, Meter& meter);
  std::optional<Search> answer(const GridView& view, const RouteRequest& request, Route& route, Meter& meter);
  Answer choose_and_search(const GridView& view, const RouteRequest& request, Meter& meter);
  Answer run(Search search, const GridView& view, Meter& meter);
  Answer jump(Search search, const GridView& view, Meter& meter);
  Answer sweep_costs(Search search, const GridView& view, Meter& meter);
  LiveIndex* index() { return given_ ? given_.get() : rules_.prepare != Prepare::never ? &cache_->index() : nullptr; }
  Answer sweep(const GridView& view, Meter& meter);

  std::shared_ptr<MapHandle> map_;
  Rules rules_;
  Thresholds thresholds_;
  std::shared_ptr<SharedCache> cache_;
  std::shared_ptr<LiveIndex> given_;  // It is part of cache_.
  std::uint64_t map_generation_;      // When cache_ was fetched.
  std::uint64_t cache_version_ = 0;   // When the kept jumps and crossings were found.

  std::vector<Cell> starts_, goals_;  // The open ends of the query in hand.
  TileSweep sweep_;
  TwoBitBfs two_bit_bfs_;
  CostSweep cost_sweep_;
  BucketAStar astar_;
  JumpSearch jumps_;
  HubSearch hub_search_;
  LandmarkBounds bounds_;
  Crossings crossings_;
  Work last_work_ = 0;

  std::unique_ptr<RouteFinder> in_water_;  // Made by the first query that starts there.
};

}  // namespace fewest::grid
