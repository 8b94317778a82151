#include "tiles/review.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tiles/moves.hpp"
#include "tiles/parity.hpp"

namespace fewest::tiles {
namespace {

// Plays a move, and returns why it is illegal if it is.
std::string play(WrittenMove move, Metric metric, Board& board, std::string& steps) {
  const Shape shape = board.shape();
  if (move.direction == 0) {
    const auto cell = static_cast<int>(std::ranges::find(board.tiles(), move.tile) - board.tiles().begin());
    if (cell == shape.cells() || move.tile == 0) return fmt::format("there is no tile {}", move.tile);
    move.count = cell_distance(shape, board.blank(), cell);
    if (metric == Metric::single_tile && move.count > 1)
      return fmt::format("tile {} is not beside the blank", move.tile);
    if (cell / shape.cols != board.blank() / shape.cols && cell % shape.cols != board.blank() % shape.cols)
      return fmt::format("tile {} is not in line with the blank", move.tile);
    move.direction = move_letters[move_towards(shape, board.blank(), cell)];
  }
  constexpr std::array<std::string_view, 4> edges{"left", "right", "top", "bottom"};
  for (; move.count > 0; --move.count) {
    if (board.slide(move.direction) == 0)
      return fmt::format("the blank is at the {} edge", edges[move_letters.find(move.direction)]);
    steps += move.direction;
  }
  return {};
}

// Moves made plus moves still needed never falls, and rises at each wasted move. So a stretch over
// which it stays level has none, and the rises are found by halving.
class Waste {
 public:
  Waste(const Board& goal, const Settings& settings, Options options, std::string_view steps)
      : solver_(goal, {.metric = settings.metric, .cache = settings.cache}),
        options_(std::move(options)),
        steps_(steps),
        starts_(move_starts(settings.metric, steps)) {}

  void find(const Board& board, Review& review) {
    review.shortest = solve(board);
    if (review.shortest) {
      const Point first{0, board, review.shortest.cost};
      const std::optional<Point> last = point_at(review.length, first);
      if (last && bisect(first, *last)) review.wasted = std::move(wasted_);
    }
    review.shortest.stats = spent_;
  }

 private:
  struct Point {
    int made;
    Board board;
    int needed;
  };

  Solution solve(const Board& board) {
    Solution solution = solver_.solve(board, options_);
    const Stats& stats = solution.stats;
    spent_.expanded += stats.expanded;
    spent_.generated += stats.generated;
    spent_.seconds += stats.seconds;
    spent_.setup_seconds += stats.setup_seconds;
    options_.max_time -= stats.seconds + stats.setup_seconds;
    options_.max_nodes -= std::min(options_.max_nodes, stats.expanded);
    return solution;
  }

  std::optional<Point> point_at(int made, const Point& earlier) {
    Board board = earlier.board;
    for (std::size_t i = starts_[earlier.made]; i < starts_[made]; ++i) board.slide(steps_[i]);
    const Solution solution = solve(board);
    return solution ? std::optional(Point{made, board, solution.cost}) : std::nullopt;
  }

  bool bisect(const Point& first, const Point& last) {
    if (first.made + first.needed == last.made + last.needed) return true;
    if (last.made == first.made + 1) {
      wasted_.push_back(last.made);
      return true;
    }
    const std::optional<Point> middle = point_at((first.made + last.made) / 2, first);
    return middle && bisect(first, *middle) && bisect(*middle, last);
  }

  Solver solver_;
  Options options_;
  std::string_view steps_;
  std::vector<std::size_t> starts_;
  Stats spent_;
  std::vector<int> wasted_;
};

// A letter may name the blank's direction or the tile's, and people mistake one for the other.
bool solves_in_other_notation(Board board, const Board& goal, std::span<const WrittenMove> moves, Metric metric) {
  std::string steps;
  for (WrittenMove move : moves) {
    const std::size_t way = move_letters.find(move.direction);
    if (way == std::string_view::npos) return false;
    move.direction = move_letters[opposite(static_cast<Move>(way))];
    if (!play(move, metric, board, steps).empty()) return false;
  }
  return board == goal;
}

}  // namespace

Review review(const Board& board, const Board& goal, std::span<const WrittenMove> moves, const Settings& settings,
              const Options& options) {
  require_same_shape(board, goal);
  Review review;
  Board played = board;
  for (const WrittenMove& move : moves) {
    const std::string fault = play(move, settings.metric, played, review.steps);
    if (fault.empty()) continue;
    review.illegal_move = length_in(settings.metric, review.steps + move.direction);
    review.fault = fmt::format("move {}, {}, is illegal: {}", *review.illegal_move, move.text, fault);
    break;
  }
  review.length = length_in(settings.metric, review.steps);
  review.solved = !review.illegal_move && played == goal;
  if (!review.solved && solves_in_other_notation(board, goal, moves, settings.metric)) {
    const bool read_as_tiles = moves.front().notation == Notation::tile;
    review.diagnostics.push_back({ErrorCode::ambiguous,
                                  fmt::format("they solve it as the {} moves", read_as_tiles ? "blank's" : "tiles'"),
                                  {{"notation", read_as_tiles ? "blank" : "tile"}}});
  }
  if (!review.illegal_move) Waste(goal, settings, options, review.steps).find(board, review);
  return review;
}

}  // namespace fewest::tiles
