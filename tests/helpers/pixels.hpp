// A picture that fewest has drawn, read back. Of a GIF it is the first frame.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string_view>
#include <vector>

#include <fewest/grid/read.hpp>

#include "io/image/original.hpp"

namespace fewest::test {

inline constexpr int route_colour = 0xD55E00;
inline constexpr int start_colour = 0x009E73;
inline constexpr int goal_colour = 0x0072B2;
inline constexpr int moved_colour = 0xE69F00;

struct Pixels {
  explicit Pixels(const std::filesystem::path& file) : Pixels(grid::read(file, {.wall = "dark", .format = "pixels"})) {}

  explicit Pixels(const grid::Reading& reading) : rows(reading.map.rows()), cols(reading.map.cols()) {
    const Status status = io::for_each_original_pixel(reading, [&](grid::Cell cell, io::Colour colour) {
      cells[colour.red << 16 | colour.green << 8 | colour.blue].push_back(cell);
    });
    if (status != Status::complete) cells.clear();
  }

  static Pixels in(std::string_view bytes) { return Pixels(grid::parse(bytes, {.wall = "dark", .format = "pixels"})); }

  // The cells of a square map that have some of a colour. The legend below it is passed over.
  [[nodiscard]] std::set<grid::Cell> cells_with(int colour, int side) const {
    std::set<grid::Cell> found;
    for (const grid::Cell pixel : cells.at(colour))
      if (pixel.row < cols) found.insert({pixel.row * side / cols, pixel.col * side / cols});
    return found;
  }

  int rows, cols;
  std::map<int, std::vector<grid::Cell>> cells;  // By colour.
};

}  // namespace fewest::test
