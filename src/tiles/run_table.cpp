#include "tiles/run_table.hpp"

#include <algorithm>
#include <atomic>
#include <optional>
#include <vector>

#include "platform/threads.hpp"
#include "tiles/line.hpp"
#include "tiles/order_kernels.hpp"

namespace fewest::tiles {

// A breadth-first search from the goal. A layer spreads what has been reached along every row, then
// along every column, and keeps what is new. In each pass a plane is in one line only, so threads
// share nothing.
class RunTable::Builder {
 public:
  explicit Builder(RunTable& table)
      : table_(table),
        planes_(table.planes()),
        words_(table.plane_words_),
        reached_(table.bits_.size() / 2, platform::Paging::huge),
        next_(reached_.size(), platform::Paging::huge),
        grew_(reached_.size() / words_),
        touched_(grew_.size()) {
    const std::size_t goal = table.plane_of(table.pattern_, table.home_);
    support::set_bit(&reached_[goal * words_], planes_.orders().sorted_bit());
    grew_[goal] = 1;
  }

  // Spreads along the lines that start from these sets, with the blank at the left or the top.
  void spread(std::span<const CellSet> sets, Move along) {
    const Shape shape = planes_.shape();
    LineSpreader spreader(planes_.orders(), planes_.orders().tiles());
    std::vector<LinePlane> line;
    std::vector<std::size_t> numbers;
    for (const CellSet first : sets) {
      for (int start = 0; start < (along == down ? shape.cols : shape.cells());
           start += along == down ? 1 : shape.cols) {
        if ((first & only(start)) != 0) continue;
        line.clear();
        numbers.clear();
        walk(first, start, along, [&](std::size_t plane, Shift shift) {
          numbers.push_back(plane);
          line.push_back({grew_[plane] != 0 ? &reached_[plane * words_] : nullptr, &next_[plane * words_], shift});
        });
        if (spreader.spread(line))
          for (const std::size_t plane : numbers) touched_[plane] = 1;
      }
    }
  }

  // Returns how many positions in the planes of sets [first, last) are new at this depth.
  std::uint64_t record(std::size_t first, std::size_t last, int depth) {
    std::uint64_t total = 0;
    for (std::size_t plane = first * table_.free_cells_; plane < last * table_.free_cells_; ++plane) {
      std::uint64_t* const found = &next_[plane * words_];
      const std::uint64_t fresh =
          std::exchange(touched_[plane], 0) != 0 ? keep_new(found, &reached_[plane * words_], words_) : 0;
      grew_[plane] = fresh > 0 ? 1 : 0;
      total += fresh;
      if (fresh == 0 || depth % 3 == 0) continue;
      std::uint64_t* const bits = &table_.bits_[plane * words_ * 2 + depth % 3 - 1];
      for (std::size_t i = 0; i < words_; ++i) bits[i * 2] |= found[i];
    }
    return total;
  }

 private:
  // Calls `visit(plane, shift)` for each plane of a line, with the shift that leads to it.
  void walk(CellSet cells, int blank, Move along, auto visit) const {
    for (Shift shift;;) {
      visit(table_.plane_of(cells, blank), std::exchange(shift, {}));
      const int cell = neighbour(planes_.shape(), blank, along);
      if (cell < 0) return;
      if ((cells & only(cell)) != 0) {
        const CellSet after = cells ^ only(cell) ^ only(blank);
        shift = {planes_.place(cells, cell), planes_.place(after, blank)};
        cells = after;
      }
      blank = cell;
    }
  }

  RunTable& table_;
  const Planes& planes_;
  std::size_t words_;
  platform::ZeroArray<std::uint64_t> reached_;
  platform::ZeroArray<std::uint64_t> next_;  // Never cleared: what is left in it has been reached.
  std::vector<std::uint8_t> grew_;
  std::vector<std::uint8_t> touched_;
};

RunTable::RunTable(const std::shared_ptr<const Planes>& planes, int home, CellSet pattern)
    : Table(planes, home, pattern,
            planes->sets().size() * (planes->shape().cells() - std::popcount(pattern)) * planes->orders().words() * 2),
      free_cells_(planes->shape().cells() - std::popcount(pattern)),
      plane_words_(planes->orders().words()) {}

bool RunTable::build(unsigned threads, const support::KeepGoing& keep_going) {
  const std::span<const CellSet> sets = planes_->sets();
  const Orders& orders = planes_->orders();
  const auto positions = static_cast<double>(sets.size() * free_cells_ * orders.count(orders.tiles()));
  Builder builder(*this);
  std::atomic<std::uint64_t> reached = 1;
  const auto pass = [&](auto work) {
    return platform::parallel_for(threads, sets.size(), 1 + 8192 / (plane_words_ + 30),
                                  [&](std::size_t first, std::size_t last) {
                                    work(first, last);
                                    return !keep_going || keep_going(static_cast<double>(reached) / positions);
                                  });
  };
  std::uint64_t before = 0;
  for (int depth = 1; reached != before; ++depth) {
    before = reached;
    for (const Move along : {right, down})
      if (!pass([&](std::size_t first, std::size_t last) { builder.spread(sets.subspan(first, last - first), along); }))
        return false;
    if (!pass([&](std::size_t first, std::size_t last) { reached += builder.record(first, last, depth); }))
      return false;
  }
  return true;
}

// Walks to the goal, which is the only position with no neighbour that is one nearer.
int RunTable::distance(Cells cells, int blank) const {
  const auto residue_of = [&](const Cells& at, int gap) { return residue(entry([&](int i) { return at[i]; }, gap)); };
  const auto step_nearer = [&] {
    const unsigned nearer = (residue_of(cells, blank) + 2) % 3;
    for (const Move move : all_moves) {
      Cells after = cells;
      for (int gap = blank, cell = 0; (cell = neighbour(planes_->shape(), gap, move)) >= 0; gap = cell) {
        std::ranges::replace(after, cell, static_cast<std::uint8_t>(gap));
        if (residue_of(after, cell) != nearer) continue;
        cells = after;
        blank = cell;
        return true;
      }
    }
    return false;
  };
  int steps = 0;
  while (step_nearer())
    if (++steps > 1000) throw std::logic_error("a pattern table does not lead to its goal");
  return steps;
}

}  // namespace fewest::tiles
