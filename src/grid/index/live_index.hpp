// The index that routers answer from. It follows the map's edits, and is built and repaired a little at a time.
//
// Queries on any number of threads read it while one of them prepares. What they read is published
// through atomic pointers, and is freed only by an edit, which overlaps no query.
#pragma once

#include <atomic>
#include <cstdint>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "grid/index/hub_builder.hpp"
#include "grid/index/live_hubs.hpp"
#include "grid/index/occasion.hpp"

namespace fewest::grid {

class SharedCache;

class LiveIndex {
 public:
  explicit LiveIndex(SharedCache& owner) : owner_(owner) {}
  LiveIndex(SharedCache& owner, const GridView& view, const IndexParts& given);

  // Each is null unless it is of use on the map as it is. Hubs may be outdated, so their answers need checking.
  [[nodiscard]] const LiveHubs* hubs(bool has_weights) const {
    const LiveHubs* const live = hubs_.load(std::memory_order_acquire);
    return live != nullptr && !has_weights && live->is_worth_trying() ? live : nullptr;
  }
  [[nodiscard]] const Landmarks* landmarks(const GridView& view) const {
    const Landmarks* const live = landmarks_.load(std::memory_order_acquire);
    return live != nullptr && calls_for_landmarks(view) && live->ready() != 0 ? live : nullptr;
  }

  // Does whatever building and repairing the occasion calls for. It uses at most half of the meter's
  // time, and stops the meter only if the call is cancelled.
  void prepare(const GridView& view, const Occasion& occasion, const Thresholds& thresholds, Meter& meter) {
    if (meter.room() > finished_up_to_.load(std::memory_order_relaxed)) take_a_turn(view, occasion, thresholds, meter);
  }

  // The best index that fits in the meter's memory, unless it stops.
  static IndexParts build(SharedCache& map, const Thresholds& thresholds, Meter& meter);

  void record_search(Work work) { searches_.record(work); }  // One that a better index would have made faster.
  void on_queries_announced() { is_being_edited_ = false; }

  // After a cell was opened or blocked, or its weight was changed.
  void on_cell_toggled(Cell cell, bool is_open, bool has_weights);
  void on_weight_changed(Cell cell, bool is_lighter) { on_cell_changed(cell, is_lighter); }
  void forget_measurements();
  void reconsider() { finished_up_to_.store(0, std::memory_order_relaxed); }  // The map may call for another kind.

 private:
  static constexpr std::size_t any_memory = std::numeric_limits<std::size_t>::max();

  // One spell of preparing.
  struct Turn {
    const GridView& view;
    Occasion occasion;
    const Thresholds& thresholds;
    Meter& meter;
    Work allowance;

    [[nodiscard]] bool is_urgent() const { return allowance == unlimited_work; }
    [[nodiscard]] unsigned threads() const;
  };

  [[nodiscard]] bool calls_for_landmarks(const GridView& view) const {
    return view.weights != nullptr || are_hubs_hopeless_.load(std::memory_order_relaxed);
  }
  [[nodiscard]] bool has_work(const Turn& turn) const;
  [[nodiscard]] bool is_worth(const Investment& investment, const Turn& turn) const;
  [[nodiscard]] std::size_t room_for(const Turn& turn) const;

  void take_a_turn(const GridView& view, const Occasion& occasion, const Thresholds& thresholds, Meter& meter);
  void work(Turn& turn);
  void work_on_hubs(Turn& turn);
  bool begin_hubs(Turn& turn);
  void work_on_landmarks(Turn& turn);
  void publish(Hubs hubs);
  void finish_within(std::size_t budget);  // A larger one might give a better index.
  void finish() { finish_within(any_memory); }
  void tell_the_hubs(Cell cell, bool is_open);
  void on_cell_changed(Cell cell, bool is_cheaper);

  SharedCache& owner_;
  bool was_given_ = false;
  bool was_given_hubs_ = false;  // They are the first of own_hubs_.

  std::atomic<LiveHubs*> hubs_ = nullptr;
  std::atomic<const Landmarks*> landmarks_ = nullptr;
  std::atomic<bool> are_hubs_hopeless_ = false;
  std::atomic<std::size_t> finished_up_to_ = 0;  // A query with no more memory than this has nothing to add.
  std::atomic<bool> is_being_edited_ = false;    // So the next edit may come before the announced queries do.
  SearchTally searches_;

  std::mutex preparing_;                             // For all that follows.
  std::vector<std::unique_ptr<LiveHubs>> own_hubs_;  // Queries may still be reading those before the last.
  std::unique_ptr<Landmarks> own_landmarks_;
  FailedAttempt survey_;
  std::optional<HubPlan> plan_;
  std::unique_ptr<HubBuilder> builder_;
  bool is_committed_ = false;  // To the builder's next investment.
  double caution_ = 1;  // The price of hubs is multiplied by this, which doubles when an edit wastes work on them.
  std::size_t once_finished_up_to_ = 0;   // As finished_up_to_, but edits leave it.
  std::size_t budget_ = 0;                // Of the query that began the builder.
  std::size_t most_memory_ = any_memory;  // It is lowered when the system refuses some.
};

}  // namespace fewest::grid
