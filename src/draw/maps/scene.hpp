// A map laid out for drawing on: its backdrop, the lines and marks that go over it, and their legend.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <fewest/draw/maps.hpp>

#include "draw/canvas/drawing.hpp"
#include "draw/maps/backdrop.hpp"
#include "draw/maps/centre_line.hpp"
#include "draw/maps/ends.hpp"
#include "draw/maps/legend.hpp"
#include "draw/maps/zoom.hpp"

namespace fewest::draw {

// These throw Error.
void require_cells(const grid::Map& map);

inline const Key start_key{MarkShape::disc, colour::green, "start"};
inline const Key goal_key{MarkShape::square, colour::blue, "goal"};
inline const Key nearest_key{MarkShape::ring, colour::blue, "nearest to the goal"};
inline const Key route_key{MarkShape::line, colour::vermilion, "route"};

// For those of the marks that there are, and the route if there is one.
std::vector<Key> keys_for(const MarkedEnds& ends, bool has_route);

class Scene {
 public:
  // The backdrop is the map's own, with some cells shaded.
  Scene(const MapView& view, int largest_side, Meter& meter, std::span<const grid::Cell> shaded_cells = {});

  // Here each cell has the colour that `colour_of` gives it.
  Scene(const MapView& view, Meter& meter, const std::function<Colour(grid::Cell)>& colour_of);

  const Zoom zoom;

  [[nodiscard]] const Bitmap& backdrop() const { return *backdrop_; }
  [[nodiscard]] bool shows_weights() const { return weights_.has_value(); }

  // A drawing of the backdrop, or of a tinted copy of it. A small map gets a grid and a frame.
  [[nodiscard]] Drawing drawing(const std::string& title, std::optional<Bitmap> tinted = {}) const;

  // Draws a share of a line, from its end backwards.
  void add_line(Drawing& drawing, const RouteLine& line, double share = 1, Colour colour = colour::vermilion) const;

  // `corridor` is as in RouteLine.
  void add_mark(Drawing& drawing, const Key& key, grid::Position at, double corridor = 1) const;
  void add_ends(Drawing& drawing, const MarkedEnds& ends, double corridor = 1) const;

  // The keys, with one for any shading, and a scale for any weights. A drawing over a picture has no legend, so that it
  // keeps that picture's shape.
  void add_legend(Drawing& drawing, std::vector<Key> keys) const;

  [[nodiscard]] Point pixel_of(Point cell) const;

 private:
  void add_grid(Drawing& drawing) const;
  [[nodiscard]] int left() const;
  [[nodiscard]] double longer_side() const;
  [[nodiscard]] double line_width(double corridor) const;

  bool is_over_a_picture_ = false;
  bool is_shaded_ = false;
  std::optional<WeightRange> weights_;  // If the backdrop shows any.
  std::shared_ptr<const Bitmap> backdrop_;
};

}  // namespace fewest::draw
