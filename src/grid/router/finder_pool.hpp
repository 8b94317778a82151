// A router's finders: one for each thread that it has used.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <utility>

#include "grid/router/route_finder.hpp"

namespace fewest::grid {

template <class Finder>
class FinderPool {
 public:
  FinderPool(std::shared_ptr<MapHandle> map, const Rules& rules, const Thresholds& thresholds = {})
      : map_(std::move(map)), rules_(rules), thresholds_(thresholds) {
    finders_.emplace_back(map_, rules_, thresholds_);
  }

  [[nodiscard]] const MapData& map() const { return map_->data(); }
  [[nodiscard]] const Rules& rules() const { return rules_; }

  // Makes sure of so many finders, all with the first one's index.
  void gather(unsigned threads) {
    while (finders_.size() < threads) finders_.emplace_back(map_, rules_, thresholds_);
    for (Finder& finder : finders_) finder.use(finders_[0].given_index());
  }
  std::function<void(unsigned)> gatherer() {
    return [this](unsigned threads) { gather(threads); };
  }

  Finder& operator[](unsigned thread) { return finders_[thread]; }

 private:
  std::shared_ptr<MapHandle> map_;
  Rules rules_;
  Thresholds thresholds_;
  std::deque<Finder> finders_;
};

using RouteFinders = FinderPool<RouteFinder>;

}  // namespace fewest::grid
