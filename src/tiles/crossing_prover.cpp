// IDA* in the multi-tile metric without tables, for any size.
//
// A move takes at most one tile across each boundary between rows, and all in one direction. So the
// vertical moves are at least the most tiles that must go down across any one boundary, plus the
// most that must go up; and likewise the horizontal ones. A shortest solution alternates the two.
#include <algorithm>
#include <array>
#include <vector>

#include "tiles/prover.hpp"

namespace fewest::tiles {
namespace {

// For one axis: how many tiles must still cross each boundary, by direction.
class Crossings {
 public:
  explicit Crossings(int lines) : forward_(lines), backward_(lines) {}

  void add(int line, int home) {
    for (int boundary = line; boundary < home; ++boundary) ++forward_[boundary];
    for (int boundary = home; boundary < line; ++boundary) ++backward_[boundary];
  }

  void step(int from, int to, int home) {
    const int boundary = std::min(from, to);
    const int change = to > from ? 1 : -1;
    if (home > boundary) {
      forward_[boundary] -= change;
    } else {
      backward_[boundary] += change;
    }
  }

  [[nodiscard]] int moves() const { return std::ranges::max(forward_) + std::ranges::max(backward_); }

 private:
  std::vector<int> forward_, backward_;
};

class CrossingProver final : public Prover {
 public:
  CrossingProver(const Puzzle& puzzle, Position start)
      : shape_(puzzle.shape), position_(std::move(start)), axes_{Crossings(shape_.cols), Crossings(shape_.rows)} {
    for (int cell = 0; cell < shape_.cells(); ++cell) lines_.push_back({cell % shape_.cols, cell / shape_.cols});
    for (int cell = 0; cell < shape_.cells(); ++cell)
      for (const Move move : {left, up})
        if (cell != position_.blank) axes_[move / 2].add(line_of(cell, move), line_of(position_.tiles[cell], move));
  }

  [[nodiscard]] int estimate() const override { return std::min(estimate_after(left), estimate_after(up)); }

  void search(const Round& round) override {
    detail::Meter& meter = round.meter;
    std::vector<Run> path;
    for (const Move axis : {left, up}) {
      if (!meter.expand()) return;
      for (path.push_back({axis}); !path.empty();) {
        if (!advance(path.back())) {
          path.pop_back();
          continue;
        }
        ++meter.stats.generated;
        const int rest = estimate_after(path.back().move);
        if (std::ssize(path) + rest > round.bound) continue;
        if (!(rest == 0 ? round.take(moves_of(path)) : meter.expand())) {
          for (; !path.empty(); path.pop_back()) undo(path.back());
          return;
        }
        if (rest > 0) path.push_back({is_vertical(path.back().move) ? left : up});
      }
    }
  }

 private:
  struct Run {
    Move move;
    int tiles = 0;
  };

  [[nodiscard]] int line_of(int cell, Move move) const { return lines_[cell][move / 2]; }

  // If the next move must be along the other axis.
  [[nodiscard]] int estimate_after(Move move) const {
    return std::max(2 * axes_[1 - move / 2].moves() - 1, 2 * axes_[move / 2].moves());
  }

  // Changes a run into the next along its axis. After the last it is undone, and this returns false.
  bool advance(Run& run) {
    while (neighbour(shape_, position_.blank, run.move) < 0) {
      undo(run);
      if (run.move == right || run.move == down) return false;
      run.move = opposite(run.move);
    }
    slide(run.move);
    ++run.tiles;
    return true;
  }

  void undo(Run& run) {
    for (; run.tiles > 0; --run.tiles) slide(opposite(run.move));
  }

  void slide(Move move) {
    const int to = position_.blank;
    position_.slide(shape_, move);
    axes_[move / 2].step(line_of(position_.blank, move), line_of(to, move), line_of(position_.tiles[to], move));
  }

  static Moves moves_of(const std::vector<Run>& path) {
    Moves moves;
    for (const Run& run : path) moves.insert(moves.end(), run.tiles, run.move);
    return moves;
  }

  Shape shape_;
  Position position_;
  std::array<Crossings, 2> axes_;          // Horizontal, vertical.
  std::vector<std::array<int, 2>> lines_;  // Each cell's column and row.
};

}  // namespace

std::unique_ptr<Prover> crossing_prover(const Puzzle& puzzle, const Position& start) {
  return std::make_unique<CrossingProver>(puzzle, start);
}

}  // namespace fewest::tiles
