#include "tiles/beam.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <vector>

#include <fewest/detail/hash.hpp>

namespace fewest::tiles {
namespace {

struct Node {
  std::array<std::uint8_t, max_beam_cells> tiles;
  std::uint32_t hash;
  std::uint32_t parent;  // In the trail.
  std::uint16_t score;
  std::uint8_t blank;
  std::uint8_t banned;  // A bit for each move that cannot help next.
};

// How far from solved a board looks. This is no lower bound: it is tuned, on random boards, to lead
// a beam well. A tile's distance counts to the power of 1.5, so that none is left behind, and a
// little more if its home is far from the blank's, so that the work ends where the blank does. Two
// tiles reversed in their home line count as three steps.
class Score {
 public:
  explicit Score(const Puzzle& puzzle) : shape_(puzzle.shape) {
    for (int tile = 0; tile < shape_.cells(); ++tile) {
      lines_[tile] = {tile % shape_.cols, tile / shape_.cols};
      if (tile == puzzle.home) continue;
      const double step = 5 + cell_distance(shape_, tile, puzzle.home) / 4.0;
      for (int cell = 0; cell < shape_.cells(); ++cell) {
        away_[tile][cell] = static_cast<int>(step * std::pow(cell_distance(shape_, tile, cell), 1.5));
        keys_[tile][cell] = static_cast<std::uint32_t>(detail::mix(tile * max_beam_cells + cell + 1));
        if (cell < tile && cell != puzzle.home)
          reversed_[tile][cell] = reversed_[cell][tile] = static_cast<int>(3 * step);
      }
    }
  }

  [[nodiscard]] Node root(const Position& position) const {
    Node node{};
    node.blank = static_cast<std::uint8_t>(position.blank);
    std::ranges::transform(position.tiles, node.tiles.begin(),
                           [](int tile) { return static_cast<std::uint8_t>(tile); });
    int twice = 0;
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      const int tile = node.tiles[cell];
      twice += 2 * away_[tile][cell] + conflicts(node, tile, cell, 0) + conflicts(node, tile, cell, 1);
      node.hash ^= keys_[tile][cell];
    }
    node.score = static_cast<std::uint16_t>(twice / 2);
    return node;
  }

  void slide(Node& node, int cell, Move move) const {
    const int tile = node.tiles[cell];
    const int blank = node.blank;
    int score = node.score - away_[tile][cell] + away_[tile][blank] - conflicts(node, tile, cell, move / 2);
    std::swap(node.tiles[cell], node.tiles[blank]);
    score += conflicts(node, tile, blank, move / 2);
    node.score = static_cast<std::uint16_t>(score);
    node.hash ^= keys_[tile][cell] ^ keys_[tile][blank];
    node.blank = static_cast<std::uint8_t>(cell);
  }

 private:
  // Those of a tile in its cell's column (axis 0) or row.
  [[nodiscard]] int conflicts(const Node& node, int tile, int cell, int axis) const {
    const int line = lines_[cell][axis];
    if (lines_[tile][axis] != line) return 0;
    const int step = axis == 0 ? shape_.cols : 1;
    const int first = axis == 0 ? line : line * shape_.cols;
    const int end = axis == 0 ? shape_.cells() : first + shape_.cols;
    int cost = 0;
    for (int place = first; place < end; place += step) {
      const int other = node.tiles[place];
      cost += static_cast<int>(lines_[other][axis] == line) * static_cast<int>((place < cell) != (other < tile)) *
              reversed_[tile][other];
    }
    return cost;
  }

  template <class T>
  using ByTile = std::array<std::array<T, max_beam_cells>, max_beam_cells>;

