#include "tiles/peeler.hpp"

#include <algorithm>
#include <functional>
#include <stdexcept>

#include <fewest/search/bfs.hpp>

namespace fewest::tiles {
namespace {

// A step of the blank costs this, and one more or less as it takes a tile from or towards its home.
constexpr int step_cost = 3;

// Two tiles and the blank among six cells, in three lines of two: cells 0 and 1 are the first line.
struct Window {
  using State = std::array<int, 3>;  // The blank's cell is last.

  static void successors(const State& state, auto emit) {
    for (const Move move : all_moves) {
      const int cell = neighbour({3, 2}, state[2], move);
      if (cell >= 0) emit(State{state[0] == cell ? state[2] : state[0], state[1] == cell ? state[2] : state[1], cell});
    }
  }
};

}  // namespace

Peeler::Peeler(const Puzzle& puzzle, Position start)
    : puzzle_(puzzle),
      position_(std::move(start)),
      first_{0, 0},
      last_{puzzle.shape.rows - 1, puzzle.shape.cols - 1},
      neighbours_(position_.tiles.size()),
      cell_of_(position_.tiles.size()),
      locked_(position_.tiles.size()),
      marks_(position_.tiles.size()) {
  for (int cell = 0; cell < puzzle.shape.cells(); ++cell) {
    places_.push_back({cell / puzzle.shape.cols, cell % puzzle.shape.cols});
    for (const Move move : all_moves) neighbours_[cell][move] = neighbour(puzzle.shape, cell, move);
    cell_of_[position_.tiles[cell]] = cell;
  }
}

int Peeler::distance(int a, int b) const {
  return std::abs(places_[a].row - places_[b].row) + std::abs(places_[a].col - places_[b].col);
}

void Peeler::slide(Move move) {
  const int cell = neighbours_[position_.blank][move];
  cell_of_[position_.tiles[cell]] = position_.blank;
  std::swap(position_.tiles[std::exchange(position_.blank, cell)], position_.tiles[cell]);
  if (!moves_.empty() && moves_.back() == opposite(move)) return moves_.pop_back();
  moves_.push_back(move);
}

void Peeler::peel_to(int cells) {
  const int cols = puzzle_.shape.cols;
  const Place home = places_[puzzle_.home];
  for (Shape rest = core().shape; rest.cells() > std::max(cells, 4) && cols > 1; rest = core().shape) {
    if (rest.rows >= rest.cols) {
      const bool last = last_.row - home.row >= home.row - first_.row;
      peel((last ? last_.row-- : first_.row++) * cols + last_.col, -1, last ? -cols : cols, rest.cols);
    } else {
      const bool last = last_.col - home.col >= home.col - first_.col;
      peel(last_.row * cols + (last ? last_.col-- : first_.col++), -cols, last ? -1 : 1, rest.rows);
    }
  }
}

// The last two tiles of a line cannot be placed one after the other. They are brought near, and
// then placed together by a search.
void Peeler::peel(int first, int along, int inward, int length) {
  const int last = first + (length - 1) * along;
  for (int tile = first; tile != last; tile += along) {
    bring(tile, tile, [&](int cell) { return cell == tile; });
    locked_[tile] = 1;
  }
  const int other = last - along;
  if (cell_of_[last] != last) {
    const std::array window{other, last, other + inward, last + inward, other + 2 * inward, last + 2 * inward};
    bring(last, last + inward, [&](int cell) { return std::ranges::count(window, cell) > 0; });
    locked_[cell_of_[last]] = 1;
    bring_blank(window, last + inward);
    locked_[cell_of_[last]] = 0;
    place_pair(window);
  }
  locked_[last] = 1;
}

void Peeler::bring(int tile, int target, auto is_there) {
  while (!is_there(cell_of_[tile])) {
    const int cell = cell_of_[tile];
    std::array<int, 2> ahead{};
    std::size_t count = 0;
    for (const int next : neighbours_[cell])
      if (next >= 0 && locked_[next] == 0 && distance(next, target) < distance(cell, target)) ahead[count++] = next;
    locked_[cell] = 1;
    bring_blank(std::span(ahead).first(count), cell);
    locked_[cell] = 0;
    slide(move_towards(puzzle_.shape, position_.blank, cell));
  }
}

// A best-first search to any of the targets, which lie about the cell `towards`.
void Peeler::bring_blank(std::span<const int> targets, int towards) {
  marks_[position_.blank] = {++searches_};
  heap_.clear();
  int cell = position_.blank;
  while (std::ranges::find(targets, cell) == targets.end()) {
    for (const Move move : all_moves) {
      const int next = neighbours_[cell][move];
      if (next < 0 || locked_[next] != 0) continue;
      const int home = position_.tiles[next];
      const int cost = marks_[cell].cost + step_cost + distance(cell, home) - distance(next, home);
      if (marks_[next].search == searches_ && marks_[next].cost <= cost) continue;
      marks_[next] = {searches_, cost, move};
      heap_.emplace_back(cost + step_cost * distance(next, towards), next);
      std::ranges::push_heap(heap_, std::greater{});
    }
    if (heap_.empty()) throw std::logic_error("the blank is walled in");
    std::ranges::pop_heap(heap_, std::greater{});
    cell = heap_.back().second;
    heap_.pop_back();
  }
  // The heap's room serves for the way back.
  for (heap_.clear(); cell != position_.blank; cell = neighbours_[cell][opposite(marks_[cell].arrival)])
    heap_.emplace_back(0, cell);
  for (; !heap_.empty(); heap_.pop_back()) slide(marks_[heap_.back().second].arrival);
}

void Peeler::place_pair(const std::array<int, 6>& window) {
  const auto within = [&](int cell) { return static_cast<int>(std::ranges::find(window, cell) - window.begin()); };
  const Window::State start{within(cell_of_[window[0]]), within(cell_of_[window[1]]), within(position_.blank)};
  const auto placed = bfs(Window{}, start, [](const Window::State& state) { return state[0] == 0 && state[1] == 1; });
  for (const Window::State& state : std::span(placed.path).subspan(1))
    slide(move_towards(puzzle_.shape, position_.blank, window[state[2]]));
}

void Peeler::finish() {
  peel_to(4);
  const Puzzle rest = core();
  Moves best;
  if (rest.shape.cols == 1) {
    while (position_.blank != puzzle_.home) slide(move_towards(puzzle_.shape, position_.blank, puzzle_.home));
    return;
  }
  // Two rows of two only go round, one way or the other.
  for (const std::array<Move, 4>& round : {std::array{right, down, up, left}, {down, left, right, up}}) {
    Moves turn;
    for (Position position = core_position(); !std::ranges::is_sorted(position.tiles);)
      position.slide(rest.shape, turn.emplace_back(round[position.blank]));
    if (best.empty() || turn.size() < best.size()) best = turn;
  }
  for (const Move move : best) slide(move);
}

int Peeler::in_core(int cell) const {
  return (places_[cell].row - first_.row) * (last_.col - first_.col + 1) + places_[cell].col - first_.col;
}

Puzzle Peeler::core() const {
  return {{last_.row - first_.row + 1, last_.col - first_.col + 1}, in_core(puzzle_.home), puzzle_.metric};
}

Position Peeler::core_position() const {
  Position position{.tiles = {}, .blank = in_core(position_.blank)};
  for (int row = first_.row; row <= last_.row; ++row)
    for (int col = first_.col; col <= last_.col; ++col)
      position.tiles.push_back(static_cast<std::uint16_t>(in_core(position_.tiles[row * puzzle_.shape.cols + col])));
  return position;
}

}  // namespace fewest::tiles
