#pragma once

#include <functional>
#include <memory>

#include <fewest/detail/meter.hpp>

#include "platform/communicator.hpp"
#include "tiles/frame.hpp"
#include "tiles/promise.hpp"

namespace fewest::tiles {

class Heuristic;
class Pruner;
struct RunHeuristic;

// Receives a solution, and returns whether more are wanted.
using TakeSolution = std::function<bool(const Moves&)>;

// What one iteration leaves for the next, which may have a better heuristic.
struct Hindsight {
  std::uint64_t nodes = 0;
  Promise promise;
};

// One iteration of IDA*: the solutions of exactly `bound` moves, given that there is no shorter one.
// The bound is at least 1 and at least the estimate.
struct Round {
  int bound;
  Hindsight& hindsight;
  detail::Meter& meter;
  TakeSolution take;
  platform::Communicator& team = platform::Communicator::alone();  // Each member is given the solutions that it finds.
};

// The iterations on one solvable position, under one heuristic.
class Prover {
 public:
  virtual ~Prover() = default;

  [[nodiscard]] virtual bool has_tables() const { return false; }  // Only then can a team share a round.
  [[nodiscard]] virtual int estimate() const = 0;

  // Returns early if the meter stops.
  virtual void search(const Round& round) = 0;
};

// Without tables, for any size, on one thread: the single-tile metric, and the multi-tile one.
std::unique_ptr<Prover> conflict_prover(const Puzzle& puzzle, const Position& start);
std::unique_ptr<Prover> crossing_prover(const Puzzle& puzzle, const Position& start);

// The same with pattern tables, on the meter's threads. The heuristic and the pruner must outlive it.
std::unique_ptr<Prover> table_prover(const Heuristic& heuristic, const Pruner& pruner, const Position& start);
std::unique_ptr<Prover> table_prover(const RunHeuristic& heuristic, const Position& start);

}  // namespace fewest::tiles
