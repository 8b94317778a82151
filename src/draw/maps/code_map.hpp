// A field's sources or directions, which are a small whole number for each cell, as colours.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <fewest/draw/maps.hpp>

#include "draw/canvas/drawing.hpp"

namespace fewest::draw {

// As Field::copy_sources() and copy_directions() give them.
template <class Code>
struct CellCodes {
  int cols;
  std::vector<Code> codes;

  [[nodiscard]] Code at(grid::Cell cell) const { return codes[static_cast<std::size_t>(cell.row) * cols + cell.col]; }
};

CellCodes<std::int32_t> sources_of(const grid::Field& field);
CellCodes<std::int8_t> directions_of(const grid::Field& field);

// Each end's cells have a colour, and the end has its number.
Drawing lay_out_sources(const MapView& view, const grid::Field& field, const std::string& title, Meter& meter);

// Each direction has a colour, with a key below. Cells that are large enough also have an arrow.
Drawing lay_out_directions(const MapView& view, const grid::Field& field, const std::string& title, Meter& meter);

}  // namespace fewest::draw
