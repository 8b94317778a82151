#include <numbers>
#include <queue>

#include "rivals.hpp"

namespace fewest::bench {
namespace {

// A value for each cell, inside a border of walls.
template <class T>
std::vector<T> bordered(const grid::Map& map, T wall, auto value_of) {
  std::vector<T> cells(static_cast<std::size_t>(map.rows() + 2) * (map.cols() + 2), wall);
  for (int row = 0; row < map.rows(); ++row)
    for (int col = 0; col < map.cols(); ++col)
      if (map.is_open({row, col})) cells[(row + 1) * (map.cols() + 2) + col + 1] = value_of(grid::Cell{row, col});
  return cells;
}

int index_of(grid::Cell cell, int stride) { return (cell.row + 1) * stride + cell.col + 1; }

class HeapSearch {
 public:
  HeapSearch(const grid::Map& map, bool diagonals, Job job)
      : weights_(bordered(map, 0.0, [&](grid::Cell cell) { return map.weight(cell); })),
        nodes_(weights_.size()),
        stride_(map.cols() + 2),
        diagonals_(diagonals),
        job_(job) {
    for (const double weight : weights_)
      if (weight > 0) least_ = std::min(least_, weight);
  }

  double operator()(const Query& query) {
    const int goal = index_of(query.goal, stride_);
    std::priority_queue<Entry> heap;
    ++stamp_;
    const auto reach = [&](int cell, double g) {
      Node& node = nodes_[cell];
      if (node.stamp == stamp_ && node.g <= g + 1e-9) return;
      node = {g, stamp_};
      heap.push({job_ == Job::route ? g + estimate(cell, query.goal) : g, g, cell});
    };
    reach(index_of(query.start, stride_), 0);
    while (!heap.empty() && (job_ == Job::field || heap.top().cell != goal)) {
      const Entry top = heap.top();
      heap.pop();
      if (top.g > nodes_[top.cell].g) continue;
      const double* const here = &weights_[top.cell];
      for (const int step : {1, stride_, -1, -stride_})
        if (here[step] > 0) reach(top.cell + step, top.g + here[step]);
      if (!diagonals_) continue;
      for (const int down : {stride_, -stride_})
        for (const int across : {1, -1})
          if (here[down] > 0 && here[across] > 0 && here[down + across] > 0)
            reach(top.cell + down + across, top.g + here[down + across] * std::numbers::sqrt2);
    }
    return nodes_[goal].stamp == stamp_ ? nodes_[goal].g : -1;
  }

 private:
  struct Node {
    double g;
    unsigned stamp;
  };
  struct Entry {
    double f, g;
    int cell;
    bool operator<(const Entry& other) const { return f != other.f ? f > other.f : g < other.g; }
  };

  [[nodiscard]] double estimate(int cell, grid::Cell goal) const {
    const int rows = std::abs(cell / stride_ - 1 - goal.row);
    const int cols = std::abs(cell % stride_ - 1 - goal.col);
    return least_ * (std::max(rows, cols) + (diagonals_ ? std::numbers::sqrt2 - 1 : 1) * std::min(rows, cols));
  }

  std::vector<double> weights_;
  std::vector<Node> nodes_;
  int stride_;
  bool diagonals_;
  Job job_;
  double least_ = std::numeric_limits<double>::infinity();
  unsigned stamp_ = 0;
};

}  // namespace

Rival plain_queue(const grid::Map& map, Job job) {
  constexpr int unseen = -1;
  auto cells = bordered(map, -2, [](grid::Cell) { return unseen; });
  return [queue = std::vector<int>(cells.size()), distances = cells, stride = map.cols() + 2,
          job](const Query& query) mutable {
    const int goal = index_of(query.goal, stride);
    const int stop = job == Job::route ? goal : -1;
    int* const distance = distances.data();
    int* tail = queue.data();
    distance[*tail++ = index_of(query.start, stride)] = 0;
    for (const int* head = queue.data(); head < tail && *head != stop; ++head) {
      const int cell = *head;
      const int farther = distance[cell] + 1;
      for (const int next : {cell + 1, cell + stride, cell - 1, cell - stride})
        if (distance[next] == unseen) distance[*tail++ = next] = farther;
    }
    const int answer = distance[goal];
    while (tail > queue.data()) distance[*--tail] = unseen;
    return static_cast<double>(answer);
  };
}

Rival plain_heap(const grid::Map& map, bool diagonals, Job job) { return HeapSearch(map, diagonals, job); }

}  // namespace fewest::bench
