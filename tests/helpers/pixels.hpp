// A picture that fewest has drawn, read back. Of a GIF it is the first frame.
#pragma once

#include <filesystem>
#include <map>
#include <string_view>
#include <vector>

#include <fewest/grid/read.hpp>

#include "io/image/original.hpp"

namespace fewest::test {

inline constexpr int route_colour = 0xD55E00;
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

  int rows, cols;
  std::map<int, std::vector<grid::Cell>> cells;  // By colour.
};

}  // namespace fewest::test
