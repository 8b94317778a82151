#include "grid/cost_search.hpp"

#include <algorithm>
#include <array>

#include "grid/goal_box.hpp"

namespace fewest::grid {
namespace {

using fewest::detail::Meter;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr std::size_t batch_size = 64;
constexpr std::uint64_t buckets_in_a_batch = 16;

// For each 3x3 neighbourhood, read row by row, a bit for each step that may be taken from its centre.
constexpr std::array<std::uint8_t, 512> legal_steps(Diagonals diagonals) {
  std::array<std::uint8_t, 512> table{};
  for (unsigned around = 0; around < table.size(); ++around) {
    const auto open = [&](int row, int col) { return (around >> ((row + 1) * 3 + col + 1) & 1) != 0; };
    for (int way = 0; way < step_count(diagonals); ++way) {
      const Cell step = steps[way];
      if (open(step.row, step.col) &&
          (way < straight_steps || sides_allow(diagonals, open(step.row, 0), open(0, step.col))))
        table[around] |= static_cast<std::uint8_t>(1U << way);
    }
  }
  return table;
}

constexpr std::array legal_steps_by_rule{legal_steps(Diagonals::none), legal_steps(Diagonals::strict),
                                         legal_steps(Diagonals::cut), legal_steps(Diagonals::squeeze)};

// The aim of a field: everything within a limit.
struct Everywhere {
  double bound;

  [[nodiscard]] static double estimate(Cell /*cell*/) { return 0; }
  void arrive(Cell /*cell*/, double /*distance*/) {}
};

// The aim of a route: the estimate is the cost across the cheapest ground to the box round the goals.
class Goals {
 public:
  Goals(const Ground& ground, std::span<const Cell> goals)
      : goals_(goals.begin(), goals.end()),
        box_(goals),
        straight_(ground.least_weight),
        diagonal_(ground.least_weight * (ground.diagonals == Diagonals::none ? 2 : ground.diagonal_cost)) {
    std::ranges::sort(goals_);
  }

  double bound = infinity;  // Only a route that costs this or less is still wanted.
  std::optional<Cell> best;

  [[nodiscard]] double estimate(Cell cell) const {
    const Span span = box_.span_from(cell);
    return span.straight * straight_ + span.diagonal * diagonal_;
  }

  void arrive(Cell cell, double distance) {
    if (!box_.contains(cell) || distance > bound || !std::ranges::binary_search(goals_, cell)) return;
    best = cell;
    bound = distance * (1 - 1e-13);  // Equal routes differ by rounding, and are not worth finding.
    if (distance == 0) bound = -1;
  }

