#include "draw/pictures/boards.hpp"

#include <algorithm>
#include <cmath>

#include "support/words.hpp"
#include "tiles/moves.hpp"

namespace fewest::show {
namespace {

constexpr int most_boards = 144;
constexpr int most_frames = 320;
constexpr int most_tiles_drawn = 11'000;
constexpr int caption = 26;

// Draws boards in cells of one size. Tiles are shaded by their home row, and blue once they are home.
class BoardPainter {
 public:
  BoardPainter(const tiles::Board& goal, int side, int largest_cell)
      : shape_(goal.shape()),
        cell_(std::clamp(side / std::max(shape_.rows, shape_.cols), 1, largest_cell)),
        homes_(goal.tiles().size()) {
    for (int cell = 0; cell < shape_.cells(); ++cell) homes_[goal.tiles()[cell]] = cell;
  }

  [[nodiscard]] int width() const { return std::max(shape_.cols * cell_, 80); }
  [[nodiscard]] int height() const { return shape_.rows * cell_; }

  // The tiles that `steps` has just slid are marked, and drawn a share of the way back.
  void add(Drawing& drawing, Point corner, const tiles::Board& board, std::string_view steps, double back = 0) const {
    corner.x += (width() - shape_.cols * cell_) / 2.0;
    const double gap = cell_ >= 10 ? std::max(1, cell_ / 22) : 0;
    drawing.add(
        Box{corner.x - gap, corner.y - gap, shape_.cols * cell_ + 2 * gap, height() + 2 * gap, colour::ink, 4 * gap});
    std::vector<int> came_from(board.tiles().size(), -1);
    for (int cell = board.blank(); const char step : steps) {
      const auto move = static_cast<tiles::Move>(tiles::move_letters.find(step));
      const int before = std::exchange(cell, tiles::neighbour(shape_, cell, tiles::opposite(move)));
      came_from[cell] = before;
    }
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      const int tile = board.tiles()[cell];
      if (tile == 0) continue;
      const Point now = place_of(cell);
      const Point then = came_from[cell] < 0 ? now : place_of(came_from[cell]);
      const Point at{corner.x + std::lerp(now.x, then.x, back), corner.y + std::lerp(now.y, then.y, back)};
      drawing.add(Box{at.x + gap, at.y + gap, cell_ - 2 * gap, cell_ - 2 * gap,
                      came_from[cell] >= 0 ? colour::orange : colour_of(tile, cell), 2.5 * gap});
      const double size = cell_ * std::min(0.56, 1.4 / static_cast<double>(std::to_string(shape_.cells() - 1).size()));
      if (size >= 8)
        drawing.add(Text{{at.x + cell_ / 2.0, at.y + cell_ / 2.0}, std::to_string(tile), size, Align::centre});
    }
  }

 private:
  [[nodiscard]] Point place_of(int cell) const {
    const int row = cell / shape_.cols;
    return {static_cast<double>(cell % shape_.cols * cell_), static_cast<double>(row * cell_)};
  }

  [[nodiscard]] Colour colour_of(int tile, int cell) const {
    if (homes_[tile] == cell) return colour::paper.towards(colour::sky, 0.6);
    const int home_row = homes_[tile] / shape_.cols;
    return colour::paper.towards(colour::faint, shape_.cells() > 100 ? 0.7 * home_row / shape_.rows : 0);
  }

  tiles::Shape shape_;
  int cell_;
  std::vector<int> homes_;
};

std::string caption_of(int move) { return move == 0 ? "start" : support::grouped(move); }

// The `i`th of `count` even intervals.
int move_at(int i, int count, int length) {
  return count == 0 ? 0 : static_cast<int>(std::int64_t{length} * i / count);
}

}  // namespace

Playhead::Playhead(const Play& play)
    : play_(play), starts_(tiles::move_starts(play.metric, play.moves)), board_(play.start) {}

const tiles::Board& Playhead::after(int moves) {
  if (starts_[moves] < steps_) {
    board_ = play_.start;
    steps_ = 0;
  }
  while (steps_ < starts_[moves]) board_.slide(play_.moves[steps_++]);
  return board_;
}

std::string_view Playhead::steps_of(int move) const {
  return move == 0 ? "" : std::string_view(play_.moves).substr(starts_[move - 1], starts_[move] - starts_[move - 1]);
}

Drawing draw_play(const Play& play) {
  constexpr int margin = 18;
  const tiles::Shape shape = play.start.shape();
  Playhead playhead(play);
  const int intervals =
      std::min({playhead.length(), most_boards - 1, std::max(most_tiles_drawn / shape.cells() - 1, 2)});
  const BoardPainter painter(play.goal, std::clamp(28 * std::max(shape.rows, shape.cols), 108, 400), 36);
  const int across = std::clamp(1300 / (painter.width() + margin), 1, intervals + 1);
  const int pitch = painter.height() + caption + margin;
  Drawing drawing{margin + across * (painter.width() + margin), margin + (intervals / across + 1) * pitch, play.name};
  for (int i = 0; i <= intervals; ++i) {
    const int move = move_at(i, intervals, playhead.length());
    const int row = i / across;
    const Point corner{margin + i % across * (painter.width() + margin + 0.0), margin + row * (pitch + 0.0)};
    painter.add(drawing, corner, playhead.after(move), playhead.steps_of(move));
    drawing.add(Text{{corner.x + painter.width() / 2.0, corner.y + painter.height() + 16},
                     caption_of(move),
                     15,
                     Align::centre,
                     colour::faint});
  }
  return drawing;
}

Animation animate(const Play& play) {
  constexpr int margin = 12;
  const auto playhead = std::make_shared<Playhead>(play);
  const int length = playhead->length();
  const int intervals = std::min(length, play.start.shape().cells() > 100 ? most_frames / 3 : most_frames);
  const int tweens = intervals < length ? 1 : std::clamp(most_frames / std::max(length, 1), 1, 5);
  const auto frame = [=, &play, painter = BoardPainter(play.goal, 500, 96)](int number) {
    const int interval = (number + tweens - 1) / tweens;
    const int move = move_at(interval, intervals, length);
    const double back = static_cast<double>(interval * tweens - number) / tweens;
    Drawing drawing{std::max(painter.width(), 200) + 2 * margin, painter.height() + caption + 2 * margin, play.name};
    painter.add(drawing, {(drawing.width - painter.width()) / 2.0, margin}, playhead->after(move),
                playhead->steps_of(move), back * back);
    drawing.add(Text{{drawing.width / 2.0, drawing.height - 17.0},
                     fmt::format("move {} of {}", support::grouped(move), support::grouped(length)),
                     16,
                     Align::centre});
    const bool rests = number == 0 || number == intervals * tweens;
    return Animation::Frame{std::move(drawing), rests ? 150 : back > 0 ? 3 : 4 + 3 * tweens};
  };
  return {intervals * tweens + 1, frame};
}

}  // namespace fewest::show
