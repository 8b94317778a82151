// Random maps, and a Dijkstra that shares no code with the library.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <queue>
#include <vector>

#include <fewest/grid.hpp>

#include "grid/steps.hpp"
#include "support/random.hpp"

namespace fewest::test {

using grid::Cell;
using grid::infinity;

inline Cell any_cell(const grid::Map& map, support::Random& random) {
  return {random.below(map.rows()), random.below(map.cols())};
}

inline Cell open_cell(const grid::Map& map, support::Random& random) {
  Cell cell = any_cell(map, random);
  for (int tries = 0; tries < 50 && !map.is_open(cell); ++tries) cell = any_cell(map, random);
  return cell;
}

// Of every kind, with blocks laid over some, and with sides that fall on and off word and tile edges.
inline grid::Map any_map(support::Random& random, int longest = 70) {
  const auto kind = static_cast<grid::MapKind>(std::min(random.below(6), 3));
  const int shortest = kind == grid::MapKind::random ? 1 : 3;
  const auto side = [&] { return random.chance(0.15) ? 16 << random.below(3) : shortest + random.below(longest); };
  const int rows = side();
  const int cols = side();
  const double density = random.chance(0.4) ? 0.02 : random.below(45) / 100.0;
  grid::Map map = grid::generate({rows, cols, kind, random.below(1ULL << 40), density});
  for (int blocks = random.chance(0.5) ? random.below(12) : 0; blocks > 0; --blocks) {
    const Cell corner = any_cell(map, random);
    const Cell size{random.below(12), random.below(12)};
    const bool open = random.chance(0.3);
    for (int row = corner.row; row <= std::min(corner.row + size.row, rows - 1); ++row)
      for (int col = corner.col; col <= std::min(corner.col + size.col, cols - 1); ++col)
        map.set_open({row, col}, open);
  }
  return map;
}

inline void add_weights(grid::Map& map, support::Random& random) {
  const std::vector<std::vector<double>> palettes{
      {1, 2, 3, 9}, {0.25, 0.5, 1, 2.5, 40}, {1e-3, 1, 1e4}, {0.1, 0.2, 0.3}};
  const auto& palette = palettes[random.below(palettes.size())];
  for (int row = 0; row < map.rows(); ++row)
    for (int col = 0; col < map.cols(); ++col)
      if (map.is_open({row, col})) map.set_weight({row, col}, palette[random.below(palette.size())]);
}

inline grid::CellRect any_block(const grid::Map& map, support::Random& random) {
  const Cell corner = any_cell(map, random);
  return {corner, std::min(1 + random.below(4), map.rows() - corner.row),
          std::min(1 + random.below(4), map.cols() - corner.col)};
}

inline double any_weight(support::Random& random) {
  constexpr std::array weights{0.25, 0.7, 1.0, 1.0, 1.5, 3.0, 100.0};
  return weights[random.below(weights.size())];
}

// Gives the map one weight, but for a few blocks.
inline void add_patches(grid::Map& map, support::Random& random) {
  const double usual = random.chance(0.5) ? 1 : 2.5;
  for (int row = 0; row < map.rows(); ++row)
    for (int col = 0; col < map.cols(); ++col)
      if (map.is_open({row, col})) map.set_weight({row, col}, usual);
  for (int blocks = 1 + random.below(4); blocks > 0; --blocks)
    map.fill_weight(any_block(map, random), any_weight(random));
}

// Opens, closes or reweights a few blocks.
inline void edit(grid::Map& map, support::Random& random, bool with_weights) {
  for (int blocks = 1 + random.below(3); blocks > 0; --blocks) {
    const grid::CellRect block = any_block(map, random);
    if (with_weights && random.chance(0.5)) {
      map.fill_weight(block, any_weight(random));
    } else {
      map.fill_open(block, random.chance(0.5));
    }
  }
}

inline grid::Rules any_rules(support::Random& random) {
  constexpr std::array radii{0.5, 1.0, std::numbers::sqrt2, 2.0, 2.5};
  return {.diagonals = static_cast<grid::Diagonals>(random.below(4)),
          .diagonal_cost = random.chance(0.5) ? std::numbers::sqrt2 : 1 + random.below(6) / 5.0,
          .radius = random.chance(0.1) ? radii[random.below(radii.size())] : 0,
          .prepare = static_cast<grid::Prepare>(random.below(3)),
          .step_cost = random.chance(0.3) ? grid::StepCost::mean : grid::StepCost::enter};
}

// Usually one, and now and then a dozen.
inline std::vector<Cell> some_cells(const grid::Map& map, support::Random& random) {
  std::vector<Cell> cells{open_cell(map, random)};
  for (const double more = random.chance(0.1) ? 0.9 : 0.1; random.chance(more);) cells.push_back(any_cell(map, random));
  return cells;
}

class Reference {
 public:
  // Backwards, the distances are those to the starts.
  Reference(const grid::Map& map, const grid::Rules& rules, const std::vector<Cell>& starts, bool backwards = false)
      : map_(map),
        rules_(rules),
        backwards_(backwards),
        distances_(static_cast<std::size_t>(map.rows()) * map.cols(), infinity) {
    using Entry = std::pair<double, Cell>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> heap;
    for (const Cell start : starts)
      if (is_open(start)) heap.emplace(0, start);
    while (!heap.empty()) {
      const Entry top = heap.top();
      heap.pop();
      if (at(top.second) < infinity) continue;
      distances_[top.second.row * map.cols() + top.second.col] = top.first;
      for (int way = 0; way < 9; ++way) {
        const Cell next{top.second.row + way / 3 - 1, top.second.col + way % 3 - 1};
        if (step_cost(top.second, next) < infinity && at(next) == infinity)
          heap.emplace(top.first + step_cost(top.second, next), next);
      }
    }
  }

