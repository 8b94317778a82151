// A plain visibility graph and test of sight, which share no code with the library.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "helpers/maps.hpp"

namespace fewest::test {

using grid::Position;

// A centre, a corner, the middle of an edge, or anywhere on the lattice; on the border too.
inline Position any_position(const grid::Map& map, support::Random& random) {
  const int parts = std::array{1, 2, 2, 4, 256}[random.below(5)];
  if (parts == 1) return open_cell(map, random);
  const auto along = [&](int cells) { return random.below(cells * parts + 1) / static_cast<double>(parts) - 0.5; };
  const double row = along(map.rows());
  return {row, along(map.cols())};
}

inline std::vector<Position> some_positions(const grid::Map& map, support::Random& random) {
  std::vector<Position> positions{any_position(map, random)};
  for (const double more = random.chance(0.1) ? 0.9 : 0.1; random.chance(more);)
    positions.push_back(any_position(map, random));
  return positions;
}

inline double length_between(Position a, Position b) { return std::hypot(a.row - b.row, a.col - b.col); }

// Positions are multiples of 1/256 and maps are small, so all the products here are exact in doubles.
class PlainAngles {
 public:
  explicit PlainAngles(const grid::Map& map, const grid::Rules& rules = {})
      : open_(map.rows(), map.cols()), snaps_(rules.snap) {
    const Reference clearance(map, rules, {});
    for (Cell cell; cell.row < map.rows(); ++cell.row) {
      for (cell.col = 0; cell.col < map.cols(); ++cell.col) {
        if (clearance.is_open(cell)) continue;
        open_.set_open(cell, false);
        walls_.push_back(cell);
      }
    }
    for (int row = 1; row < map.rows(); ++row)
      for (int col = 1; col < map.cols(); ++col)
        if (open_cells_at({row - 0.5, col - 0.5}) == 3) corners_.emplace_back(row - 0.5, col - 0.5);
  }

  int open_cells_at(Position at) const {
    int count = 0;
    for (auto row = static_cast<int>(std::ceil(at.row - 0.5)); row <= at.row + 0.5; ++row)
      for (auto col = static_cast<int>(std::ceil(at.col - 0.5)); col <= at.col + 0.5; ++col)
        count += open_.is_open({row, col}) ? 1 : 0;
    return count;
  }

  bool sees(Position a, Position b) const {
    if (a == b) return open_cells_at(a) > 0;
    return std::ranges::none_of(walls_, [&](Cell wall) { return blocks(wall, a, b); });
  }

  // The ends that a query uses.
  std::vector<Position> placed(const std::vector<Position>& ends) const {
    std::vector<Position> kept;
    for (const Position end : ends) {
      if (open_cells_at(end) > 0) {
        kept.push_back(end);
      } else if (const auto nearest = nearest_centres({end}, [](Cell) { return true; }); snaps_ && !nearest.empty()) {
        kept.push_back(nearest[0]);
      }
    }
    return kept;
  }

  // By Dijkstra's method, over every pair of corners. The ends must have been placed.
  std::vector<double> lengths(const std::vector<Position>& starts, const std::vector<Position>& goals) const {
    std::vector<Position> nodes = starts;
    nodes.insert(nodes.end(), corners_.begin(), corners_.end());
    std::vector<double> length(starts.size(), 0), to_goals(goals.size(), infinity);
    length.resize(nodes.size(), infinity);
    std::vector<bool> is_done(nodes.size());
    for (;;) {
      std::size_t next = nodes.size();
      for (std::size_t i = 0; i < nodes.size(); ++i)
        if (!is_done[i] && length[i] < (next < nodes.size() ? length[next] : infinity)) next = i;
      if (next == nodes.size()) return to_goals;
      is_done[next] = true;
      const auto relax = [&](Position to, double& known) {
        const double offered = length[next] + length_between(nodes[next], to);
        if (offered < known && sees(nodes[next], to)) known = offered;
      };
      for (std::size_t i = 0; i < nodes.size(); ++i) relax(nodes[i], length[i]);
      for (std::size_t i = 0; i < goals.size(); ++i) relax(goals[i], to_goals[i]);
    }
  }

  testing::AssertionResult agrees(const grid::AnyAngleRoute& route, const std::vector<Position>& from,
                                  const std::vector<Position>& to, bool or_nearest = false) const {
    const std::vector<Position> starts = placed(from);
    std::vector<Position> goals = placed(to);
    double least = least_length(starts, goals);
    const bool is_nearest = or_nearest && !starts.empty() && least == infinity;
    if (is_nearest) {
      goals = nearest_reachable(starts, to);
      least = least_length(starts, goals);
    }
    const Status status = starts.empty()     ? Status::blocked_start
                          : goals.empty()    ? Status::blocked_goal
                          : least < infinity ? Status::found
                                             : Status::unreachable;
    if (route.status != status) return fault(route) << "it should be " << to_string(status);
    if (!route) return route.waypoints.empty() ? testing::AssertionSuccess() : fault(route) << "it has waypoints";
    if (!Reference::same(route.cost, least)) return fault(route) << "it should cost " << least;
    const Position start = route.waypoints.front(), goal = route.waypoints.back();
    if (!has(starts, start) || !has(goals, goal)) return fault(route) << "its ends are wrong";
    if (!route.optimal || route.nearest != is_nearest ||
        route.snapped != (!has(from, start) || (!is_nearest && !has(to, goal))))
      return fault(route) << "its flags are wrong";
    return can_be_walked(route);
  }

