#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include <fewest/detail/meter.hpp>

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

// The iterations of IDA* on one solvable position, under one heuristic.
class Prover {
 public:
  virtual ~Prover() = default;

  [[nodiscard]] virtual std::string_view name() const = 0;
  [[nodiscard]] virtual int estimate() const = 0;

  // Finds the solutions of exactly `bound` moves, given that there is no shorter one. The bound is
  // at least 1 and at least the estimate. Returns early if the meter stops.
  virtual void search(int bound, Hindsight& hindsight, detail::Meter& meter, const TakeSolution& take) = 0;
};

// Without tables, for any size, on one thread: the single-tile metric, and the multi-tile one.
std::unique_ptr<Prover> conflict_prover(const Puzzle& puzzle, const Position& start);
std::unique_ptr<Prover> crossing_prover(const Puzzle& puzzle, const Position& start);

// The same with pattern tables, on the meter's threads. The heuristic and the pruner must outlive it.
std::unique_ptr<Prover> table_prover(const Heuristic& heuristic, const Pruner& pruner, const Position& start);
std::unique_ptr<Prover> table_prover(const RunHeuristic& heuristic, const Position& start);

}  // namespace fewest::tiles