 private:
  std::vector<Cell> goals_;
  GoalBox box_;
  double straight_, diagonal_;
};

}  // namespace

void CostSearch::reset(const Layout& layout) {
  if (layout != layout_ || labels_.empty()) {
    labels_ = {};
    is_touched_ = platform::ZeroArray<std::uint8_t>(layout.size() / block_cells);
    labels_ = platform::ZeroArray<Label>(layout.size());
    layout_ = layout;
  } else {
    for (const Index block : touched_) {
      std::fill_n(&labels_[static_cast<std::size_t>(block) * block_cells], block_cells, 0);
      is_touched_[block] = 0;
    }
  }
  touched_.clear();
  queue_.clear();
}

// Every neighbour is written to `improved`, and kept there only if its label was improved.
template <int Ways, bool Weighted>
CostSearch::Entry* CostSearch::relax(const Ground& ground, std::span<const Entry> batch, Entry* improved) {
  const BitGrid& open = ground.open;
  const Index stride = open.stride;
  const auto& legal = legal_steps_by_rule[static_cast<std::size_t>(ground.diagonals)];
  const double diagonal_cost = ground.diagonal_cost;
  const Index forwards = ground.backwards ? 0 : -1;
  for (const Entry entry : batch) {
    const Index index = open.index(entry.cell);
    const double distance = distance_in(entry.label);
    const Label ways = legal[(open.from(index - stride - 1) & 7) | (open.from(index - 1) & 7) << 3 |
                             (open.from(index + stride - 1) & 7) << 6];
    Label* const labels = &labels_[index];
    const double* const weights = Weighted ? ground.weights + index : nullptr;
#pragma GCC unroll 8
    for (unsigned way = 0; way < Ways; ++way) {
      const Index offset = steps[way].row * stride + steps[way].col;
      const double cost = (Weighted ? weights[offset & forwards] : 1) * (way < straight_steps ? 1 : diagonal_cost);
      const Label offered = label_for(distance + cost, way);
      const Label known = labels[offset];
      const Label is_better = ((known >> 3) - (offered >> 3)) >> 63 & ways >> way;
      labels[offset] = known ^ ((known ^ offered) & (0 - is_better));
      *improved = {offered, entry.cell + steps[way]};
      improved += is_better;
    }
  }
  return improved;
}

template <class Aim>
bool CostSearch::search(const Ground& ground, std::span<const Cell> starts, Aim& aim, std::uint64_t patience,
                        Meter& meter) {
  reset(ground.open);
  const Layout layout = layout_;
  const bool slants = ground.diagonals != Diagonals::none;
  const auto relax_batch = ground.weights != nullptr
                               ? (slants ? &CostSearch::relax<8, true> : &CostSearch::relax<4, true>)
                               : (slants ? &CostSearch::relax<8, false> : &CostSearch::relax<4, false>);
  const double width = ground.least_weight;
  const auto enqueue = [&, per_width = 1 / width](const Entry& entry) {
    const auto block = static_cast<std::uint32_t>(layout.index(entry.cell)) / block_cells;
    if (is_touched_[block] == 0) {
      touched_.push_back(static_cast<Index>(block));
      is_touched_[block] = 1;
    }
    const double bucket = std::min((distance_in(entry.label) + aim.estimate(entry.cell)) * per_width, 0x1p62);
    queue_.push(static_cast<std::uint64_t>(static_cast<std::int64_t>(bucket)), entry);
  };
  for (const Cell start : starts) {
    enqueue({label_for(0, 0), start});
    labels_[layout.index(start)] = label_for(0, 0);
  }

  const auto* const weights =
      ground.weights != nullptr ? reinterpret_cast<const Label*>(ground.weights) : labels_.data();
  std::array<Entry, batch_size> batch;
  std::array<Entry, batch_size * 8 + 1> improved;
  std::size_t held = 0;
  std::uint64_t expanded = 0;
  for (;;) {
    // A short search goes a cell at a time, which follows the best of equal cells straight to the goal.
    const std::size_t size =
        queue_.pop(std::span(batch).first(std::min(batch_size, 1 + expanded / 128)), buckets_in_a_batch - 1);
    if (size == 0 || static_cast<double>(queue_.bucket()) * width > aim.bound) break;
    for (const Entry& waiting : std::span(batch).first(size)) {
      for (const Index row : {-layout.stride, 0, layout.stride}) {
        __builtin_prefetch(&labels_[layout.index(waiting.cell) + row]);
        __builtin_prefetch(weights + layout.index(waiting.cell) + row);
      }
    }

    std::size_t kept = 0;
    for (const Entry waiting : std::span(batch).first(size)) {
      aim.arrive(waiting.cell, distance_in(waiting.label));
      batch[kept] = waiting;
      kept += static_cast<std::size_t>(labels_[layout.index(waiting.cell)] == waiting.label);
    }
    Entry* const end = (this->*relax_batch)(ground, std::span(batch).first(kept), improved.data());
    std::for_each(improved.data(), end, enqueue);

    meter.stats.generated += static_cast<std::uint64_t>(end - improved.data());
    meter.hold((touched_.size() - std::exchange(held, touched_.size())) * block_cells * sizeof(Label));
    if (!meter.spend(kept)) break;
    if ((expanded += kept) > patience) return false;
  }
  return true;
}

void CostSearch::spread(const Ground& ground, std::span<const Cell> starts, double limit, Meter& meter) {
  Everywhere aim{limit_ = limit};
  search(ground, starts, aim, std::numeric_limits<std::uint64_t>::max(), meter);
}

std::optional<Waypoints> CostSearch::route(const Ground& ground, std::span<const Cell> starts,
                                           std::span<const Cell> goals, std::uint64_t patience, Meter& meter) {
  Goals aim(ground, goals);
  if (!search(ground, starts, aim, patience, meter)) return std::nullopt;
  if (!aim.best || meter.stopped()) return Waypoints{};
  Waypoints route{*aim.best};
  while (distance_in(labels_[layout_.index(route.back())]) > 0) extend(route, predecessor(route.back()));
  std::ranges::reverse(route);
  return route;
}

}  // namespace fewest::grid