 private:
  static bool has(const std::vector<Position>& ends, Position end) { return std::ranges::count(ends, end) > 0; }

  static double side_of(Position a, Position b, Position at) {
    return (b.row - a.row) * (at.col - a.col) - (b.col - a.col) * (at.row - a.row);
  }

  static testing::AssertionResult fault(const grid::AnyAngleRoute& route) {
    testing::AssertionResult result = testing::AssertionFailure();
    result << route.algorithm << " gave " << to_string(route.status) << ", " << route.cost << ", by";
    for (const Position at : route.waypoints) result << " (" << at.row << ", " << at.col << ")";
    return result << ": ";
  }

  // The three ways in which a wall stops a segment: by its inside, by an edge, or by a corner that it shares.
  bool blocks(Cell wall, Position a, Position b) const {
    const auto [top, bottom] = std::minmax(a.row, b.row);
    const auto [left, right] = std::minmax(a.col, b.col);
    if (top > wall.row + 0.5 || bottom < wall.row - 0.5 || left > wall.col + 0.5 || right < wall.col - 0.5)
      return false;
    const bool spans_the_row = top < wall.row + 0.5 && bottom > wall.row - 0.5;
    const bool spans_the_col = left < wall.col + 0.5 && right > wall.col - 0.5;
    bool has_left_corner = false, has_right_corner = false;
    for (const int down : {-1, 1}) {
      for (const int across : {-1, 1}) {
        const Position corner{wall.row + down * 0.5, wall.col + across * 0.5};
        const double side = side_of(a, b, corner);
        has_left_corner = has_left_corner || side < 0;
        has_right_corner = has_right_corner || side > 0;
        if (side != 0) continue;
        if (top == bottom && spans_the_col && !open_.is_open({wall.row + down, wall.col})) return true;
        if (left == right && spans_the_row && !open_.is_open({wall.row, wall.col + across})) return true;
        const bool is_between = std::min(a, b) < corner && corner < std::max(a, b);
        if (is_between && !open_.is_open({wall.row + down, wall.col + across})) return true;
      }
    }
    return spans_the_row && spans_the_col && has_left_corner && has_right_corner;
  }

  double least_length(const std::vector<Position>& starts, const std::vector<Position>& goals) const {
    return goals.empty() ? infinity : std::ranges::min(lengths(starts, goals));
  }

  std::vector<Position> nearest_centres(const std::vector<Position>& ends, auto will_do) const {
    std::vector<Position> nearest;
    double least = infinity;
    for (Cell cell; cell.row < open_.rows(); ++cell.row) {
      for (cell.col = 0; cell.col < open_.cols(); ++cell.col) {
        if (!open_.is_open(cell) || !will_do(cell)) continue;
        for (const Position end : ends) {
          const double down = end.row - cell.row, across = end.col - cell.col;
          const double squared = down * down + across * across;
          if (squared < least) nearest.clear();
          if (squared <= least) nearest.emplace_back(cell);
          least = std::min(least, squared);
        }
      }
    }
    return nearest;
  }

  std::vector<Position> nearest_reachable(const std::vector<Position>& starts,
                                          const std::vector<Position>& goals) const {
    std::vector<Cell> touched;
    for (const Position start : starts)
      for (const double down : {0.499, 0.501})
        for (const double across : {0.499, 0.501})
          touched.push_back(
              {static_cast<int>(std::floor(start.row + down)), static_cast<int>(std::floor(start.col + across))});
    const Reference steps(open_, {}, touched);
    return nearest_centres(goals, [&](Cell cell) { return steps.at(cell) < infinity; });
  }

  testing::AssertionResult can_be_walked(const grid::AnyAngleRoute& route) const {
    const std::vector<Position>& at = route.waypoints;
    double length = 0;
    for (std::size_t i = 1; i < at.size(); ++i) {
      if (at[i - 1] == at[i] || !sees(at[i - 1], at[i])) return fault(route) << "leg " << i << " is empty or blocked";
      if (i + 1 < at.size() && (!has(corners_, at[i]) || side_of(at[i - 1], at[i], at[i + 1]) == 0))
        return fault(route) << "waypoint " << i << " is no turn at a corner";
      length += length_between(at[i - 1], at[i]);
    }
    return Reference::same(length, route.cost) ? testing::AssertionSuccess()
                                               : fault(route) << "its legs are " << length;
  }

  grid::Map open_;
  bool snaps_;
  std::vector<Cell> walls_;
  std::vector<Position> corners_;
};

}  // namespace fewest::test
