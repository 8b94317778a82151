// IDA* in the single-tile metric without databases. It is for easy boards, which it answers at once, and for
// boards that are too large for databases. It keeps its own stack, because a path may be very long.
#include <cassert>
#include <vector>

#include "tiles/ida/ida_search.hpp"
#include "tiles/ida/linear_conflicts.hpp"

namespace fewest::tiles {
namespace {

class LinearConflictSearch final : public IdaSearch {
 public:
  LinearConflictSearch(const Puzzle& puzzle, const Position& start) : board_(puzzle, start) {}

  [[nodiscard]] int estimate() const override { return board_.estimate(); }

  // It always backs up to the root, so the board is left as it was found.
  void search(const Iteration& iteration) override {
    assert(iteration.bound >= std::max(estimate(), 1));
    detail::Meter& meter = iteration.meter;
    Moves path;
    std::vector<LinearConflictBoard::Undo> undos;
    bool keeps_going = meter.expand();
    for (Move next_move = 0;;) {
      const bool must_back_up = next_move == all_moves.size() || !keeps_going;
      if (must_back_up) {
        if (path.empty()) return;
        next_move = static_cast<Move>(path.back() + 1);
        path.pop_back();
        board_.revert(undos.back());
        undos.pop_back();
        continue;
      }
      const Move move = next_move++;
      if (!board_.can_slide(move) || (!path.empty() && move == opposite(path.back()))) continue;
      ++meter.stats.generated;
      const LinearConflictBoard::Undo undo = board_.slide(move);
      const int depth = static_cast<int>(path.size()) + 1;
      if (depth + board_.estimate() > iteration.bound) {
        board_.revert(undo);
        continue;
      }
      path.push_back(move);
      undos.push_back(undo);
      next_move = 0;
      keeps_going = board_.estimate() == 0 ? iteration.on_solution(path) : meter.expand();
    }
  }

 private:
  LinearConflictBoard board_;
};

}  // namespace

std::unique_ptr<IdaSearch> linear_conflict_search(const Puzzle& puzzle, const Position& start) {
  assert(!puzzle.is_multi_tile());
  return std::make_unique<LinearConflictSearch>(puzzle, start);
}

}  // namespace fewest::tiles
