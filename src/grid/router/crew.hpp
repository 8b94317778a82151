// A router's finders: one for each thread that it has used.
#pragma once

#include <deque>
#include <memory>
#include <utility>

#include "grid/router/route_finder.hpp"

namespace fewest::grid {

class Crew {
 public:
  Crew(std::shared_ptr<MapHandle> map, const Rules& rules, const Thresholds& thresholds = {})
      : map_(std::move(map)), rules_(rules), thresholds_(thresholds) {
    finders_.emplace_back(map_, rules_, thresholds_);
  }

  [[nodiscard]] const MapData& map() const { return map_->data(); }
  [[nodiscard]] const Rules& rules() const { return rules_; }

  // Makes sure of so many finders, all with the first one's index.
  void gather(unsigned threads) {
    while (finders_.size() < threads) finders_.emplace_back(map_, rules_, thresholds_);
    for (RouteFinder& finder : finders_) finder.use(finders_[0].given_index());
  }

  RouteFinder& operator[](unsigned thread) { return finders_[thread]; }

 private:
  std::shared_ptr<MapHandle> map_;
  Rules rules_;
  Thresholds thresholds_;
  std::deque<RouteFinder> finders_;
};

}  // namespace fewest::grid
