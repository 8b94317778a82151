// The finders of one router's jobs. The jobs keep it alive, so they may outlive the router.
//
// A search is quicker with the memory and the graph that earlier ones have left. So one finder is kept, and lent to one
// job at a time. Any other job that is open then gets a new finder, which holds only what that job touches.
#pragma once

#include <atomic>
#include <memory>
#include <utility>

#include "grid/map_handle.hpp"
#include "grid/router/policy.hpp"

namespace fewest::grid {

template <class Finder>
class FinderLender : public std::enable_shared_from_this<FinderLender<Finder>> {
 public:
  FinderLender(std::shared_ptr<MapHandle> map, const Rules& rules, const Thresholds& thresholds = {})
      : map_(std::move(map)), rules_(rules), thresholds_(thresholds), kept_(map_, rules_, thresholds_) {}

  [[nodiscard]] const MapData& map() const { return map_->data(); }

  // Both are safe from several threads.
  [[nodiscard]] std::unique_ptr<Finder> new_finder() const {
    return std::make_unique<Finder>(map_, rules_, thresholds_);
  }

  std::shared_ptr<Finder> lend() {
    if (is_lent_.exchange(true)) return new_finder();
    return {&kept_, [lender = this->shared_from_this()](Finder*) { lender->is_lent_ = false; }};
  }

 private:
  std::shared_ptr<MapHandle> map_;
  Rules rules_;
  Thresholds thresholds_;
  Finder kept_;
  std::atomic<bool> is_lent_ = false;
};

}  // namespace fewest::grid
