#include "cli/watch/puzzle_film.hpp"

#include <algorithm>

#include <fewest/tiles/moves.hpp>

#include "cli/print/boards.hpp"
#include "support/words.hpp"

namespace fewest::cli {
namespace {

// Each part of the film lasts about six seconds, within the limits on a frame. A board too large to fit is left out.
bool show_board(Projector& projector, const tiles::Board& board, const std::string& caption, std::int64_t frames) {
  using namespace std::chrono_literals;
  const tiles::Shape shape = board.shape();
  const bool fits = shape.rows <= projector.style().height - Projector::spare_lines &&
                    shape.cols * (tile_width(shape) + 1) < projector.style().width;
  const auto print_picture = [&](Output& out) { print_side_by_side(out, {&board, fits ? 1U : 0U}); };
  return projector.show(print_picture, caption, std::clamp<std::chrono::milliseconds>(6000ms / frames, 50ms, 400ms));
}

// The boards are shown at even intervals, counted back from the last.
void play_search(const draw::Recording& recording, Projector& projector) {
  constexpr int most_frames = 100;
  std::int64_t total = 0;
  recording.replay([&](EventKind kind, const auto&) { total += kind == EventKind::taken ? 1 : 0; });
  const std::int64_t stride = 1 + total / most_frames;
  std::int64_t taken = 0;
  std::int64_t reached = 0;
  recording.replay([&](EventKind kind, const event::Visit<tiles::Board>& visit) {
    if (kind == EventKind::reached) ++reached;
    if (kind != EventKind::taken) return;
    if ((total - ++taken) % stride != 0) return;
    const std::string caption =
        fmt::format("Depth {}: {} taken, {} reached", visit.g, support::grouped(taken), support::grouped(reached));
    show_board(projector, visit.state, caption, total);
  });
}

// Makes the first move, and takes it off the steps. In the multi-tile metric it is a whole run of them.
void make_move(tiles::Board& board, std::string_view& steps, tiles::Metric metric) {
  const char direction = steps.front();
  do {
    board.slide(direction);
    steps.remove_prefix(1);
  } while (metric == tiles::Metric::multi_tile && steps.starts_with(direction));
}

void play_solution(const draw::Puzzle& puzzle, std::string_view steps, Projector& projector) {
  constexpr int most_frames = 200;
  const int length = tiles::length_in(puzzle.metric, steps);
  const int frames = std::clamp(length, 1, most_frames);
  tiles::Board board = puzzle.board;
  int moves_made = 0;
  for (std::int64_t frame = 0; frame <= frames; ++frame) {
    for (; moves_made < length * frame / frames; ++moves_made) make_move(board, steps, puzzle.metric);
    // The solution goes at half of the search's pace, so that it can be followed.
    if (!show_board(projector, board, fmt::format("Move {} of {}", moves_made, length), frames / 2 + 1)) return;
  }
}

}  // namespace

void play_puzzle(const draw::Puzzle& puzzle, std::string_view steps, const std::optional<draw::Recording>& recording,
                 Projector& projector) {
  if (recording && !Task::was_cancelled()) play_search(*recording, projector);
  play_solution(puzzle, steps, projector);
}

}  // namespace fewest::cli
