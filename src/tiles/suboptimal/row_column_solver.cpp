#include "tiles/suboptimal/row_column_solver.hpp"

#include <algorithm>
#include <cassert>
#include <functional>
#include <stdexcept>

#include <fewest/search/bfs.hpp>

namespace fewest::tiles {
namespace {

constexpr int two_by_two_cells = 4;

// Two tiles and the blank in the six cells of a Corner, as a state space. The other three tiles are not told apart.
struct CornerSpace {
  using State = std::array<int, 3>;  // The cells of the two tiles, and then the blank's.

  static void successors(const State& state, auto emit) {
    const int blank = state[2];
    for (const Move move : all_moves) {
      const int cell = neighbour({3, 2}, blank, move);
      if (cell >= 0) emit(State{state[0] == cell ? blank : state[0], state[1] == cell ? blank : state[1], cell});
    }
  }

  static bool is_goal(const State& state) { return state[0] == 0 && state[1] == 1; }
};

}  // namespace

RowColumnSolver::RowColumnSolver(const Puzzle& puzzle, Position start)
    : puzzle_(puzzle),
      position_(std::move(start)),
      top_left_{0, 0},
      bottom_right_{puzzle.shape.rows - 1, puzzle.shape.cols - 1},
      neighbours_(neighbour_table(puzzle.shape)),
      cell_of_(position_.tiles.size()),
      is_locked_(position_.tiles.size()),
      labels_(position_.tiles.size()) {
  for (int cell = 0; cell < puzzle.shape.cells(); ++cell) {
    places_.push_back({cell / puzzle.shape.cols, cell % puzzle.shape.cols});
    cell_of_[position_.tiles[cell]] = cell;
  }
}

int RowColumnSolver::distance(int a, int b) const {
  return std::abs(places_[a].row - places_[b].row) + std::abs(places_[a].col - places_[b].col);
}

// A step that undoes the last one cancels it.
void RowColumnSolver::slide(Move move) {
  const int cell = neighbours_[position_.blank][move];
  assert(cell >= 0 && is_locked_[cell] == 0);
  cell_of_[position_.tiles[cell]] = position_.blank;
  std::swap(position_.tiles[position_.blank], position_.tiles[cell]);
  position_.blank = cell;
  if (!steps_.empty() && steps_.back() == opposite(move)) {
    steps_.pop_back();
  } else {
    steps_.push_back(move);
  }
}

bool RowColumnSolver::reduce_to(int cells, const support::KeepGoing& keep_going) {
  if (puzzle_.shape.cols == 1) return true;
  while (remainder().shape.cells() > std::max(cells, two_by_two_cells)) {
    const double fraction_left = static_cast<double>(remainder().shape.cells()) / puzzle_.shape.cells();
    if (steps_.size() > steps_before_budget && keep_going && !keep_going(1 - fraction_left)) return false;
    solve_line(cut_off_line());
  }
  return true;
}

// It shortens the remainder's longer side, at the end that is farther from the blank's home.
RowColumnSolver::EdgeLine RowColumnSolver::cut_off_line() {
  const int cols = puzzle_.shape.cols;
  const Shape rest = remainder().shape;
  const Place home = places_[puzzle_.blank_home];
  if (rest.rows >= rest.cols) {
    const bool at_bottom = bottom_right_.row - home.row >= home.row - top_left_.row;
    const int row = at_bottom ? bottom_right_.row-- : top_left_.row++;
    return {
        .first = row * cols + bottom_right_.col, .along = -1, .inward = at_bottom ? -cols : cols, .length = rest.cols};
  }
  const bool at_right = bottom_right_.col - home.col >= home.col - top_left_.col;
  const int col = at_right ? bottom_right_.col-- : top_left_.col++;
  return {.first = bottom_right_.row * cols + col, .along = -cols, .inward = at_right ? -1 : 1, .length = rest.rows};
}

// A tile is named by its home, so each number here is both a cell and the tile that belongs in it.
void RowColumnSolver::solve_line(const EdgeLine& line) {
  const int last = line.first + (line.length - 1) * line.along;
  for (int tile = line.first; tile != last; tile += line.along) {
    bring_tile(tile, tile, [&](int cell) { return cell == tile; });
    is_locked_[tile] = 1;
  }
  // The last tile cannot get in without moving the one before it. It and the blank are brought into the corner,
  // and a search then places the two tiles together.
  if (cell_of_[last] != last) {
    const int before_last = last - line.along;
    const int inward = line.inward;
    const Corner corner{before_last,      last, before_last + inward, last + inward, before_last + 2 * inward,
                        last + 2 * inward};
    bring_tile(last, last + inward, [&](int cell) { return std::ranges::count(corner, cell) > 0; });
    is_locked_[cell_of_[last]] = 1;
    bring_blank(corner, last + inward);
    is_locked_[cell_of_[last]] = is_locked_[before_last] = 0;
    place_last_pair(corner);
    is_locked_[before_last] = 1;
  }
  assert(cell_of_[last] == last);
  is_locked_[last] = 1;
}

// Moves a tile towards the target until `is_there(cell)`. For each step, the blank goes round to a cell ahead of it.
void RowColumnSolver::bring_tile(int tile, int target, auto is_there) {
  while (!is_there(cell_of_[tile])) {
    const int cell = cell_of_[tile];
    std::array<int, 2> ahead{};  // At most one along each axis.
    std::size_t count = 0;
    for (const int next : neighbours_[cell])
      if (next >= 0 && is_locked_[next] == 0 && distance(next, target) < distance(cell, target)) ahead[count++] = next;
    is_locked_[cell] = 1;
    bring_blank(std::span(ahead).first(count), cell);
    is_locked_[cell] = 0;
    slide_to(cell);
  }
}

// A best-first search to any of the targets, which lie about the cell `towards`.
void RowColumnSolver::bring_blank(std::span<const int> targets, int towards) {
  // A step costs this, and one more or one less as it takes a tile away from its home or towards it.
  constexpr int step_cost = 3;
  labels_[position_.blank] = {.search = ++searches_};
  heap_.clear();
  int cell = position_.blank;
  while (std::ranges::find(targets, cell) == targets.end()) {
    for (const Move move : all_moves) {
      const int next = neighbours_[cell][move];
      if (next < 0 || is_locked_[next] != 0) continue;
      const int home = position_.tiles[next];
      const int cost = labels_[cell].cost + step_cost + (distance(cell, home) - distance(next, home));
      if (labels_[next].search == searches_ && labels_[next].cost <= cost) continue;
      labels_[next] = {searches_, cost, move};
      heap_.emplace_back(cost + step_cost * distance(next, towards), next);
      std::ranges::push_heap(heap_, std::greater{});
    }
    if (heap_.empty()) throw std::logic_error("the blank is walled in");
    std::ranges::pop_heap(heap_, std::greater{});
    cell = heap_.back().second;
    heap_.pop_back();
  }
  for (; cell != position_.blank; cell = neighbours_[cell][opposite(labels_[cell].arrival)])
    way_back_.push_back(labels_[cell].arrival);
  for (; !way_back_.empty(); way_back_.pop_back()) slide(way_back_.back());
}

void RowColumnSolver::place_last_pair(const Corner& corner) {
  const auto in_corner = [&](int cell) { return static_cast<int>(std::ranges::find(corner, cell) - corner.begin()); };
  const CornerSpace::State start{in_corner(cell_of_[corner[0]]), in_corner(cell_of_[corner[1]]),
                                 in_corner(position_.blank)};
  const auto placed =
      bfs(CornerSpace{}, start, [](const CornerSpace::State& state) { return CornerSpace::is_goal(state); });
  if (!placed) throw std::bad_alloc();  // There is always a way, so the system has refused the search its memory.
  for (const CornerSpace::State& state : std::span(placed.path).subspan(1)) slide_to(corner[state[2]]);
}

void RowColumnSolver::finish() {
  std::ignore = reduce_to(two_by_two_cells);
  if (puzzle_.shape.cols == 1) {
    while (position_.blank != puzzle_.blank_home) slide_to(puzzle_.blank_home);
  } else {
    finish_two_by_two();
  }
  assert(std::ranges::is_sorted(position_.tiles));
}

// In two rows of two, the blank can only go round one way or the other.
void RowColumnSolver::finish_two_by_two() {
  using MoveByCell = std::array<Move, two_by_two_cells>;
  const auto steps_round = [&](const MoveByCell& move_from) {
    Moves steps;
    for (Position position = remainder_position(); !std::ranges::is_sorted(position.tiles);) {
      steps.push_back(move_from[position.blank]);
      position.slide({2, 2}, steps.back());
    }
    return steps;
  };
  const Moves clockwise = steps_round({right, down, up, left});
  const Moves anticlockwise = steps_round({down, left, right, up});
  for (const Move move : anticlockwise.size() < clockwise.size() ? anticlockwise : clockwise) slide(move);
}

int RowColumnSolver::cell_in_remainder(int cell) const {
  const int cols = bottom_right_.col - top_left_.col + 1;
  return (places_[cell].row - top_left_.row) * cols + (places_[cell].col - top_left_.col);
}

Puzzle RowColumnSolver::remainder() const {
  const Shape shape{bottom_right_.row - top_left_.row + 1, bottom_right_.col - top_left_.col + 1};
  return {shape, cell_in_remainder(puzzle_.blank_home), puzzle_.metric};
}

Position RowColumnSolver::remainder_position() const {
  Position position{.tiles = {}, .blank = cell_in_remainder(position_.blank)};
  for (int row = top_left_.row; row <= bottom_right_.row; ++row) {
    for (int col = top_left_.col; col <= bottom_right_.col; ++col) {
      const int home = position_.tiles[row * puzzle_.shape.cols + col];
      position.tiles.push_back(static_cast<std::uint16_t>(cell_in_remainder(home)));
    }
  }
  return position;
}

}  // namespace fewest::tiles
