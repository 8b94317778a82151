#include "grid/astar/bucket_astar.hpp"

#include <algorithm>
#include <array>

#include "platform/compiler.hpp"

namespace fewest::grid {
namespace {

constexpr std::size_t largest_batch = 64;         // Enough cells for their cache misses to overlap.
constexpr std::uint64_t buckets_in_a_batch = 16;  // How far out of order a batch may reach.

// A short search goes a cell at a time, which follows the best of equal cells straight to the goal.
// The batch grows by one cell for each so many expansions.
constexpr std::uint64_t expansions_per_batch_cell = 128;

// For each 3x3 neighbourhood, read row by row, a bit for each step that may be taken from its centre.
constexpr std::array<std::uint8_t, 512> legal_steps(Diagonals diagonals) {
  std::array<std::uint8_t, 512> table{};
  for (unsigned around = 0; around < table.size(); ++around) {
    const auto open = [&](int row, int col) { return ((around >> ((row + 1) * 3 + col + 1)) & 1) != 0; };
    for (int direction = 0; direction < step_count(diagonals); ++direction) {
      const Cell step = steps[direction];
      if (open(step.row, step.col) &&
          (direction < straight_steps || sides_allow(diagonals, open(step.row, 0), open(0, step.col))))
        table[around] |= static_cast<std::uint8_t>(1U << direction);
    }
  }
  return table;
}

constexpr std::array legal_steps_by_rule{legal_steps(Diagonals::none), legal_steps(Diagonals::strict),
                                         legal_steps(Diagonals::cut), legal_steps(Diagonals::squeeze)};

// The open cells of the 3x3 neighbourhood of a cell, row by row.
inline std::size_t neighbourhood(const BitGrid& open, CellIndex cell) {
  const auto three_cells = [&](CellIndex middle) { return static_cast<std::size_t>(open.from(middle - 1) & 7); };
  return three_cells(cell - open.stride) | (three_cells(cell) << 3) | (three_cells(cell + open.stride) << 6);
}

}  // namespace

void BucketAStar::reset(const GridView& view, std::span<const Cell> starts) {
  if (static_cast<const Layout&>(view.open) != layout_ || labels_.empty()) {
    labels_ = {};
    touched_.clear();
    is_touched_ = platform::ZeroArray<std::uint8_t>(view.open.size() / block_cells);
    labels_ = platform::ZeroArray<Label>(view.open.size());
    layout_ = view.open;
  }
  starts_.assign(starts.begin(), starts.end());
  charged_blocks_ = 0;
  queue_.clear();
  scale_ = BucketScale(view.least_weight);
  expansions_ = 0;
}

// After a large search this takes longer than a job's slice. False if the meter stopped.
bool BucketAStar::clear_old_labels(Meter& meter) {
  constexpr std::size_t blocks_between_checks = 256;
  while (!touched_.empty()) {
    const auto block = static_cast<std::size_t>(touched_.back());
    touched_.pop_back();
    std::fill_n(&labels_[block * block_cells], block_cells, 0);
    is_touched_[block] = 0;
    if (touched_.size() % blocks_between_checks == 1 && !meter.alive()) return false;
  }
  return true;
}

// Every neighbour is written to `improved`, and kept there only if its label was improved.
template <int Directions, bool Weighted>
BucketAStar::Entry* BucketAStar::relax(const GridView& view, std::span<const Entry> batch, Entry* improved) {
  const BitGrid& open = view.open;
  const CellIndex stride = open.stride;
  const auto& legal = legal_steps_by_rule[static_cast<std::size_t>(view.diagonals)];
  const double diagonal_cost = view.diagonal_cost;
  const Shares shares = view.shares();
  for (const Entry entry : batch) {
    const CellIndex index = open.index(entry.cell);
    const double distance = distance_in(entry.label);
    const Label legal_directions = legal[neighbourhood(open, index)];
    Label* const labels = &labels_[index];
    const double* const weights = Weighted ? view.weights + index : nullptr;
    const double weight_of_leaving = Weighted ? weights[0] * shares.from : 0;
    FEWEST_UNROLL(8)
    for (unsigned direction = 0; direction < Directions; ++direction) {
      const CellIndex offset = steps[direction].row * stride + steps[direction].col;
      const double weight = Weighted ? weight_of_leaving + weights[offset] * shares.to : 1;
      const double length = direction < straight_steps ? 1 : diagonal_cost;
      const Label offered = label_for(distance + weight * length, direction);
      const Label known = labels[offset];

      // Branch-free, because about half of these comparisons would be mispredicted. The comparison
      // is the sign of a difference, which compilers do not turn back into a branch.
      const Label is_shorter = ((known >> direction_bits) - (offered >> direction_bits)) >> 63;
      const Label is_better = is_shorter & (legal_directions >> direction);
      labels[offset] = support::select(is_better, offered, known);
      *improved = {offered, entry.cell + steps[direction]};
      improved += is_better;
    }
  }
  return improved;
}

inline void BucketAStar::prefetch_around(const GridView& view, std::span<const Entry> batch) const {
  const CellIndex stride = layout_.stride;
  for (const Entry& entry : batch) {
    const CellIndex index = layout_.index(entry.cell);
    for (const CellIndex row : {index - stride, index, index + stride}) {
      platform::prefetch(&labels_[row]);
      if (view.weights != nullptr) platform::prefetch(view.weights + row);
    }
  }
}

inline void BucketAStar::touch(CellIndex cell) {
  const auto block = static_cast<std::uint32_t>(cell) / block_cells;
  if (is_touched_[block] != 0) return;
  touched_.push_back(static_cast<CellIndex>(block));
  is_touched_[block] = 1;
}

bool BucketAStar::charge_for_new_blocks(Meter& meter) {
  const std::size_t new_blocks = touched_.size() - std::exchange(charged_blocks_, touched_.size());
  return meter.charge(new_blocks * block_cells * sizeof(Label));
}

void BucketAStar::begin_flood(const GridView& view, std::span<const Cell> starts, double limit) {
  limit_ = limit;
  most_expansions_ = std::numeric_limits<std::uint64_t>::max();
  goals_.reset();
  reset(view, starts);
}

void BucketAStar::begin_route(const GridView& view, std::span<const Cell> starts, std::span<const Cell> goals,
                              std::uint64_t most_expansions) {
  most_expansions_ = most_expansions;
  goals_.emplace(view, goals);
  reset(view, starts);
}

template <class Target>
Outcome BucketAStar::search(const GridView& view, Target& target, Meter& meter) {
  const Layout layout = layout_;
  const bool has_diagonals = view.diagonals != Diagonals::none;
  const auto relax_batch = view.weights != nullptr
                               ? (has_diagonals ? &BucketAStar::relax<8, true> : &BucketAStar::relax<4, true>)
                               : (has_diagonals ? &BucketAStar::relax<8, false> : &BucketAStar::relax<4, false>);
  const BucketScale scale = scale_;
  const auto enqueue = [&, scale](const Entry& entry) {
    touch(layout.index(entry.cell));
    queue_.push(scale.bucket_of(distance_in(entry.label) + target.estimate(entry.cell)), entry);
  };
  if (!starts_.empty() && !clear_old_labels(meter)) return Outcome::stopped;
  for (const Cell start : starts_) {
    enqueue({label_for(0, 0), start});
    labels_[layout.index(start)] = label_for(0, 0);
  }
  starts_.clear();

  std::array<Entry, largest_batch> batch;
  std::array<Entry, largest_batch * steps.size() + 1> improved;  // relax() writes one past the last that it keeps.
  while (expansions_ <= most_expansions_) {
    const auto wanted = std::min<std::uint64_t>(largest_batch, 1 + expansions_ / expansions_per_batch_cell);
    const std::size_t taken =
        queue_.pop(std::span(batch).first(static_cast<std::size_t>(wanted)), buckets_in_a_batch - 1);
    if (taken == 0 || scale.least_cost_in(queue_.bucket()) > target.bound) return Outcome::finished;
    prefetch_around(view, std::span(batch).first(taken));

    // An entry is stale if its cell has had a better label since.
    std::size_t fresh = 0;
    for (const Entry entry : std::span(batch).first(taken)) {
      target.arrive(entry.cell, distance_in(entry.label));
      batch[fresh] = entry;
      fresh += static_cast<std::size_t>(labels_[layout.index(entry.cell)] == entry.label);
    }
    Entry* const end = (this->*relax_batch)(view, std::span(batch).first(fresh), improved.data());
    std::for_each(improved.data(), end, enqueue);

    expansions_ += fresh;
    meter.stats.generated += static_cast<std::uint64_t>(end - improved.data());
    if (!charge_for_new_blocks(meter) || !meter.spend(fresh)) return Outcome::stopped;
  }
  return Outcome::gave_up;
}

Outcome BucketAStar::advance(const GridView& view, Meter& meter) {
  if (!meter.spend(0)) return Outcome::stopped;
  FieldTarget everywhere{limit_};
  return goals_ ? search(view, *goals_, meter) : search(view, everywhere, meter);
}

Waypoints BucketAStar::route() const {
  if (!goals_ || !goals_->best) return {};
  Waypoints route{*goals_->best};
  while (distance_in(labels_[layout_.index(route.back())]) > 0) extend(route, predecessor(route.back()));
  std::ranges::reverse(route);
  return route;
}

bool BucketAStar::set(const BitGrid& /*open*/, Cell cell, double distance, int direction, Meter& meter) {
  touch(layout_.index(cell));
  labels_[layout_.index(cell)] = label_for(distance, static_cast<unsigned>(direction));
  return charge_for_new_blocks(meter);
}

}  // namespace fewest::grid
