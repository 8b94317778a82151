#include "tiles/solver/pdb_schedule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <new>
#include <set>
#include <utility>

#include "support/setup.hpp"

namespace fewest::tiles {
namespace {

constexpr double cost_if_too_large = std::numeric_limits<double>::infinity();

// A fit to how many sequences of up to `length` moves are allowed, from all cells together.
double estimated_sequences(Shape shape, int length) {
  const double moves_per_cell = 4.0 - 2.0 / shape.rows - 2.0 / shape.cols;
  constexpr double pruned_per_step = 0.8;  // Chiefly the move that undoes the last.
  constexpr double with_shorter_ones = 2;  // The shorter sequences are about as many as the longest.
  return with_shorter_ones * shape.cells() * std::pow(moves_per_cell - pruned_per_step, length);
}

std::size_t bytes_held_by(const DatabasesByPattern& databases) {
  std::set<const PlaneIndex*> indexes;
  std::size_t bytes = 0;
  for (const auto& [pattern, database] : databases) {
    bytes += database->bytes().size();
    if (indexes.insert(&database->index()).second) bytes += database->index().bytes();
  }
  return bytes;
}

// Counts memory against the budget for as long as it lives, if there is room for it.
class Reservation {
 public:
  Reservation(detail::Meter& meter, std::uint64_t bytes)
      : meter_(meter), bytes_(bytes), is_made_(bytes <= meter.room() && meter.charge(bytes)) {}
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation() {
    if (is_made_) meter_.release(static_cast<std::size_t>(bytes_));
  }

  explicit operator bool() const { return is_made_; }

