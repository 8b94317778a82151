// A table of numbers as CSV and as a NumPy array. A table has `rows` and `cols`, and its `at({row, col})` gives a
// number or nothing.
#pragma once

#include <array>
#include <bit>
#include <limits>
#include <optional>
#include <string>

#include "draw/sink.hpp"

namespace fewest::draw {

void write_csv(Sink& sink, const auto& table) {
  for (int row = 0; row < table.rows && !sink.stopped(); ++row) {
    for (int col = 0; col < table.cols; ++col) {
      if (const std::optional<double> distance = table.at({row, col})) sink.print("{}", *distance);
      sink.write(col + 1 < table.cols ? "," : "\n");
    }
  }
}

// Version 1.0 of the format: ten bytes that end with the header's length, and a header that is padded so that the
// numbers start at byte 128.
void write_npy(Sink& sink, const auto& table) {
  static_assert(std::endian::native == std::endian::little);
  using namespace std::string_view_literals;
  constexpr char header_bytes = 118;
  const std::string header =
      fmt::format("{{'descr': '<f8', 'fortran_order': False, 'shape': ({}, {}), }}", table.rows, table.cols);
  sink.write("\x93NUMPY\x01\x00"sv);
  sink.print("{}{}{:<{}}\n", header_bytes, '\0', header, header_bytes - 1);
  for (int row = 0; row < table.rows && !sink.stopped(); ++row) {
    for (int col = 0; col < table.cols; ++col) {
      const double distance = table.at({row, col}).value_or(std::numeric_limits<double>::infinity());
      const auto bytes = std::bit_cast<std::array<char, sizeof distance>>(distance);
      sink.write({bytes.data(), bytes.size()});
    }
  }
}

}  // namespace fewest::draw
