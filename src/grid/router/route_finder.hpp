// Answers one thread's queries on one map: it gathers the facts, asks policy.hpp which search to
// run, and runs it. It keeps each search's scratch memory from one query to the next.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "grid/crossings/crossings.hpp"
#include "grid/index/hub_search.hpp"
#include "grid/map_handle.hpp"
#include "grid/router/route_searches.hpp"
#include "grid/snap.hpp"

namespace fewest::grid {

struct RouteRequest {
  std::span<const Cell> starts;
  std::span<const Cell> goals;
  bool or_nearest = false;
  Method method{};                                // As support::resolve() gives it.
  const EventObserver<Cell>* observer = nullptr;  // For a method of the generic engine.
  std::optional<Occasion> occasion{};             // Without one, it does no preparing.
};

// An index that a user gave to a router, for its other finders.
struct GivenIndex {
  std::shared_ptr<SharedCache> cache{};
  std::shared_ptr<LiveIndex> index{};  // It is part of the cache. Null if none was given.
};

class RouteFinder {
 public:
  // Throws Error for rules out of range.
  RouteFinder(std::shared_ptr<MapHandle> map, const Rules& rules, const Thresholds& thresholds = {});

  // Throws Error if an end is outside the map, or if there is no start or no goal.
  Route route(const RouteRequest& request, const Options& options);

  // The same in slices, by the tuned searches and with the same request each time. `route` holds the result so
  // far, and its status says whether to go on. Nothing else may be asked of the finder between them.
  void begin_a_job() { attempt_ = {}; }
  void go_on(const RouteRequest& request, Route& route, const Options& options);

  bool can_reach(std::span<const Cell> starts, std::span<const Cell> goals);

  // Calls `visit(cell, position)` for each of the ends that is open. Where Rules::snap applies, the nearest open
  // cell stands for each of the others, until the meter stops.
  void for_each_usable_end(const BitGrid& open, std::span<const Cell> ends, Meter& meter, auto visit) const {
    for (std::size_t position = 0; position < ends.size(); ++position) {
      if (open.at(ends[position])) {
        visit(ends[position], position);
      } else if (snaps(ends[position])) {
        const auto nearest = meter.alive() ? nearest_open(open, ends[position]) : std::nullopt;
        if (!nearest) return;
        visit(*nearest, position);
      }
    }
  }
  void keep_usable(const BitGrid& open, std::span<const Cell> ends, std::vector<Cell>& kept, Meter& meter) const;

  // Of the last route's search.
  [[nodiscard]] Work last_work() const { return last_work_; }

  // Builds or repairs the index, as far as the occasion calls for.
  void prepare(const Occasion& occasion, Meter& meter);
  void on_queries_announced();

  // Answers from this index, which must be for the map as it is now, until the map is assigned to.
  void use(const std::shared_ptr<const IndexParts>& given);
  void use(const GivenIndex& given);
  GivenIndex given_index();

  // Labels that are right for the map as it is, if there are any. They give a cost with no more ado.
  const HubLabels* current_labels();
  double cost_by(const HubLabels& labels, Cell start, Cell goal, Stats& stats);

  // A finder that may have an index keeps a matrix's crossings for the next, until an edit.
  void keep(const Crossings& crossings);
  const Crossings* current_crossings();

  // The cache for the map as it is now.
  SharedCache& cache();
  [[nodiscard]] const MapData& map() const { return map_->data(); }
  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const Thresholds& thresholds() const { return thresholds_; }

  // The finder for a query from these cells: this one, or one for the map's water if that is where they are.
  RouteFinder& for_starts(std::span<const Cell> starts);

 private:
  // How far the tuned searches have come with the query in hand.
  struct Attempt {
    bool is_sliced = false;  // It will go on after the meter pauses it.
    int searches_lost = 0;   // To edits.
    std::optional<Search> search{};
    bool is_under_way = false;
    bool is_probe = false;
    bool is_to_the_nearest = false;  // goals_ are the nearest cells to those asked for.

    // At the end of the last slice.
    std::size_t held_bytes = 0;
    EditLog::Bookmark seen{};
    std::uint64_t seen_version = 0;
  };

  Route route_by_generic_search(const RouteRequest& request, const Options& options);
  std::optional<GridView> find_ends(const RouteRequest& request, Route& route, Meter& meter);
  // An end in the water stays in it, and any other goes to land, whatever the query's other ends are.
  [[nodiscard]] bool snaps(Cell end) const {
    return rules_.snap && (is_in_water_ ? map().open.at(end) : !map().is_water(end));
  }
  void note_snapping(const RouteRequest& request, Route& route) const;
  LiveIndex* index() { return given_ ? given_.get() : rules_.prepare != Prepare::never ? &cache_->index() : nullptr; }

  // These are in route_attempt.cpp.
  Route route_by_tuned_search(const RouteRequest& request, const Options& options);
  void prepare_for_a_job(const RouteRequest& request, Meter& meter);
  void pursue(const RouteRequest& request, Route& route, Meter& meter);
  bool aim_at_the_nearest(const GridView& view, const RouteRequest& request, Meter& meter);
  void launch(const GridView& view, const RouteRequest& request, Route& route, Meter& meter);
  void choose_and_begin(const GridView& view, bool may_probe, Route& route, Meter& meter);
  void begin(Search search, const GridView& view, Route& route, Meter& meter);
  void name(Search search, Route& route);
  void search(Route& route, Meter& meter);
  void settle(Waypoints waypoints, const GridView& view, Route& route, const Meter& meter);
  void catch_up(const RouteRequest& request, Route& route, Meter& meter);
  bool follow_edits(const RouteRequest& request, Route& route, Meter& meter);
  void conclude(const RouteRequest& request, Route& route);
  [[nodiscard]] QueryFacts facts_of(const GridView& view) const;
  const Landmarks* landmarks(const GridView& view);
  RouteSearches::Problem problem(const GridView& view) { return {view, *cache_, starts_, goals_}; }

  std::shared_ptr<MapHandle> map_;
  Rules rules_;
  Thresholds thresholds_;
  std::shared_ptr<SharedCache> cache_;
  std::shared_ptr<LiveIndex> given_;  // It is part of cache_.
  std::uint64_t map_generation_;      // When cache_ was fetched.
  std::uint64_t cache_version_ = 0;   // When the kept jumps and crossings were found.

  std::vector<Cell> starts_, goals_;  // The usable ends of the query in hand.
  bool was_an_end_moved_ = false;
  Attempt attempt_;
  RouteSearches searches_;
  HubSearch hub_search_;
  Crossings crossings_;
  Work last_work_ = 0;

  bool is_in_water_ = false;
  std::unique_ptr<RouteFinder> in_water_;  // Made by the first query that starts there.
};

}  // namespace fewest::grid
