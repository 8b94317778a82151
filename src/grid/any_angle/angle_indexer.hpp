// Builds the any-angle index that routers make for themselves, as Rules::prepare says: at once, or a little in each
// query once the searches would have repaid it. The routers of one map and rules share it, from any thread.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include "grid/any_angle/dated_index.hpp"
#include "grid/index/occasion.hpp"

namespace fewest::grid {

class AngleIndexer {
 public:
  // The best index that fits in the meter's memory. Null if none does, or if the meter stops.
  static std::shared_ptr<const AngleIndex> build(const BitGrid& open, Meter& meter);

  // Does whatever building the occasion calls for. It uses at most half of the meter's time, and stops the meter only
  // if the call is cancelled.
  void prepare(const BitGrid& open, EditLog::Bookmark now, const Occasion& occasion, const Thresholds& thresholds,
               Meter& meter);

  void record_search(Work work) { searches_.record(work); }  // One that an index would have made faster.

  [[nodiscard]] std::uint64_t indexes_made() const { return indexes_made_.load(std::memory_order_acquire); }
  [[nodiscard]] DatedIndex latest() const;

 private:
  struct Building {
    Building(const BitGrid& open, std::size_t bytes);

    // Until it is done, or the allowance is spent, or the meter stops.
    void advance(Work allowance, Meter& meter);

    Room room;
    std::shared_ptr<const AngleIndex> made;
    Stepwise steps;
    Work price;
    Work done = 0;
  };

  void on_map_edited(EditLog::Bookmark now);
  bool is_worth_building(const BitGrid& open, Forecast forecast, const Thresholds& thresholds);
  void publish();

  SearchTally searches_;  // Since the last edit.
  std::atomic<std::uint64_t> indexes_made_ = 0;

  mutable std::mutex publishing_;
  DatedIndex latest_;

  std::mutex preparing_;  // For all that follows.
  EditLog::Bookmark moment_;
  std::optional<Work> price_;
  std::optional<Building> building_;
  double caution_ = 1;              // The price is multiplied by this, which doubles when an edit wastes work.
  bool has_finished_once_ = false;  // After that, Prepare::always is no more eager than `automatic`.
  std::optional<std::size_t> finished_with_;  // The memory budget of the last build for the map as it is.
};

}  // namespace fewest::grid
