// A map's index, and what is known about when to build one.
//
// A query whose budget runs out while it prepares leaves a record of that budget. Queries with about
// as little then search without an index, and one with more builds it.
#pragma once

#include <atomic>
#include <cstdint>

#include "grid/router/index.hpp"
#include "grid/router/index_policy.hpp"
#include "grid/router/lazy.hpp"

namespace fewest::grid {

class SharedCache;

// What one query brings to the decision.
struct IndexRequest {
  Prepare prepare;
  Forecast forecast;
  const Thresholds& thresholds;
};

class IndexCache {
 public:
  explicit IndexCache(SharedCache& owner) : owner_(owner) {}

  // The index, built first if the request and the searching that it would save call for it. Null if there is none.
  const RouteIndex* get(const GridView& view, const IndexRequest& request, Meter& meter);

  void record_search(double seconds);
  void on_cell_changed(Cell cell, bool is_open);
  void forget_measurements();

 private:
  [[nodiscard]] SearchHistory history() const;
  [[nodiscard]] bool has_failed_within(const Options& budget) const;
  const RouteIndex* prepare(const GridView& view, const IndexRequest& request, Meter& meter);

  SharedCache& owner_;
  Lazy<MapFacts> facts_;
  Lazy<RouteIndex> index_;

  // Since the last edit.
  std::atomic<std::uint64_t> searches_ = 0;
  std::atomic<std::uint64_t> nanoseconds_ = 0;

  // The last budgets that were too small; negative for none.
  std::atomic<double> too_few_seconds_ = -1;
  std::atomic<double> too_few_bytes_ = -1;

  std::atomic<int> queries_before_retrying_ = 0;  // After the system has refused the memory.
};

}  // namespace fewest::grid
