// Decides when larger pattern databases, and a larger move-pruning automaton, are worth their cost, and holds
// those that a Solver has.
//
// This is the rent-or-buy problem. A level is bought once the searching done so far, with half of the iteration
// to come, has cost as much as loading or building it will. So an easy board never waits for databases, and a
// hard one takes at most about twice as long as it would with the right ones from the start. Costs are counted
// in nodes and not in seconds, which keeps the node counts the same from run to run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <fewest/detail/meter.hpp>

#include "tiles/ida/ida_search.hpp"
#include "tiles/ida/move_pruning.hpp"
#include "tiles/pdb/additive_heuristic.hpp"
#include "tiles/pdb/levels.hpp"
#include "tiles/pdb/multi_tile_heuristic.hpp"
#include "tiles/pdb/supplier.hpp"

namespace fewest::tiles {

// The numbers that the schedule's choices hang on. Tests change them to reach each choice on a small board.
struct ScheduleThresholds {
  double level_cost = 5'000;  // In nodes: what a level costs beyond its databases, for making its heuristic.
  double cost_worth_a_file = PdbSupplier::default_cost_worth_a_file;

  // An automaton is due when the search has expanded this many nodes for each sequence that it must compare.
  // Two more moves of pruning save only a few nodes in a hundred, and cost six times as much to work out.
  double nodes_per_sequence = 100;
  double bytes_per_sequence = 200;  // At most, while the automaton is built.
  int longest_sequence = 14;
};

// The length of the sequences that the automaton should compare after a search of this many nodes.
int due_sequence_length(Shape shape, double nodes, std::size_t free_bytes, const ScheduleThresholds& thresholds);

class PdbSchedule {
 public:
  PdbSchedule(const Puzzle& puzzle, PdbCache cache, const ScheduleThresholds& thresholds = {});

  // Charges the databases in hand to a new call's memory budget, or lets them go if they are over it.
  void begin_call(detail::Meter& meter);

  void record_search(std::uint64_t nodes) { nodes_searched_ += static_cast<double>(nodes); }

  // Gets whatever is due before an iteration of about this many nodes. What does not fit the memory budget is
  // passed over, and does not stop the call. If this returns true, earlier searches must not be used again.
  [[nodiscard]] bool upgrade_if_due(double coming_nodes, detail::Meter& meter, Diagnostics& diagnostics);

  // A search with the best that is in hand.
  [[nodiscard]] std::unique_ptr<IdaSearch> make_search(const Position& start, bool finds_every_solution) const;

  [[nodiscard]] int sequence_length() const { return sequence_length_; }

 private:
  enum class Outcome : std::uint8_t { adopted, too_large, stopped };

  [[nodiscard]] const Puzzle& puzzle() const { return supplier_.puzzle(); }
  [[nodiscard]] std::vector<CellSet> missing_patterns(const PdbLevel& level) const;
  [[nodiscard]] double cost_of(const PdbLevel& level) const;
  [[nodiscard]] std::uint64_t bytes_to_get(const std::vector<CellSet>& patterns) const;
  bool raise_level_if_due(double coming_nodes, detail::Meter& meter, Diagnostics& diagnostics);
  Outcome try_to_adopt(const PdbLevel& level, detail::Meter& meter, Diagnostics& diagnostics);
  void make_heuristic(const PdbLevel& level, const DatabasesByPattern& databases);
  bool lengthen_automaton_if_due(double coming_nodes, detail::Meter& meter);

  PdbSupplier supplier_;
  ScheduleThresholds thresholds_;
  std::vector<PdbLevel> levels_;
  std::vector<std::optional<double>>
      costs_;                   // By level. Found when first needed, and infinite if too large for this call.
  std::size_t next_level_ = 0;  // The first that is better than the one in hand.
  double nodes_searched_ = 0;   // By all calls.

  DatabasesByPattern databases_;
  std::size_t held_bytes_ = 0;
  std::optional<AdditiveHeuristic> additive_heuristic_;
  std::optional<MultiTileHeuristic> multi_tile_heuristic_;
  std::optional<MovePruningAutomaton> shortest_automaton_;  // It keeps every shortest solution.
  std::optional<MovePruningAutomaton> automaton_;
  int sequence_length_ = 0;  // That of automaton_.
};

}  // namespace fewest::tiles
