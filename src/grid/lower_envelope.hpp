// Along one row, the squared distance to a cell is a parabola, and the distance to the nearest of
// several is their lower envelope (Felzenszwalb and Huttenlocher, 2012).
#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

namespace fewest::grid {

constexpr std::int64_t square_of(std::int64_t x) { return x * x; }

struct Parabola {
  int col;              // Of its cell.
  std::int64_t height;  // The squared distance from the row to that cell.
  int from = 0;         // The first column in which it is the lowest.

  [[nodiscard]] std::int64_t at(int x) const { return height + square_of(x - col); }
};

class LowerEnvelope {
 public:
  // Empties it, for a row of this many cells.
  void clear(int cols) {
    cols_ = cols;
    pieces_.clear();
  }

  // They must come from left to right.
  void add(Parabola next) {
    while (!pieces_.empty() && next.at(pieces_.back().from) < pieces_.back().at(pieces_.back().from))
      pieces_.pop_back();
    if (!pieces_.empty()) {
      // The two cross at or after the last piece's first column, so this is not negative.
      const Parabola& last = pieces_.back();
      const std::int64_t crossing = (next.at(0) - last.at(0)) / (2 * (next.col - last.col));
      assert(crossing >= last.from);
      if (crossing + 1 >= cols_) return;
      next.from = static_cast<int>(crossing + 1);
    }
    pieces_.push_back(next);
  }

  [[nodiscard]] std::span<const Parabola> pieces() const { return pieces_; }  // From left to right.

  // The last column in which one of pieces() is the lowest.
  [[nodiscard]] int last_col_of(const Parabola& piece) const {
    return &piece == &pieces_.back() ? cols_ - 1 : (&piece + 1)->from - 1;
  }

 private:
  int cols_ = 0;
  std::vector<Parabola> pieces_;
};

}  // namespace fewest::grid
