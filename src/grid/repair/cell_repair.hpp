// Repairs a field that has one distance for each cell, by the two phases of changes.hpp. It can stop
// after any cell, and take in more changes before it goes on.
#pragma once

#include <vector>

#include "grid/astar/bucket_queue.hpp"
#include "grid/grid_view.hpp"
#include "grid/outcome.hpp"
#include "grid/repair/changes.hpp"
#include "grid/repair/worklist.hpp"
#include "grid/work.hpp"

namespace fewest::grid {

// `Store` is a TileSweep, a QueueField or a BucketAStar whose flood has finished.
class CellRepair {
 public:
  void clear();
  void add(const Changes& changes, const Layout& map);

  // It gives up once it has spent the allowance, or if the store cannot hold a distance.
  template <class Store>
  Outcome advance(Store& store, const GridView& view, double limit, Work& allowance, Meter& meter);

 private:
  template <class Store>
  class Worker;

  struct Waiting {
    double distance;
    Cell cell;
  };

  struct StartChange {
    Cell cell;
    bool is_start;
  };

  std::vector<StartChange> start_changes_;  // In the order of their happening.
  Worklist suspects_;                       // They may have lost their support.
  Worklist hopefuls_;                       // A neighbour may have a better offer for them.
  BucketQueue<Waiting> improved_;           // They have yet to make their own offers.
};

}  // namespace fewest::grid
