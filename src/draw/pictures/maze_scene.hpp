// A map laid out for drawing on: enlarged if it is small, and reduced if it is too large.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include <fewest/grid/read.hpp>

#include "draw/pictures/centre_line.hpp"
#include "draw/pictures/drawing.hpp"

namespace fewest::show {

using PaintCell = std::function<void(grid::Cell, Colour)>;

struct Maze {
  std::string name;
  const grid::Reading& reading;
  std::function<void(const PaintCell&)> original{};  // Gives each pixel of its picture once, if it has one.
};

// How a map's cells become pixels: `shrink` cells to a block, and `scale` pixels to that.
struct Zoom {
  static constexpr int largest_still = 8192;
  static constexpr int largest_moving = 1024;

  Zoom(int rows, int cols, int largest_side);

  int shrink, scale;
  int width, height;  // In blocks.

  [[nodiscard]] std::size_t block_of(grid::Cell cell) const {
    return static_cast<std::size_t>(cell.row / shrink) * width + cell.col / shrink;
  }

  // Each block has the mean colour of the cells that `paint` gives it.
  [[nodiscard]] Bitmap blocks(const std::function<void(const PaintCell&)>& paint) const;
};

class MazeScene {
 public:
  MazeScene(const Maze& maze, const Zoom& fit);

  const Zoom zoom;

  [[nodiscard]] const Bitmap& backdrop() const { return *backdrop_; }

  // A drawing of the backdrop, or of a tinted copy of it.
  [[nodiscard]] Drawing drawing(std::optional<Bitmap> tinted = {}) const;

  // Through the middle of the corridors in a picture of a maze, and else exactly as it is.
  [[nodiscard]] CentreLine line_of(const grid::Route& route) const;

  // Draws a share of a line, from its end backwards.
  void add_line(Drawing& drawing, const CentreLine& line, double share = 1, Colour colour = colour::vermilion) const;

  // The start is a disc and the goal a square.
  void add_ends(Drawing& drawing, grid::Cell start, grid::Cell goal, double corridor = 1) const;

 private:
  [[nodiscard]] Point pixel_of(Point cell) const;
  [[nodiscard]] double line_width(double corridor) const;

  const Maze& maze_;
  std::shared_ptr<const Bitmap> backdrop_;
};

// In a few colours by turns, with their ends marked if they are few.
Drawing draw_routes(const Maze& maze, std::span<const std::vector<grid::Cell>> routes);

}  // namespace fewest::show
