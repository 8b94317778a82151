// Answers one thread's any-angle queries on one map. One call and a job's many slices take the same steps:
//
//   1. Take in the edits since the last, and find the usable ends.
//   2. Launch: a straight line, the regions or the labels may answer at once. Otherwise a search begins.
//   3. Advance the search, which is where a slice ends.
//   4. If there is no route and the nearest cell will do, make that the goal and go back to 2.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <fewest/grid/any_angle.hpp>

#include "grid/any_angle/dated_index.hpp"
#include "grid/any_angle/label_join.hpp"
#include "grid/any_angle/taut_search.hpp"
#include "grid/map_handle.hpp"
#include "grid/router/shared_cache.hpp"

namespace fewest::grid {

// The rules without those about steps, so that all any-angle routers share a cache and an index. Throws Error if they
// are out of range, or if they or the map give any cell a weight.
Rules rules_for_any_angle(const MapData& map, const Rules& rules);

struct AngleRequest {
  std::span<const Spot> starts;
  std::span<const Spot> goals;
  bool or_nearest = false;
  std::optional<Occasion> occasion{};  // Without one, it does no preparing.
};

class AngleFinder {
 public:
  // The rules are from rules_for_any_angle().
  AngleFinder(std::shared_ptr<MapHandle> map, const Rules& rules, const Thresholds& thresholds = {});

  AnyAngleRoute route(const AngleRequest& request, const Options& options);

  // The same in slices, with the same request each time. `route` holds the result so far, and its status says whether
  // to go on. Nothing else may be asked of the finder between them.
  void begin_a_job() { attempt_ = {}; }
  void go_on(const AngleRequest& request, AnyAngleRoute& route, const Options& options);

  bool can_reach(std::span<const Spot> starts, std::span<const Spot> goals);

  // The cells that the unit can stand on now; null if the meter stopped. Throws Error if the map has gained weights.
  // The calls that follow are for the map as this one found it.
  const BitGrid* look(Meter& meter);
  const BitGrid& look();

  // The end itself, or where Rules::snap puts it; nothing if it is blocked.
  [[nodiscard]] std::optional<Spot> usable(const BitGrid& open, Spot end) const;

  void prepare(const BitGrid& open, const Occasion& occasion, Meter& meter);
  void record_search(const Stats& stats, std::uint64_t rows_swept_before);
  [[nodiscard]] std::shared_ptr<const AngleIndex> exact_index() const;  // For the map as it is, or null.
  const Regions* exact_regions(Meter& meter);                           // Null if the meter stopped.

  // An index that a user gave. It comes before any that routers have built.
  void use(const DatedIndex& given) { given_ = given; }
  [[nodiscard]] const DatedIndex& given_index() const { return given_; }

  [[nodiscard]] SharedCache& cache() const { return *cache_; }
  [[nodiscard]] const MapData& map() const { return map_->data(); }
  TautSearch& search() { return search_; }
  LabelJoin& join() { return join_; }

  // The finder for a query from these spots: this one, or one for the map's water if that is where they are.
  AngleFinder& for_starts(std::span<const Spot> starts);

 private:
  struct Attempt {
    bool is_sliced = false;  // It will go on after the meter pauses it.
    bool is_under_way = false;
    bool is_to_the_nearest = false;  // goals_ are the nearest centres to those asked for.
    bool was_an_end_moved = false;
    std::optional<std::uint64_t> rows_swept_before;  // By the search, when the first slice began.

    // A job whose slices all go to mending what edits spoil would never end. So after each setback it is owed some
    // nodes whatever its budgets, and every second setback doubles them.
    std::size_t greatest_extent = 0;
    unsigned setbacks = 0;
    std::uint64_t nodes_owed = 0;
  };

  void pursue(const AngleRequest& request, AnyAngleRoute& route, Meter& meter);
  bool find_ends(const BitGrid& open, const AngleRequest& request, AnyAngleRoute& route, Meter& meter);
  void keep_usable(const BitGrid& open, std::span<const Spot> ends, std::vector<Spot>& kept, Meter& meter);
  bool aim_at_the_nearest(const BitGrid& open, const AngleRequest& request, Meter& meter);
  void launch(const BitGrid& open, AnyAngleRoute& route, Meter& meter);
  bool answer_from_labels(const BitGrid& open, const DatedIndex& index, AnyAngleRoute& route, Meter& meter);
  void begin_search(AnyAngleRoute& route, const Meter& meter);
  void advance(const BitGrid& open, AnyAngleRoute& route, Meter& meter);
  void count_setback(std::size_t extent);
  void settle(AnyAngleRoute& route);
  bool follow_edits(const BitGrid& open, const AngleRequest& request, AnyAngleRoute& route, Meter& meter);
  void conclude(const AngleRequest& request, AnyAngleRoute& route);
  void fetch_the_shared_index(const BitGrid& open);

  std::shared_ptr<MapHandle> map_;
  Rules rules_;
  Thresholds thresholds_;
  std::shared_ptr<SharedCache> cache_;
  std::uint64_t map_generation_;  // When cache_ was fetched.
  EditLog::Bookmark seen_;
  std::vector<CellRect> edited_;  // What the last look() found.

  DatedIndex given_, shared_;
  std::uint64_t shared_indexes_seen_ = 0;

  std::vector<Spot> starts_, goals_;  // The usable ends of the query in hand, sorted.
  std::vector<Spot> spots_;           // Its route.
  Attempt attempt_;
  TautSearch search_;
  LabelJoin join_;

  bool is_in_water_ = false;
  std::unique_ptr<AngleFinder> in_water_;  // Made by the first query that starts there.
};

}  // namespace fewest::grid
