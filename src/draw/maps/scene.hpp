// A map laid out for drawing on: its backdrop, and the lines and marks that go over it.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include <fewest/draw/maps.hpp>

#include "draw/canvas/drawing.hpp"
#include "draw/maps/centre_line.hpp"
#include "draw/maps/zoom.hpp"

namespace fewest::draw {

// The cells to mark as the start and the goal, where they are known.
struct MarkedEnds {
  std::optional<grid::Cell> start, goal;
};

// Nothing if the view is of a plain Map.
inline const grid::Reading* reading_of(const MapView& view) {
  return view.coordinates() ? &view.coordinates()->reading() : nullptr;
}

// These throw Error.
void require_cells(const grid::Map& map);
void require_on_map(const grid::Map& map, grid::Cell cell);

class Scene {
 public:
  // The backdrop is the picture that the map was read from, or else the map's walls and weights.
  Scene(const MapView& view, int largest_side, Meter& meter, std::span<const grid::Cell> shaded = {});

  const Zoom zoom;

  [[nodiscard]] const Bitmap& backdrop() const { return *backdrop_; }

  // A drawing of the backdrop, or of a tinted copy of it.
  [[nodiscard]] Drawing drawing(const std::string& title, std::optional<Bitmap> tinted = {}) const;

  // The line goes through the middle of the corridors in a picture of a maze. Elsewhere it is the route itself.
  [[nodiscard]] RouteLine line_of(const grid::Route& route, Meter& meter) const;

  // Draws a share of a line, from its end backwards.
  void add_line(Drawing& drawing, const RouteLine& line, double share = 1, Colour colour = colour::vermilion) const;

  // The start is a disc and the goal a square. `corridor` is as in RouteLine.
  void add_ends(Drawing& drawing, const MarkedEnds& ends, double corridor = 1) const;
  void add_end_marks(Drawing& drawing, std::optional<grid::Position> start, std::optional<grid::Position> goal,
                     double corridor = 1) const;

 private:
  [[nodiscard]] Point pixel_of(Point cell) const;
  [[nodiscard]] double longer_side() const;
  [[nodiscard]] double line_width(double corridor) const;

  MapView view_;
  std::shared_ptr<const Bitmap> backdrop_;
};

}  // namespace fewest::draw