 private:
  detail::Meter& meter_;
  std::uint64_t bytes_;
  bool is_made_;
};

}  // namespace

// Sequences with the same effect differ in length by an even number, so the length goes up by two.
int due_sequence_length(Shape shape, double nodes, std::size_t free_bytes, const ScheduleThresholds& thresholds) {
  int length = MovePruningAutomaton::shortest_length;
  for (; length < thresholds.longest_sequence; length += 2) {
    const double sequences = estimated_sequences(shape, length + 2);
    const bool pays = sequences * thresholds.nodes_per_sequence <= nodes;
    const bool fits = sequences * thresholds.bytes_per_sequence <= static_cast<double>(free_bytes);
    if (!pays || !fits) break;
  }
  return length;
}

PdbSchedule::PdbSchedule(const Puzzle& puzzle, PdbCache cache, const ScheduleThresholds& thresholds)
    : supplier_(puzzle, std::move(cache), thresholds.cost_worth_a_file),
      thresholds_(thresholds),
      levels_(levels_for(puzzle)),
      costs_(levels_.size()) {}

void PdbSchedule::begin_call(detail::Meter& meter) {
  for (std::optional<double>& cost : costs_)
    if (cost == cost_if_too_large) cost.reset();
  if (held_bytes_ <= meter.room() && meter.charge(held_bytes_)) return;
  additive_heuristic_.reset();
  multi_tile_heuristic_.reset();
  databases_.clear();
  held_bytes_ = 0;
  next_level_ = 0;
}

bool PdbSchedule::upgrade_if_due(double coming_nodes, detail::Meter& meter, Diagnostics& diagnostics) {
  const bool has_new_level = raise_level_if_due(coming_nodes, meter, diagnostics);
  const bool has_new_automaton = additive_heuristic_ && lengthen_automaton_if_due(coming_nodes, meter);
  return has_new_level || has_new_automaton;
}

std::unique_ptr<IdaSearch> PdbSchedule::make_search(const Position& start, bool finds_every_solution) const {
  if (puzzle().is_multi_tile())
    return multi_tile_heuristic_ ? pdb_search(*multi_tile_heuristic_, start) : crossing_search(puzzle(), start);
  if (!additive_heuristic_) return linear_conflict_search(puzzle(), start);
  const bool may_prune = automaton_ && !finds_every_solution;
  return pdb_search(*additive_heuristic_, may_prune ? *automaton_ : *shortest_automaton_, start);
}

std::vector<CellSet> PdbSchedule::missing_patterns(const PdbLevel& level) const {
  std::vector<CellSet> patterns = patterns_of({&level, 1});
  std::erase_if(patterns, [&](CellSet pattern) { return databases_.contains(pattern); });
  return patterns;
}

double PdbSchedule::cost_of(const PdbLevel& level) const {
  double cost = thresholds_.level_cost;
  for (const CellSet pattern : missing_patterns(level)) cost += supplier_.cost_of(pattern);
  return cost;
}

// Databases are built one at a time, and the builder needs as much again as the one that it is working on.
std::uint64_t PdbSchedule::bytes_to_get(const std::vector<CellSet>& patterns) const {
  double kept = 0;
  double scratch = 0;
  for (const CellSet pattern : patterns) {
    const double bytes = estimated_bytes(puzzle(), pattern);
    kept += bytes;
    if (!supplier_.is_cached(pattern)) scratch = std::max(scratch, bytes);
  }
  return static_cast<std::uint64_t>(kept + scratch);
}

// Goes straight to the best level that is due and fits.
bool PdbSchedule::raise_level_if_due(double coming_nodes, detail::Meter& meter, Diagnostics& diagnostics) {
  // The solution is expected halfway through the coming iteration.
  const double rent_paid = nodes_searched_ + coming_nodes / 2;
  if (rent_paid < thresholds_.level_cost) return false;  // This spares an easy board a look in the cache.
  for (std::size_t level = levels_.size(); level-- > next_level_ && !meter.stopped();) {
    std::optional<double>& cost = costs_[level];
    if (!cost) cost = cost_of(levels_[level]);
    if (*cost > rent_paid) continue;
    const support::SetupTimer timer(meter);
    Outcome outcome = Outcome::too_large;
    try {
      outcome = try_to_adopt(levels_[level], meter, diagnostics);
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the system refused, so it is too large.
    }
    if (outcome == Outcome::too_large) cost = cost_if_too_large;
    if (outcome != Outcome::adopted) continue;
    next_level_ = level + 1;
    std::ranges::fill(costs_, std::nullopt);  // Other levels may share the new databases.
    return true;
  }
  return false;
}

// The level in hand is kept until the new one is whole.
PdbSchedule::Outcome PdbSchedule::try_to_adopt(const PdbLevel& level, detail::Meter& meter, Diagnostics& diagnostics) {
  DatabasesByPattern databases;
  for (const CellSet pattern : patterns_of({&level, 1}))
    if (databases_.contains(pattern)) databases[pattern] = databases_[pattern];
  {
    const std::vector<CellSet> missing = missing_patterns(level);
    const Reservation reservation(meter, bytes_to_get(missing));
    if (!reservation) return Outcome::too_large;
    for (std::size_t i = 0; i < missing.size(); ++i) {
      const std::string title = fmt::format("table {} of {}", i + 1, missing.size());
      std::shared_ptr<PatternDatabase> database = supplier_.get(missing[i], databases, title, meter, diagnostics);
      if (!database) return Outcome::stopped;
      databases[missing[i]] = std::move(database);
    }
  }

  // The reservation was an estimate, and this is exact.
  const std::size_t bytes = bytes_held_by(databases);
  if (bytes > meter.room() + held_bytes_) return Outcome::too_large;
  make_heuristic(level, databases);
  databases_ = std::move(databases);
  meter.release(std::exchange(held_bytes_, bytes));
  [[maybe_unused]] const bool fits = meter.charge(bytes);
  assert(fits);
  return Outcome::adopted;
}

void PdbSchedule::make_heuristic(const PdbLevel& level, const DatabasesByPattern& databases) {
  if (puzzle().is_multi_tile()) {
    std::vector<std::shared_ptr<const MultiTilePdb>> all;
    for (const CellSet pattern : patterns_of({&level, 1}))
      all.push_back(std::static_pointer_cast<MultiTilePdb>(databases.at(pattern)));
    multi_tile_heuristic_ = MultiTileHeuristic(puzzle(), all);
    return;
  }
  if (!shortest_automaton_)
    shortest_automaton_ = MovePruningAutomaton::build(puzzle().shape, MovePruningAutomaton::shortest_length);
  std::vector<AdditiveHeuristic::Databases> partitions;
  for (const Partition& partition : level.partitions) {
    AdditiveHeuristic::Databases& disjoint = partitions.emplace_back();
    for (const CellSet pattern : partition)
      disjoint.push_back(std::static_pointer_cast<AdditivePdb>(databases.at(pattern)));
  }
  additive_heuristic_ = AdditiveHeuristic(puzzle(), partitions);
}

bool PdbSchedule::lengthen_automaton_if_due(double coming_nodes, detail::Meter& meter) {
  const int length = due_sequence_length(puzzle().shape, nodes_searched_ + coming_nodes, meter.room(), thresholds_);
  if (length <= sequence_length_) return false;
  const support::SetupTimer timer(meter);
  std::optional<MovePruningAutomaton> longer =
      MovePruningAutomaton::build(puzzle().shape, length, [&](double fraction) {
        meter.progress.fraction = fraction;
        return meter.alive();
      });
  if (!longer) return false;
  automaton_ = std::move(longer);
  sequence_length_ = length;
  return true;
}

}  // namespace fewest::tiles