  Shape shape_;
  std::array<std::array<int, 2>, max_beam_cells> lines_{};
  ByTile<int> away_{};      // Then by cell.
  ByTile<int> reversed_{};  // Then by the other tile.
  ByTile<std::uint32_t> keys_{};
};

class Search {
 public:
  Search(const Puzzle& puzzle, const Position& start, std::size_t width)
      : puzzle_(puzzle), score_(puzzle), width_(width), layer_{score_.root(start)}, seen_(std::bit_ceil(width * 8)) {
    for (int cell = 0; cell < puzzle.shape.cells(); ++cell)
      for (const Move move : all_moves) neighbours_[cell][move] = neighbour(puzzle.shape, cell, move);
  }

  [[nodiscard]] std::size_t size() const { return layer_.size(); }

  // Returns how many children there were.
  std::size_t deepen() {
    const bool runs = puzzle_.metric == Metric::multi_tile;
    children_.clear();
    children_.reserve(layer_.size() *
                      (runs ? 2 * (puzzle_.shape.rows + puzzle_.shape.cols) : 4));  // So that none moves.
    for (const Node& node : layer_) {
      const auto parent = static_cast<std::uint32_t>(trail_.size());
      trail_.push_back(node.parent * 64 + node.blank);
      for (const Move move : all_moves) {
        if ((node.banned >> move & 1) != 0) continue;
        const Node* shorter = &node;
        for (int cell = neighbours_[node.blank][move]; cell >= 0; cell = runs ? neighbours_[cell][move] : -1) {
          Node& child = children_.emplace_back(*shorter);
          score_.slide(child, cell, move);
          child.parent = parent;
          child.banned = static_cast<std::uint8_t>(1 << opposite(move) | (runs ? 1 << move : 0));
          shorter = &child;
        }
      }
    }
    keep_best();
    return children_.size();
  }

  [[nodiscard]] std::optional<Moves> solution() const {
    const auto goal = std::ranges::find(layer_, 0, &Node::score);
    if (goal == layer_.end()) return std::nullopt;
    Moves moves;
    int cell = goal->blank;
    for (std::uint32_t id = goal->parent;; id = trail_[id] / 64) {
      const auto before = static_cast<int>(trail_[id] % 64);
      moves.insert(moves.end(), cell_distance(puzzle_.shape, before, cell), move_towards(puzzle_.shape, before, cell));
      cell = before;
      if (id == 0) return Moves(moves.rbegin(), moves.rend());
    }
  }

 private:
  // A board is dropped if its hash is still in the table: a miss or a clash only costs a little quality.
  void keep_best() {
    for (const Node& child : children_) ++counts_[child.score];
    std::size_t worst = children_.empty() ? 0 : std::ranges::min(children_, {}, &Node::score).score;
    std::size_t room = std::min(width_, children_.size());
    for (; counts_[worst] < room; ++worst) room -= counts_[worst];
    layer_.clear();
    for (const Node& child : children_) {
      counts_[child.score] = 0;
      if (child.score > worst || (child.score == worst && room == 0)) continue;
      if (std::exchange(seen_[child.hash & (seen_.size() - 1)], child.hash) == child.hash) continue;
      room -= child.score == worst ? 1 : 0;
      layer_.push_back(child);
    }
  }

  Puzzle puzzle_;
  Score score_;
  std::size_t width_;
  std::array<std::array<int, 4>, max_beam_cells> neighbours_{};
  std::vector<Node> layer_;
  std::vector<Node> children_;
  std::vector<std::uint32_t> trail_;  // For each node expanded: its parent times 64, plus its blank.
  std::vector<std::uint32_t> seen_;
  std::vector<std::uint32_t> counts_ = std::vector<std::uint32_t>(1 << 16);  // By score.
};

}  // namespace

std::optional<Moves> Beam::solve(const Puzzle& puzzle, const Position& start, int to_beat) {
  Search search(puzzle, start, width);
  for (int depth = 1; depth < to_beat && search.size() > 0; ++depth) {
    if (keep_going && !keep_going(static_cast<double>(depth) / to_beat)) break;
    expanded += search.size();
    generated += search.deepen();
    if (auto moves = search.solution()) return moves;
  }
  return std::nullopt;
}

}  // namespace fewest::tiles
