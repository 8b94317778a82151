// Many queries on several threads, with their routes delivered in order.
#pragma once

#include <cstddef>
#include <functional>

#include <fewest/grid/router.hpp>

namespace fewest::grid {

// An Answer is a Route or an AnyAngleRoute.
template <class Answer>
struct Batch {
  std::size_t queries;
  unsigned threads;

  // Called on each thread with a number of its own below `threads`, a query's position, and the options for it.
  std::function<Answer(unsigned, std::size_t, const Options&)> answer;

  // Called in order, one at a time, and never during Options::progress.
  std::function<void(std::size_t, Answer&&)> deliver;

  // Called before each stage, with its first query's position, while no query is being answered. The set-up
  // of the first pause is added to the first route's, and that of a later one is shared by the routes after it.
  std::function<Stats(std::size_t, const Options&)> pause;
};

// Many queries are answered in stages that double in length, so that an index can be prepared between
// them from what has been counted so far, in the same way on any number of threads.
constexpr std::size_t end_of_stage(std::size_t first_query) { return first_query == 0 ? 4 : 2 * first_query; }

// After a cancel, it delivers the queries that were begun and begins no more.
template <class Answer>
void run_batch(const Batch<Answer>& batch, const Options& options);

}  // namespace fewest::grid
