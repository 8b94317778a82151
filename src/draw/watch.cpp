#include "draw/watch.hpp"

#include <algorithm>

#include "draw/grid_drawing.hpp"
#include "draw/solution_text.hpp"
#include "support/words.hpp"

namespace fewest::show {
namespace {

using grid::Cell;

constexpr int spare_lines = 3;
constexpr int most_board_frames = 100;

std::string text_of(auto write) {
  std::string text;
  Output out([&](std::string_view more) { text += more; });
  write(out);
  out.flush();
  return text;
}

// With colour and half blocks, a character is two pixels.
bool has_pixels(const Style& style) { return style.colour && style.unicode; }
bool fits_in_glyphs(const grid::Map& map, const Style& style) {
  return map.cols() < style.width && map.rows() <= style.height - spare_lines;
}

// In the 6x6x6 cube of a terminal with 256 colours.
int ansi_colour(Colour colour) {
  const auto level = [](int value) { return value < 48 ? 0 : std::max(1, (value - 35) / 40); };
  return 16 + 36 * level(colour.red) + 6 * level(colour.green) + level(colour.blue);
}

void draw_pixels(Output& out, const Bitmap& bitmap) {
  for (int y = 0; y < bitmap.height; y += 2, out.write("\x1B[0m\n")) {
    for (int x = 0; x < bitmap.width; ++x) {
      if (y + 1 < bitmap.height) out.print("\x1B[48;5;{}m", ansi_colour(bitmap.at(x, y + 1)));
      out.print("\x1B[38;5;{}m▀", ansi_colour(bitmap.at(x, y)));
    }
  }
}

struct Look {
  Glyph glyph;
  Colour colour;
};

}  // namespace

Zoom terminal_zoom(const grid::Map& map, const Style& style) {
  const int rows = std::max(1, style.height - spare_lines) * (has_pixels(style) ? 2 : 1);
  const int cols = std::max(1, style.width - 1);
  Zoom zoom(map.rows(), map.cols(), std::max({map.rows(), map.cols(), 1}));
  zoom.shrink = std::max((map.rows() + rows - 1) / rows, (map.cols() + cols - 1) / cols);
  zoom.width = (map.cols() + zoom.shrink - 1) / zoom.shrink;
  zoom.height = (map.rows() + zoom.shrink - 1) / zoom.shrink;
  return zoom;
}

void watch(const Maze& maze, const Spread& spread, const Journey& journey, const Style& style, const ShowFrame& show) {
  const Zoom& zoom = spread.zoom;
  const MazeScene scene(maze, zoom);
  const bool pixels = has_pixels(style) && !fits_in_glyphs(maze.reading.map, style);
  grid::Map floor(zoom.height, zoom.width);
  for (Cell block; block.row < zoom.height; ++block.row)
    for (block.col = 0; block.col < zoom.width; ++block.col)
      floor.set_open(block, zoom.shrink > 1 ? scene.backdrop().at(block.col, block.row).green > 110
                                            : maze.reading.map.is_open(block));
  std::vector<double> traced_at(scene.backdrop().pixels.size(), 2);  // The share of the route, from the goal.
  auto left = static_cast<double>(journey.route.length());
  const double length = std::max(left, 1.0);
  grid::for_each_cell(journey.route.waypoints, [&](Cell cell) { traced_at[zoom.block_of(cell)] = left-- / length; });

  const Film film(spread, journey.route);
  for (int frame = 0; frame < film.frames(); ++frame) {
    const Film::Shot shot = film.shot(frame);
    const auto look_of = [&](std::size_t block) -> Look {
      if (block == zoom.block_of(journey.start)) return {{"S", "1;32"}, colour::green};
      if (block == zoom.block_of(journey.goal)) return {{"G", "1;35"}, colour::blue};
      if (shot.traced > 0 && traced_at[block] <= shot.traced) return {{"*", "1;33"}, colour::vermilion};
      const Spread::Stage stage = spread.stage(block, shot.time, shot.time);
      const Colour ground = scene.backdrop().pixels[block];
      if (stage == Spread::Stage::frontier) return {{"o", "1;36"}, colour::orange};
      return stage == Spread::Stage::done ? Look{{".", "34"}, ground.towards(colour::sky, 0.7)} : Look{{}, ground};
    };
    const std::string text = text_of([&](Output& out) {
      Bitmap bitmap{zoom.width, zoom.height};
      for (std::size_t block = 0; block < bitmap.pixels.size(); ++block) bitmap.pixels[block] = look_of(block).colour;
      if (pixels) draw_pixels(out, bitmap);
      if (!pixels) draw_map(out, floor, style, [&](Cell at) { return look_of(at.row * zoom.width + at.col).glyph; });
      const std::string words =
          shot.traced > 0 ? "Following the predecessors back" : support::counted(shot.time, "cell") + " taken";
      out.print("{:.{}}\n", words, std::max(style.width - 1, 1));
    });
    if (!show(text, std::min(shot.hundredths, 100))) return;
  }
}

void watch(const Trace& trace, const Play& play, const Style& style, const ShowFrame& show) {
  const tiles::Shape shape = play.start.shape();
  const bool fits = shape.rows <= style.height - spare_lines &&
                    shape.cols * (std::ssize(std::to_string(shape.cells() - 1)) + 1) < style.width;
  const auto show_board = [&](const tiles::Board& board, const std::string& words, int frames) {
    const std::string text = text_of([&](Output& out) {
      if (fits) draw_boards(out, {&board, 1}, style);
      out.print("{:.{}}\n", words, std::max(style.width - 1, 1));
    });
    return show(text, std::clamp(600 / frames, 5, 40));
  };

  const auto takes = std::ranges::count(trace.events, EventKind::taken, &Trace::Event::what);
  const auto stride = 1 + takes / most_board_frames;
  std::int64_t taken = 0;
  std::int64_t reached = 0;
  for (const Trace::Event& event : trace.events) {
    reached += event.what == EventKind::reached ? 1 : 0;
    if (event.what != EventKind::taken || (takes - ++taken) % stride != 0) continue;
    const auto tiles = std::span(trace.boards).subspan(std::size_t{event.state} * shape.cells(), shape.cells());
    const std::string words =
        fmt::format("Depth {}: {} taken, {} reached", event.g, support::grouped(taken), support::grouped(reached));
    if (!show_board({shape, {tiles.begin(), tiles.end()}}, words, static_cast<int>(takes))) return;
  }

  Playhead playhead(play);
  const int frames = std::clamp(playhead.length(), 1, 2 * most_board_frames);
  for (std::int64_t frame = 0; frame <= frames; ++frame) {
    const auto move = static_cast<int>(playhead.length() * frame / frames);
    if (!show_board(playhead.after(move), fmt::format("Move {} of {}", move, playhead.length()), frames / 2 + 1))
      return;
  }
}

}  // namespace fewest::show
