// Along one row, each piece of the lower envelope of the distances to the goals has one lowest cell in
// each reachable run. Rows are taken outwards from the goals' rows, until the rows alone are too far.
#include "grid/regions/nearest.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

#include "grid/lower_envelope.hpp"

namespace fewest::grid {
namespace {

// The goals, with the rows of each column in order.
class GoalColumns {
 public:
  explicit GoalColumns(std::span<const Cell> goals) {
    std::vector<Cell> sorted(goals.begin(), goals.end());
    std::ranges::sort(sorted, {}, [](Cell goal) { return std::pair(goal.col, goal.row); });
    for (const Cell goal : sorted) {
      if (columns_.empty() || columns_.back().col != goal.col) columns_.push_back({goal.col, {}});
      columns_.back().rows.push_back(goal.row);
    }
  }

  // Along a row of `cols` cells.
  void find_envelope(int row, int cols, LowerEnvelope& envelope) const {
    envelope.clear(cols);
    for (const Column& column : columns_) envelope.add({column.col, square_of(column.rows_from(row))});
  }

 private:
  struct Column {
    int col;
    std::vector<int> rows;

    [[nodiscard]] int rows_from(int row) const {
      const auto below = std::ranges::lower_bound(rows, row);
      if (below == rows.begin()) return *below - row;
      const int up = row - *(below - 1);
      return below == rows.end() ? up : std::min(up, *below - row);
    }
  };

  std::vector<Column> columns_;
};

// Rows from one of the goals' rows outwards, as far as halfway to the next. Each row of the map is in one.
struct RowWalk {
  int next;
  int end;
  int step;
};

std::vector<RowWalk> walks_from(std::span<const Cell> goals, int rows) {
  std::vector<int> goal_rows(goals.size());
  std::ranges::transform(goals, goal_rows.begin(), &Cell::row);
  std::ranges::sort(goal_rows);
  goal_rows.erase(std::unique(goal_rows.begin(), goal_rows.end()), goal_rows.end());

  std::vector<RowWalk> walks;
  int top = 0;
  for (std::size_t i = 0; i < goal_rows.size(); ++i) {
    const int row = goal_rows[i];
    const int end = i + 1 < goal_rows.size() ? (row + goal_rows[i + 1]) / 2 + 1 : rows;
    walks.push_back({row, end, 1});
    if (row > top) walks.push_back({row - 1, top - 1, -1});
    top = end;
  }
  return walks;
}

// The reachable cells nearest to a goal, among the rows shown to it so far.
class NearestCells {
 public:
  NearestCells(const Regions& regions, std::span<const Cell> starts, std::span<const Cell> goals)
      : regions_(regions), reachable_(regions.sorted_labels_of(starts)), columns_(goals) {}

  std::int64_t least = std::numeric_limits<std::int64_t>::max();  // Their squared distance.
  std::vector<Cell> cells;

  void look_at(int row) {
    regions_.runs_of(row, runs_);
    std::erase_if(runs_,
                  [&](const auto& run) { return !std::ranges::binary_search(reachable_, regions_.label_of(run)); });
    if (runs_.empty()) return;
    columns_.find_envelope(row, regions_.layout().cols, envelope_);

    auto run = runs_.begin();
    auto piece = envelope_.pieces().begin();
    while (run != runs_.end()) {
      const int piece_last = envelope_.last_col_of(*piece);
      const int first = std::max(run->first, piece->from);
      const int last = std::min(run->last, piece_last);
      if (first <= last) {
        const int col = std::clamp(piece->col, first, last);
        offer({row, col}, piece->at(col));
      }
      if (run->last <= piece_last) {
        ++run;
      } else {
        ++piece;
      }
    }
  }

 private:
  void offer(Cell cell, std::int64_t distance) {
    if (distance > least) return;
    if (distance < std::exchange(least, distance)) cells.clear();
    cells.push_back(cell);
  }

  const Regions& regions_;
  std::vector<std::uint32_t> reachable_;
  GoalColumns columns_;
  std::vector<Regions::Run> runs_;
  LowerEnvelope envelope_;
};

}  // namespace

std::vector<Cell> nearest_reachable(const Regions& regions, std::span<const Cell> starts, std::span<const Cell> goals,
                                    Meter& meter) {
  NearestCells nearest(regions, starts, goals);
  std::vector<RowWalk> walks = walks_from(goals, regions.layout().rows);
  support::Pacer pacer(meter);
  // In each round, every walk's next row is at least `round` rows from any goal.
  for (int round = 0; !walks.empty() && square_of(round) <= nearest.least; ++round) {
    for (RowWalk& walk : walks) {
      if (!pacer.proceed(static_cast<std::size_t>(regions.layout().stride))) return {};
      nearest.look_at(std::exchange(walk.next, walk.next + walk.step));
    }
    std::erase_if(walks, [](const RowWalk& walk) { return walk.next == walk.end; });
  }
  return std::move(nearest.cells);
}

}  // namespace fewest::grid
