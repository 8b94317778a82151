// IDA* in the multi-tile metric without databases, for a board of any size.
//
// A move takes at most one tile across each boundary between rows, and all of them in one direction. So the
// vertical moves are at least the most tiles that must go down across any one boundary, plus the most that
// must go up. The same holds for the horizontal moves, and a shortest solution alternates the two kinds.
#include <algorithm>
#include <array>
#include <cassert>
#include <utility>
#include <vector>

#include "tiles/ida/ida_search.hpp"

namespace fewest::tiles {
namespace {

// For one axis: how many tiles must still cross each boundary. Boundary i lies between lines i and i + 1.
class BoundaryCounts {
 public:
  explicit BoundaryCounts(int lines) : forward_(lines), backward_(lines) {}

  void add_tile(int line, int home_line) {
    for (int boundary = line; boundary < home_line; ++boundary) ++forward_[boundary];
    for (int boundary = home_line; boundary < line; ++boundary) ++backward_[boundary];
  }

  void move_tile(int from, int to, int home_line) {
    const int boundary = std::min(from, to);
    const int direction = to > from ? 1 : -1;
    if (home_line > boundary) {
      forward_[boundary] -= direction;
    } else {
      backward_[boundary] += direction;
    }
    assert(forward_[boundary] >= 0 && backward_[boundary] >= 0);
  }

  [[nodiscard]] int least_moves() const { return std::ranges::max(forward_) + std::ranges::max(backward_); }

 private:
  std::vector<int> forward_, backward_;
};

class CrossingSearch final : public IdaSearch {
 public:
  CrossingSearch(const Puzzle& puzzle, Position start)
      : puzzle_(puzzle),
        shape_(puzzle.shape),
        position_(std::move(start)),
        axes_{BoundaryCounts(shape_.cols), BoundaryCounts(shape_.rows)} {
    for (int cell = 0; cell < shape_.cells(); ++cell) lines_of_.push_back({cell % shape_.cols, cell / shape_.cols});
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      if (cell == position_.blank || puzzle_.is_open(position_.tiles[cell])) continue;
      for (const int axis : {0, 1}) axes_[axis].add_tile(lines_of_[cell][axis], lines_of_[position_.tiles[cell]][axis]);
    }
  }

  [[nodiscard]] int estimate() const override { return std::min(estimate_after(left), estimate_after(up)); }

  // The board is left as it was found.
  void search(const Iteration& iteration) override {
    assert(iteration.bound >= std::max(estimate(), 1));
    detail::Meter& meter = iteration.meter;
    std::vector<Run> path;
    for (const Move first_move : {left, up}) {
      if (!meter.expand()) return;
      for (path.push_back({first_move}); !path.empty();) {
        if (!advance(path.back())) {
          path.pop_back();
          continue;
        }
        ++meter.stats.generated;
        const int rest = estimate_after(path.back().move);
        if (std::ssize(path) + rest > iteration.bound) continue;
        const bool keeps_going = rest == 0 ? iteration.on_solution(steps_of(path)) : meter.expand();
        if (!keeps_going) {
          for (; !path.empty(); path.pop_back()) undo(path.back());
          return;
        }
        if (rest > 0) path.push_back({is_vertical(path.back().move) ? left : up});
      }
    }
  }

 private:
  // One move of the metric: the blank takes this many steps in one direction.
  struct Run {
    Move move;
    int steps = 0;
  };

  // The next move is along the other axis, and they alternate. So the n-th move along the other axis is
  // move 2n - 1 from here, and the n-th along this one is move 2n.
  [[nodiscard]] int estimate_after(Move move) const {
    const int along_other = axes_[1 - axis_of(move)].least_moves();
    const int along_this = axes_[axis_of(move)].least_moves();
    const bool blank_is_astray = position_.blank != puzzle_.blank_home && !puzzle_.is_open(puzzle_.blank_home);
    return std::max({2 * along_other - 1, 2 * along_this, blank_is_astray ? 1 : 0});
  }

  // Changes a run into the next along its axis: a step longer, or else a step the opposite way. After the last
  // of them the run is undone, and this returns false.
  bool advance(Run& run) {
    while (neighbour(shape_, position_.blank, run.move) < 0) {
      undo(run);
      if (run.move == right || run.move == down) return false;
      run.move = opposite(run.move);
    }
    slide(run.move);
    ++run.steps;
    return true;
  }

  void undo(Run& run) {
    for (; run.steps > 0; --run.steps) slide(opposite(run.move));
  }

  void slide(Move move) {
    const int axis = axis_of(move);
    const int to = position_.blank;
    position_.slide(shape_, move);
    const int from = position_.blank;
    const int home = position_.tiles[to];
    if (!puzzle_.is_open(home))
      axes_[axis].move_tile(lines_of_[from][axis], lines_of_[to][axis], lines_of_[home][axis]);
  }

  static Moves steps_of(const std::vector<Run>& path) {
    Moves steps;
    for (const Run& run : path) steps.insert(steps.end(), run.steps, run.move);
    return steps;
  }

  Puzzle puzzle_;
  Shape shape_;
  Position position_;
  std::array<BoundaryCounts, 2> axes_;        // By axis_of().
  std::vector<std::array<int, 2>> lines_of_;  // Each cell's column and row.
};

}  // namespace

std::unique_ptr<IdaSearch> crossing_search(const Puzzle& puzzle, const Position& start) {
  assert(puzzle.is_multi_tile());
  return std::make_unique<CrossingSearch>(puzzle, start);
}

}  // namespace fewest::tiles
