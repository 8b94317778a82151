// How a person counts on a map: in rows and columns or x and y, in cells, rooms or metres.
#pragma once

#include <string>

#include <fewest/grid/read.hpp>

#include "grid/waypoints.hpp"

namespace fewest::show {

struct Units {
  const grid::Reading& reading;
  bool xy = false;
  const grid::World* world = nullptr;  // If text is in metres.

  // A cost or a length on the map, in the file's steps.
  [[nodiscard]] auto scaled(auto amount) const { return reading.in_rooms ? amount / 2 : amount; }

  // Between the rooms of a drawing lie cells that the file does not count.
  [[nodiscard]] bool is_counted(grid::Cell cell) const { return reading.to_map(reading.to_file(cell)) == cell; }

  // Calls `visit(cell)` for each cell of the map on the route that the file counts.
  void for_each_step(const grid::Route& route, auto visit) const {
    grid::for_each_cell(route.waypoints, [&](grid::Cell cell) {
      if (is_counted(cell)) visit(cell);
    });
  }

  [[nodiscard]] std::string text_of(grid::Cell cell) const;  // "(row, col)"
  [[nodiscard]] std::string_view axes() const {
    if (world != nullptr) return "(x, y) in metres";
    return xy ? "(x, y)" : "(row, col)";
  }

  // A cost on the map, for a person.
  [[nodiscard]] std::string text_of(double cost) const;
};

// A cost without needless digits.
std::string cost_text(double cost);

}  // namespace fewest::show
