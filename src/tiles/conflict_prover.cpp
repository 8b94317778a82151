// IDA* without tables: for easy boards, which it answers at once, and for boards too large for them.
#include <vector>

#include "tiles/conflicts.hpp"
#include "tiles/prover.hpp"

namespace fewest::tiles {
namespace {

class ConflictProver final : public Prover {
 public:
  ConflictProver(const Puzzle& puzzle, const Position& start) : board_(puzzle, start) {}

  [[nodiscard]] int estimate() const override { return board_.estimate(); }

  void search(const Round& round) override {
    detail::Meter& meter = round.meter;
    Moves path;
    std::vector<ConflictBoard::Undo> undos;
    bool going = meter.expand();
    for (Move next = 0;;) {
      if (next == all_moves.size() || !going) {
        if (path.empty()) return;
        next = path.back() + 1;
        path.pop_back();
        board_.revert(undos.back());
        undos.pop_back();
        continue;
      }
      const Move move = next++;
      if (!board_.can_slide(move) || (!path.empty() && move == opposite(path.back()))) continue;
      ++meter.stats.generated;
      const ConflictBoard::Undo undo = board_.slide(move);
      if (static_cast<int>(path.size()) + 1 + board_.estimate() > round.bound) {
        board_.revert(undo);
        continue;
      }
      path.push_back(move);
      undos.push_back(undo);
      next = 0;
      going = board_.estimate() == 0 ? round.take(path) : meter.expand();
    }
  }

 private:
  ConflictBoard board_;
};

}  // namespace

std::unique_ptr<Prover> conflict_prover(const Puzzle& puzzle, const Position& start) {
  return std::make_unique<ConflictProver>(puzzle, start);
}

}  // namespace fewest::tiles
