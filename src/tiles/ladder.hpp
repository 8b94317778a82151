// Decides when bigger tables are worth their price, and gets them.
//
// The rungs are heuristics with ever larger patterns. Climbing is the rent-or-buy problem: a rung is
// bought once the searching done so far, with half of the iteration to come, has cost as much as
// loading or building it will. So an easy board never waits for tables, and a hard one takes at
// most about twice as long as with the right tables from the start. Costs are counted in nodes,
// not seconds, which keeps node counts the same from run to run.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <fewest/detail/meter.hpp>

#include "tiles/heuristic.hpp"
#include "tiles/partitions.hpp"
#include "tiles/prover.hpp"
#include "tiles/pruner.hpp"
#include "tiles/table_cache.hpp"

namespace fewest::tiles {

// The outcome of filling the cache.
struct Stocking {
  Status status = Status::unreachable;
  Stats stats{};
  std::size_t tables = 0;
  Notes notes{};

  explicit operator bool() const { return status == Status::complete; }
};

class Ladder {
 public:
  Ladder(const Puzzle& puzzle, TableCache cache);

  // Charges the tables in hand to a new call's memory budget, or lets them go if they exceed it.
  void begin(detail::Meter& meter);

  void record_search(std::uint64_t nodes) { searched_ += static_cast<double>(nodes); }

  // Climbs if that is due before an iteration of `coming` nodes. If it returns true, earlier
  // provers must not be used again.
  bool climb_if_due(double coming, detail::Meter& meter, Notes& notes);

  // Puts in the cache every table that is worth keeping. Throws std::runtime_error if one cannot be saved.
  [[nodiscard]] Stocking fill_cache(const Options& options) const;

  [[nodiscard]] std::unique_ptr<Prover> prover(const Position& start) const;

 private:
  struct Rung {
    std::vector<Partition> partitions;
    std::vector<CellSet> patterns;  // Of all the partitions, each once.
    double price = -1;              // In nodes; not yet known if negative.
    bool too_big = false;           // For this call's memory budget.
  };

  [[nodiscard]] std::string name_of(CellSet pattern) const;
  double price_of(Rung& rung) const;
  [[nodiscard]] std::size_t bytes_of(const Rung& rung) const;
  bool climb_to(std::size_t index, detail::Meter& meter, Notes& notes);
  bool fill(PatternTable& table, const std::string& phase, detail::Meter& meter, Notes& notes) const;
  bool lengthen_pruner_if_due(double coming, detail::Meter& meter);

  Puzzle puzzle_;
  TableCache cache_;
  std::vector<Rung> rungs_;
  std::size_t next_rung_ = 0;
  double searched_ = 0;
  std::optional<Heuristic> heuristic_;
  std::size_t held_bytes_ = 0;
  std::optional<Pruner> pruner_;
  int pruner_length_ = 0;
};

}  // namespace fewest::tiles
