#include "grid/cost_search.hpp"

#include <algorithm>
#include <array>

#include "grid/goal_box.hpp"

namespace fewest::grid {
namespace {

using fewest::detail::Meter;

constexpr double infinity = std::numeric_limits<double>::infinity();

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
    if (box_.span_from(cell).steps() > 0 || !std::ranges::binary_search(goals_, cell)) return;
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
  if (layout != layout_ || distances_.empty()) {
    distances_ = {};
    ways_ = support::ZeroArray<std::uint8_t>(layout.size());
    is_touched_ = support::ZeroArray<std::uint8_t>(layout.size() / block_cells);
    distances_ = support::ZeroArray<std::uint64_t>(layout.size());
    layout_ = layout;
  } else {
    for (const Index block : touched_) {
      std::fill_n(&distances_[static_cast<std::size_t>(block) * block_cells], block_cells, 0);
      is_touched_[block] = 0;
    }
  }
  touched_.clear();
  queue_.clear();
}

inline void CostSearch::touch(Index cell, Meter& meter) {
  const std::uint32_t block = static_cast<std::uint32_t>(cell) / block_cells;
  if (is_touched_[block] != 0) return;
  meter.hold(std::size_t{block_cells} * 9);
  touched_.push_back(static_cast<Index>(block));
  is_touched_[block] = 1;
}

template <bool Weighted, class Aim>
bool CostSearch::search(const Ground& ground, std::span<const Cell> starts, Aim& aim, std::uint64_t patience, Meter& meter) {
  const BitGrid& open = ground.open;
  reset(open);
  const auto& legal = legal_steps_by_rule[static_cast<std::size_t>(ground.diagonals)];
  std::array<Index, 8> offsets{};
  std::array<double, 8> lengths{};
  for (std::size_t way = 0; way < steps.size(); ++way) {
    offsets[way] = steps[way].row * open.stride + steps[way].col;
    lengths[way] = way < straight_steps ? 1 : ground.diagonal_cost;
  }

  const double width = ground.least_weight;
  const auto reach = [&, per_width = 1 / width](Cell cell, Index index, double distance, int way) {
    touch(index, meter);
    distances_[index] = stored(distance);
    ways_[index] = static_cast<std::uint8_t>(way | waiting_bit);
    queue_.push(static_cast<std::uint64_t>(
                    static_cast<std::int64_t>(std::min((distance + aim.estimate(cell)) * per_width, 0x1p62))),
                cell);
  };
  for (const Cell start : starts) reach(start, open.index(start), 0, start_bit);

  for (Cell cell;
       queue_.pop(cell) && static_cast<double>(static_cast<std::int64_t>(queue_.bucket())) * width <= aim.bound;) {
    const Index index = open.index(cell);
    if ((ways_[index] & waiting_bit) == 0) continue;
    ways_[index] ^= waiting_bit;
    const double distance = distance_of(index);
    if (distance + aim.estimate(cell) > aim.bound) continue;
    aim.arrive(cell, distance);
    if (patience-- == 0) return false;
 if (!meter.expand()) break;

    const auto around = (open.from(index - open.stride - 1) & 7) | (open.from(index - 1) & 7) << 3 |
                        (open.from(index + open.stride - 1) & 7) << 6;
    for (unsigned ways = legal[around]; ways != 0; ways &= ways - 1) {
      const int way = std::countr_zero(ways);
      const Index next = index + offsets[way];
      const double farther = distance + (Weighted ? ground.weights[next] * lengths[way] : lengths[way]);
      ++meter.stats.generated;
      if (stored(farther) > distances_[next]) reach(cell + steps[way], next, farther, way);
    }
  }
  return true;
}

void CostSearch::spread(const Ground& ground, std::span<const Cell> starts, double limit, Meter& meter) {
  constexpr auto forever = std::numeric_limits<std::uint64_t>::max();
  Everywhere aim{limit_ = limit};
  ground.weights != nullptr ? search<true>(ground, starts, aim, forever, meter) : search<false>(ground, starts, aim, forever, meter);
}

std::optional<Waypoints> CostSearch::route(const Ground& ground, std::span<const Cell> starts, std::span<const Cell> goals, std::uint64_t patience, Meter& meter) {
  Goals aim(ground, goals);
  if (!(ground.weights != nullptr ? search<true>(ground, starts, aim, patience, meter) : search<false>(ground, starts, aim, patience, meter))) return std::nullopt;
  if (!aim.best || meter.stopped()) return Waypoints{};
Waypoints route{*aim.best};
  while ((ways_[layout_.index(route.back())] & start_bit) == 0) extend(route, predecessor(route.back()));
  std::ranges::reverse(route);
  return route;
}

}  // namespace fewest::grid
