#include "tiles/ladder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "platform/threads.hpp"
#include "support/setup.hpp"
#include "support/shared_meter.hpp"

namespace fewest::tiles {
namespace {

using support::SetupTimer;

constexpr double price_of_a_rung = 5'000;
constexpr double least_price_worth_a_file = 200'000;
constexpr double too_big = std::numeric_limits<double>::infinity();
constexpr int longest_pruner = 14;

}  // namespace

Ladder::Ladder(const Puzzle& puzzle, TableCache cache)
    : puzzle_(puzzle), cache_(std::move(cache)), rungs_(rungs_for(puzzle)), prices_(rungs_.size()) {}

double Ladder::price_of(const Rung& rung) const {
  double price = price_of_a_rung;
  for (const CellSet pattern : rung.patterns())
    if (!tables_.contains(pattern))
      price += (cache_.has(table_name(puzzle_, pattern)) ? load_price : build_price)(puzzle_, pattern);
  return price;
}

void Ladder::begin(detail::Meter& meter) {
  std::ranges::replace(prices_, too_big, std::nullopt);
  if (held_bytes_ > meter.room()) {
    heuristic_.reset();
    run_heuristic_.reset();
    tables_.clear();
    held_bytes_ = next_rung_ = 0;
  }
  meter.hold(held_bytes_);
}

bool Ladder::climb_if_due(double coming, detail::Meter& meter, Notes& notes) {
  const double spent = searched_ + coming / 2;
  if (spent < price_of_a_rung) return false;
  bool climbed = false;
  for (std::size_t index = rungs_.size(); index > next_rung_ && !meter.stopped();) {
    std::optional<double>& price = prices_[--index];
    if (!price) price = price_of(rungs_[index]);
    if (*price > spent) continue;
    const SetupTimer setup(meter);
    try {
      if (!climb_to(rungs_[index], meter, notes)) break;
      climbed = true;
      next_rung_ = index + 1;
      std::ranges::fill(prices_, std::nullopt);
    } catch (const std::bad_alloc&) {
      price = too_big;
    }
  }
  return (heuristic_ && lengthen_pruner_if_due(coming, meter)) || climbed;
}

// Tables of one size share the numbering of their planes.
std::shared_ptr<Table> Ladder::empty_table(CellSet pattern, const Tables& beside) const {
  const int tiles = std::popcount(pattern);
  const auto like = std::ranges::find(beside, tiles, [](const auto& entry) { return std::popcount(entry.first); });
  const auto planes =
      like != beside.end() ? like->second->shared_planes() : std::make_shared<Planes>(puzzle_.shape, tiles);
  if (puzzle_.metric == Metric::multi_tile) return std::make_shared<RunTable>(planes, puzzle_.home, pattern);
  return std::make_shared<PatternTable>(planes, puzzle_.home, pattern);
}

bool Ladder::climb_to(const Rung& rung, detail::Meter& meter, Notes& notes) {
  std::vector<CellSet> missing = rung.patterns();
  Tables tables;
  for (const CellSet pattern : missing)
    if (tables_.contains(pattern)) tables[pattern] = tables_[pattern];
  std::erase_if(missing, [&](CellSet pattern) { return tables.contains(pattern); });

  double needed = 0;
  double scratch = 0;
  for (const CellSet pattern : missing) {
    needed += table_bytes(puzzle_, pattern);
    if (!cache_.has(table_name(puzzle_, pattern))) scratch = std::max(scratch, table_bytes(puzzle_, pattern));
  }
  meter.hold(static_cast<std::size_t>(needed + scratch));
  meter.release(static_cast<std::size_t>(needed + scratch));

  for (std::size_t i = 0; i < missing.size(); ++i) {
    const std::shared_ptr<Table> table = empty_table(missing[i], tables);
    if (!fill(*table, fmt::format("table {} of {}", i + 1, missing.size()), meter, notes)) return false;
    tables[missing[i]] = table;
  }

  std::set<const Planes*> numberings;
  std::size_t bytes = 0;
  for (const auto& [pattern, table] : tables)
    bytes += table->bytes().size() + (numberings.insert(&table->planes()).second ? table->planes().bytes() : 0);
  if (bytes > meter.room() + held_bytes_) throw std::bad_alloc();
  meter.release(std::exchange(held_bytes_, bytes));
  meter.hold(bytes);
  tables_ = std::move(tables);
  stand_on(rung);
  return true;
}

void Ladder::stand_on(const Rung& rung) {
  if (puzzle_.metric == Metric::multi_tile) {
    std::vector<std::shared_ptr<const RunTable>> tables;
    for (const CellSet pattern : rung.patterns())
      tables.push_back(std::static_pointer_cast<RunTable>(tables_[pattern]));
    run_heuristic_ = RunHeuristic(puzzle_, tables);
    return;
  }
  std::vector<Heuristic::Tables> partitions;
  for (const Partition& partition : rung.partitions) {
    Heuristic::Tables& tables = partitions.emplace_back();
    for (const CellSet pattern : partition) tables.push_back(std::static_pointer_cast<PatternTable>(tables_[pattern]));
  }
  heuristic_ = Heuristic(puzzle_, partitions);
  if (!sparing_pruner_) sparing_pruner_.emplace(puzzle_.shape, 2);
}

bool Ladder::fill(Table& table, const std::string& phase, detail::Meter& meter, Notes& notes) const {
  const unsigned threads = platform::thread_count(meter.options());
  support::SharedMeter shared(meter);
  const auto keep_going = [&](double fraction) { return shared.alive(fraction); };
  std::string doing;
  const auto start = [&](std::string_view verb) { meter.progress.phase = doing = fmt::format("{} {}", verb, phase); };
  const std::string name = table_name(puzzle_, table.pattern());

  start("loading");
  if (cache_.load(name, table.bytes(), threads, keep_going, notes)) return true;
  start("building");
  if (meter.stopped() || !table.build(threads, keep_going)) return false;
  start("saving");
  if (build_price(puzzle_, table.pattern()) >= least_price_worth_a_file)
    cache_.save(name, table.bytes(), keep_going, notes);
  return !meter.stopped();
}

// Two more moves of pruning save a few nodes in a hundred, and cost six times as much to work out.
bool Ladder::lengthen_pruner_if_due(double coming, detail::Meter& meter) {
  const double branching = 4.0 - 2.0 / puzzle_.shape.rows - 2.0 / puzzle_.shape.cols - 0.8;
  const auto sequences = [&](int length) { return 2.0 * puzzle_.shape.cells() * std::pow(branching, length); };
  const auto is_due = [&](int length) {
    return sequences(length) * 100 <= searched_ + coming &&
           sequences(length) * 200 <= static_cast<double>(meter.room());
  };
  int length = std::max(pruner_length_, 2);
  while (length < longest_pruner && is_due(length + 2)) length += 2;
  if (length == pruner_length_) return false;
  const SetupTimer setup(meter);
  pruner_ = Pruner(puzzle_.shape, length);
  pruner_length_ = length;
  return true;
}

Stocking Ladder::fill_cache(const Options& options) const {
  Rung all;
  for (const Rung& rung : rungs_) all.partitions.push_back(rung.patterns());
  std::vector<CellSet> patterns = all.patterns();
  std::erase_if(patterns, [&](CellSet pattern) { return build_price(puzzle_, pattern) < least_price_worth_a_file; });
  double largest = 0;
  for (const CellSet pattern : patterns) largest = std::max(largest, table_bytes(puzzle_, pattern));

  detail::Meter meter(options);
  Stocking stocking;
  meter.run(stocking, [&] {
    const SetupTimer setup(meter);
    meter.hold(2 * static_cast<std::size_t>(largest));
    for (const CellSet pattern : patterns) {
      const std::string phase = fmt::format("table {} of {}", ++stocking.tables, patterns.size());
      if (!fill(*empty_table(pattern, {}), phase, meter, stocking.notes)) return;
      if (!cache_.has(table_name(puzzle_, pattern)))
        throw std::runtime_error(stocking.notes.empty() ? "there is no cache folder" : stocking.notes.back());
      stocking.names.push_back(table_name(puzzle_, pattern));
    }
    stocking.status = Status::complete;
  });
  return stocking;
}

std::unique_ptr<Prover> Ladder::prover(const Position& start, Aim aim) const {
  if (puzzle_.metric == Metric::multi_tile)
    return run_heuristic_ ? table_prover(*run_heuristic_, start) : crossing_prover(puzzle_, start);
  if (!heuristic_) return conflict_prover(puzzle_, start);
  return table_prover(*heuristic_, aim != Aim::all && pruner_ ? *pruner_ : *sparing_pruner_, start);
}

}  // namespace fewest::tiles
