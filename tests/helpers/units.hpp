// Random kinds of ground and inflation, and plain ways to say what a unit's rules make of a map and of its ends.
#pragma once

#include <optional>

#include "helpers/maps.hpp"

namespace fewest::test {

inline void paint_kinds(grid::Map& map, support::Random& random, int blocks) {
  for (; blocks > 0; --blocks) map.fill_kind(any_block(map, random), static_cast<grid::GroundKind>(random.below(4)));
}

inline grid::Rules any_unit(support::Random& random) {
  grid::Rules rules = any_rules(random);
  constexpr std::array factors{0.0, infinity, 0.5, 1.0, 1.0, 3.0};
  if (random.chance(0.3))
    for (grid::GroundKind kind = 1; kind < 4; ++kind) rules.kind_weights[kind] = factors[random.below(factors.size())];
  if (random.chance(0.05)) rules.kind_weights[0] = 2;
  if (random.chance(0.2)) rules.inflate = {random.below(12) / 2.0, 1.0 + random.below(8)};
  rules.snap = random.chance(0.2);
  return rules;
}

// The map with the kinds and the inflation worked into its walls and weights.
inline grid::Map as_seen_by(const grid::Map& map, const grid::Rules& rules) {
  const auto is_wall = [&](Cell cell) {
    const double factor = rules.kind_weights[map.kind(cell)];
    return map.contains(cell) && (!map.is_open(cell) || factor <= 0 || factor == infinity);
  };
  const auto reach = static_cast<int>(rules.inflate.radius);
  grid::Map seen(map.rows(), map.cols());
  for (Cell cell; cell.row < map.rows(); ++cell.row) {
    for (cell.col = 0; cell.col < map.cols(); ++cell.col) {
      double nearness = 0;
      for (int row = -reach; row <= reach && reach > 0; ++row)
        for (int col = -reach; col <= reach; ++col)
          if (is_wall({cell.row + row, cell.col + col}))
            nearness = std::max(nearness, 1 - std::hypot(row, col) / rules.inflate.radius);
      const double factor = rules.kind_weights[map.kind(cell)] * (1 + (rules.inflate.weight - 1) * nearness);
      seen.set_weight(cell, is_wall(cell) ? 0 : map.weight(cell) * factor);
    }
  }
  return seen;
}

// Plain answers for one unit on a map as it is now.
class PlainUnit {
 public:
  PlainUnit(const grid::Map& map, const grid::Rules& rules)
      : map_(as_seen_by(map, rules)), rules_(rules), walls_(map_, rules, {}) {}
  PlainUnit(const PlainUnit&) = delete;

  bool can_stand_on(Cell cell) const { return walls_.is_open(cell); }

  std::optional<Cell> nearest_usable(Cell to) const {
    if (can_stand_on(to)) return to;
    std::optional<Cell> best;
    const auto squared = [&](Cell cell) { return std::pow(cell.row - to.row, 2) + std::pow(cell.col - to.col, 2); };
    for (Cell cell; cell.row < map_.rows(); ++cell.row)
      for (cell.col = 0; cell.col < map_.cols(); ++cell.col)
        if ((!best || squared(cell) < squared(*best)) && can_stand_on(cell)) best = cell;
    return best;
  }

  std::vector<Cell> placed(std::vector<Cell> ends) const {
    if (rules_.snap)
      for (Cell& end : ends) end = nearest_usable(end).value_or(end);
    return ends;
  }

  Reference from(const std::vector<Cell>& starts) const { return {map_, rules_, placed(starts)}; }

  // The field has the distances from its ends, or to them, and each cell's next step leads down them to its source.
  testing::AssertionResult agrees(const grid::Field& field, const std::vector<Cell>& asked, bool are_goals,
                                  double limit = infinity) const {
    const std::vector<Cell> ends = placed(asked);
    if (std::ranges::none_of(ends, [&](Cell end) { return can_stand_on(end); })) {
      if (field.status == (are_goals ? Status::blocked_goal : Status::blocked_start))
        return testing::AssertionSuccess();
      return testing::AssertionFailure() << "no end is usable, but the field is " << to_string(field.status);
    }
    if (auto distances = Reference(map_, rules_, ends, are_goals).agrees(field, limit); !distances) return distances;
    std::vector<std::int32_t> sources(static_cast<std::size_t>(map_.rows()) * map_.cols());
    std::vector<std::int8_t> directions(sources.size());
    field.copy_sources(grid::ArrayView(sources.data(), map_.rows(), map_.cols()));
    field.copy_directions(grid::ArrayView(directions.data(), map_.rows(), map_.cols()));
    for (std::size_t i = 0; i < sources.size(); ++i) {
      const Cell cell{static_cast<int>(i) / map_.cols(), static_cast<int>(i) % map_.cols()};
      const Cell next = field.next(cell).value_or(cell);
      const auto source =
          next != cell ? sources[next.row * map_.cols() + next.col] : std::ranges::find(ends, cell) - ends.begin();
      const bool is_right = field.at(cell) ? sources[i] == source && grid::Field::steps.at(directions[i]) ==
                                                                         Cell{next.row - cell.row, next.col - cell.col}
                                           : sources[i] == -1 && directions[i] == -1;
      if (!is_right || (i % 97 == 0 && static_cast<std::int32_t>(field.source(cell).value_or(-1)) != sources[i]))
        return testing::AssertionFailure() << "the source or direction is wrong at " << cell.row << ',' << cell.col;
    }
    return testing::AssertionSuccess();
  }

 private:
  grid::Map map_;
  grid::Rules rules_;
  Reference walls_;
};

// A map with or without weights and kinds, and edits that suit it.
struct ChangingMap {
  explicit ChangingMap(support::Random& random, int longest = 70) : map(any_map(random, longest)) {
    const int ground = random.below(5);
    if (ground == 0) add_weights(map, random);
    if (ground == 1) add_patches(map, random);
    has_weighted_edits = ground < 2 || random.chance(0.1);
    paint_kinds(map, random, random.below(20));
  }

  void change(support::Random& random) {
    random.chance(0.2) ? paint_kinds(map, random, 2) : edit(map, random, has_weighted_edits);
  }

  grid::Map map;
  bool has_weighted_edits = false;
};

}  // namespace fewest::test
