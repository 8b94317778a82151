// Many queries on several threads, with their routes delivered in order.
#pragma once

#include <cstddef>
#include <functional>

#include <fewest/grid/router.hpp>

namespace fewest::grid {

struct Batch {
  std::size_t queries;
  unsigned threads;

  // Called on each thread with a number of its own below `threads`, a query's position, and the options for it.
  std::function<Route(unsigned, std::size_t, const Options&)> answer;

  // Called in order, one at a time, and never during Options::progress.
  std::function<void(std::size_t, Route&&)> deliver;
};

// After a cancel, it delivers the queries that were begun and begins no more.
void run_batch(const Batch& batch, const Options& options);

}  // namespace fewest::grid
