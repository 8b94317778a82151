#include "tiles/ladder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "support/setup.hpp"
#include "support/threads.hpp"

namespace fewest::tiles {
namespace {

using support::Setup;

// Measured prices, in search nodes.
constexpr double price_per_plane = 60;
constexpr double price_per_built_byte = 0.28;
constexpr double price_per_loaded_byte = 0.003;
constexpr double price_of_a_rung = 5'000;
constexpr double least_price_worth_a_file = 200'000;

constexpr double most_table_bytes = 1e9;
constexpr int longest_pruner = 14;

// An estimate. The more of the board a pattern covers, the more regions it cuts the rest into.
double planes_for(Shape shape, int tiles) {
  const double cover = static_cast<double>(tiles) / shape.cells();
  return static_cast<double>(choose(shape.cells(), tiles)) * (1 + (shape.cols == 2 ? 14 : 7) * cover * cover);
}

double bytes_for(Shape shape, int tiles) {
  double plane_bytes = 16;
  for (int factor = Orders::block_tiles + 1; factor <= tiles; ++factor) plane_bytes *= factor;
  return planes_for(shape, tiles) * plane_bytes;
}

double build_price(Shape shape, CellSet pattern) {
  const int tiles = std::popcount(pattern);
  return planes_for(shape, tiles) * price_per_plane + bytes_for(shape, tiles) * price_per_built_byte;
}

}  // namespace

Ladder::Ladder(const Puzzle& puzzle, TableCache cache) : puzzle_(puzzle), cache_(std::move(cache)) {
  if (puzzle.shape.cells() > max_table_cells || puzzle.shape.cols < 2) return;
  const int most = std::min(max_pattern_tiles, puzzle.shape.cells() - 1);
  for (int tiles = std::min(Orders::block_tiles, most);
       tiles <= most && bytes_for(puzzle.shape, tiles) <= most_table_bytes; ++tiles) {
    Rung& rung = rungs_.emplace_back(Rung{.partitions = partitions_for(puzzle, tiles), .patterns = {}});
    for (const Partition& partition : rung.partitions)
      for (const CellSet pattern : partition)
        if (std::ranges::find(rung.patterns, pattern) == rung.patterns.end()) rung.patterns.push_back(pattern);
  }
}

std::string Ladder::name_of(CellSet pattern) const {
  return fmt::format("{}x{}-blank{}-{}tiles-{:x}", puzzle_.shape.rows, puzzle_.shape.cols, puzzle_.home,
                     std::popcount(pattern), pattern);
}

double Ladder::price_of(Rung& rung) const {
  if (rung.price >= 0) return rung.price;
  rung.price = price_of_a_rung;
  for (const CellSet pattern : rung.patterns) {
    rung.price += cache_.has(name_of(pattern))
                      ? bytes_for(puzzle_.shape, std::popcount(pattern)) * price_per_loaded_byte
                      : build_price(puzzle_.shape, pattern);
  }
  return rung.price;
}

std::size_t Ladder::bytes_of(const Rung& rung) const {
  double bytes = 0;
  for (const CellSet pattern : rung.patterns) bytes += bytes_for(puzzle_.shape, std::popcount(pattern));
  return static_cast<std::size_t>(bytes);
}

void Ladder::begin(detail::Meter& meter) {
  for (Rung& rung : rungs_) rung.too_big = false;
  if (held_bytes_ > meter.room()) {
    heuristic_.reset();
    held_bytes_ = next_rung_ = 0;
  }
  meter.hold(held_bytes_);
}

bool Ladder::climb_if_due(double coming, detail::Meter& meter, Notes& notes) {
  const double spent = searched_ + coming / 2;
  if (spent < price_of_a_rung) return false;
  bool climbed = false;
  for (std::size_t index = rungs_.size(); index > next_rung_ && !meter.stopped();) {
    Rung& rung = rungs_[--index];
    if (rung.too_big || price_of(rung) > spent || bytes_of(rung) > meter.room()) continue;
    const Setup setup(meter);
    try {
      climbed = climb_to(index, meter, notes);
    } catch (const std::bad_alloc&) {
      rung.too_big = true;
    }
  }
  return (heuristic_ && lengthen_pruner_if_due(coming, meter)) || climbed;
}

bool Ladder::climb_to(std::size_t index, detail::Meter& meter, Notes& notes) {
  const Rung& rung = rungs_[index];
  std::map<int, std::shared_ptr<const Planes>> planes;
  std::map<CellSet, std::shared_ptr<PatternTable>> tables;
  std::size_t bytes = 0;
  std::size_t scratch = 0;
  for (const CellSet pattern : rung.patterns) {
    auto& numbering = planes[std::popcount(pattern)];
    if (!numbering) {
      numbering = std::make_shared<Planes>(puzzle_.shape, std::popcount(pattern));
      bytes += numbering->bytes();
    }
    const auto& table = tables[pattern] = std::make_shared<PatternTable>(numbering, puzzle_.home, pattern);
    bytes += table->bytes().size();
    if (!cache_.has(name_of(pattern))) scratch = std::max(scratch, table->bytes().size());
  }
  meter.hold(bytes + scratch);  // No page has been touched yet.
  meter.release(bytes + scratch);

  std::size_t number = 0;
  for (const auto& [pattern, table] : tables)
    if (!fill(*table, fmt::format("table {} of {}", ++number, tables.size()), meter, notes)) return false;

  std::vector<Heuristic::Tables> partitions;
  for (const Partition& partition : rung.partitions) {
    partitions.emplace_back();
    for (const CellSet pattern : partition) partitions.back().push_back(tables[pattern]);
  }
  heuristic_ = Heuristic(puzzle_, std::move(partitions));
  meter.release(std::exchange(held_bytes_, bytes));
  meter.hold(bytes);
  next_rung_ = index + 1;
  return true;
}

bool Ladder::fill(PatternTable& table, const std::string& phase, detail::Meter& meter, Notes& notes) const {
  const unsigned threads = support::thread_count(meter.options());
  support::SharedMeter shared(meter);
  const auto keep_going = [&](double fraction) { return shared.alive(fraction); };
  std::string doing;
  const auto start = [&](std::string_view verb) { meter.progress.phase = doing = fmt::format("{} {}", verb, phase); };
  const std::string name = name_of(table.pattern());

  start("loading");
  if (cache_.load(name, table.bytes(), threads, keep_going, notes)) return true;
  start("building");
  if (meter.stopped() || !table.build(threads, keep_going)) return false;
  start("saving");
  if (build_price(puzzle_.shape, table.pattern()) >= least_price_worth_a_file)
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
  const Setup setup(meter);
  pruner_ = Pruner(puzzle_.shape, length);
  pruner_length_ = length;
  return true;
}

Stocking Ladder::fill_cache(const Options& options) const {
  std::vector<CellSet> patterns;
  double largest = 0;
  for (const Rung& rung : rungs_) {
    for (const CellSet pattern : rung.patterns) {
      if (build_price(puzzle_.shape, pattern) < least_price_worth_a_file || std::ranges::count(patterns, pattern) > 0)
        continue;
      patterns.push_back(pattern);
      largest = std::max(largest, bytes_for(puzzle_.shape, std::popcount(pattern)));
    }
  }
  detail::Meter meter(options);
  Stocking stocking;
  meter.run(stocking, [&] {
    const Setup setup(meter);
    meter.hold(2 * static_cast<std::size_t>(largest));
    for (const CellSet pattern : patterns) {
      PatternTable table(std::make_shared<Planes>(puzzle_.shape, std::popcount(pattern)), puzzle_.home, pattern);
      if (!fill(table, fmt::format("table {} of {}", ++stocking.tables, patterns.size()), meter, stocking.notes))
        return;
      if (!cache_.has(name_of(pattern)))
        throw std::runtime_error(stocking.notes.empty() ? "there is no cache folder" : stocking.notes.back());
    }
    stocking.status = Status::complete;
  });
  return stocking;
}

std::unique_ptr<Prover> Ladder::prover(const Position& start) const {
  return heuristic_ && pruner_ ? table_prover(*heuristic_, *pruner_, start) : conflict_prover(puzzle_, start);
}

}  // namespace fewest::tiles
