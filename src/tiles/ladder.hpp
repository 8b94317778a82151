// Decides when bigger tables are worth their price, and gets them.
//
// The rungs are heuristics with ever larger patterns. Climbing is the rent-or-buy problem: a rung is
// bought once the searching done so far, with half of the iteration to come, has cost as much as
// loading or building it will. So an easy board never waits for tables, and a hard one takes at
// most about twice as long as with the right tables from the start. Costs are counted in nodes,
// not seconds, which keeps node counts the same from run to run.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <fewest/detail/meter.hpp>

#include "tiles/heuristic.hpp"
#include "tiles/prover.hpp"
#include "tiles/pruner.hpp"
#include "tiles/run_expander.hpp"
#include "tiles/rungs.hpp"
#include "tiles/table_cache.hpp"

namespace fewest::tiles {

// The outcome of filling the cache.
struct Stocking {
  Status status = Status::unreachable;
  Stats stats{};
  std::size_t tables = 0;
  std::vector<std::string> names{};
  Notes notes{};

  explicit operator bool() const { return status == Status::complete; }
};

// One shortest solution, all of them, or a short one at once.
enum class Aim : std::uint8_t { one, all, quick };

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

  [[nodiscard]] std::unique_ptr<Prover> prover(const Position& start, Aim aim = Aim::one) const;

 private:
  using Tables = std::map<CellSet, std::shared_ptr<Table>>;

  [[nodiscard]] double price_of(const Rung& rung) const;
  [[nodiscard]] std::shared_ptr<Table> empty_table(CellSet pattern, const Tables& beside) const;
  bool climb_to(const Rung& rung, detail::Meter& meter, Notes& notes);
  void stand_on(const Rung& rung);
  bool fill(Table& table, const std::string& phase, detail::Meter& meter, Notes& notes) const;
  bool lengthen_pruner_if_due(double coming, detail::Meter& meter);

  Puzzle puzzle_;
  TableCache cache_;
  std::vector<Rung> rungs_;
  std::vector<std::optional<double>> prices_;  // Found when first needed; infinite if too big for this call.
  std::size_t next_rung_ = 0;
  double searched_ = 0;
  Tables tables_;
  std::size_t held_bytes_ = 0;
  std::optional<Heuristic> heuristic_;
  std::optional<RunHeuristic> run_heuristic_;
  std::optional<Pruner> pruner_;
  std::optional<Pruner> sparing_pruner_;  // Keeps every shortest solution.
  int pruner_length_ = 0;
};

}  // namespace fewest::tiles