  bool is_open(Cell cell) const {
    const auto reach = static_cast<int>(rules_.radius);
    for (int row = -reach; row <= reach; ++row)
      for (int col = -reach; col <= reach; ++col)
        if (const Cell near{cell.row + row, cell.col + col};
            std::hypot(row, col) <= rules_.radius + 1e-9 && map_.contains(near) && !map_.is_open(near))
          return false;
    return map_.contains(cell);
  }

  double at(Cell cell) const { return map_.contains(cell) ? distances_[cell.row * map_.cols() + cell.col] : infinity; }

  double step_cost(Cell from, Cell to) const {
    const int rows = std::abs(from.row - to.row);
    const int cols = std::abs(from.col - to.col);
    if (std::max(rows, cols) != 1 || !is_open(to)) return infinity;
    const bool is_mean = rules_.step_cost == grid::StepCost::mean;
    const double weight = is_mean ? (map_.weight(from) + map_.weight(to)) / 2 : map_.weight(backwards_ ? from : to);
    if (rows + cols == 1) return weight;
    const int sides = (is_open({from.row, to.col}) ? 1 : 0) + (is_open({to.row, from.col}) ? 1 : 0);
    return sides >= 3 - static_cast<int>(rules_.diagonals) ? weight * rules_.diagonal_cost : infinity;
  }

  static bool same(double a, double b) { return a == b || std::abs(a - b) <= 1e-9 * std::min(a, b); }

  // The route is legal, costs what it says, has no needless waypoint, and none to a goal is cheaper.
  testing::AssertionResult agrees(const grid::Route& route, const std::vector<Cell>& goals) const {
    double least = infinity;
    for (const Cell goal : goals) least = std::min(least, at(goal));
    if (!route)
      return least == infinity ? testing::AssertionSuccess()
                               : testing::AssertionFailure() << route.algorithm << " found no route";
    const std::vector<Cell> cells = route.cells();
    double cost = 0;
    std::size_t turns = 0;
    for (std::size_t i = 1; i < cells.size(); ++i) {
      cost += step_cost(cells[i - 1], cells[i]);
      if (i > 1 && (cells[i].row + cells[i - 2].row != 2 * cells[i - 1].row ||
                    cells[i].col + cells[i - 2].col != 2 * cells[i - 1].col))
        ++turns;
    }
    const bool ends_right = at(cells.front()) == 0 && std::ranges::count(goals, cells.back()) > 0;
    const bool shape_right =
        route.length() + 1 == std::ssize(cells) && route.waypoints.size() == std::min(turns + 2, cells.size());
    if (ends_right && shape_right && route.optimal && same(cost, least) && same(route.cost, least))
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << route.algorithm << " says " << route.cost << " and walks " << cost
                                       << ", but the least is " << least << "; ends " << ends_right << ", waypoints "
                                       << shape_right;
  }

  // Every distance within the limit is right, and next() leads down them.
  testing::AssertionResult agrees(const grid::Field& field, double limit = infinity) const {
    grid::Field::Summary want;
    for (int row = -1; row <= map_.rows(); ++row) {
      for (Cell cell{row, -1}; cell.col <= map_.cols(); ++cell.col) {
        const double distance = at(cell) <= limit ? at(cell) : infinity;
        const auto next = field.next(cell);
        const bool leads_down =
            distance == 0 || distance == infinity ? !next : next && same(at(*next) + step_cost(*next, cell), distance);
        if (!same(field.at(cell).value_or(infinity), distance) || !leads_down)
          return testing::AssertionFailure() << field.algorithm << " is wrong at " << row << ',' << cell.col
                                             << ", which is " << distance << " away";
        if (distance == infinity) continue;
        ++want.reachable;
        want.radius = std::max(want.radius, distance);
      }
    }
    const auto got = field.summary();
    const bool farthest_right =
        std::ranges::all_of(got.farthest, [&](Cell cell) { return same(at(cell), want.radius); });
    if (got.reachable == want.reachable && same(got.radius, want.radius) && farthest_right)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the summary is wrong";
  }

 private:
  const grid::Map& map_;
  grid::Rules rules_;
  bool backwards_;
  std::vector<double> distances_;
};

}  // namespace fewest::test
