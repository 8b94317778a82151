// A table of numbers as CSV and as a NumPy array. A table has `rows` and `cols`, and its `at({row, col})` gives an
// optional double or 32-bit integer.
#pragma once

#include <array>
#include <bit>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>

#include "draw/sink.hpp"

namespace fewest::draw {

void write_csv(Sink& sink, const auto& table) {
  for (int row = 0; row < table.rows && !sink.stopped(); ++row) {
    for (int col = 0; col < table.cols; ++col) {
      if (const auto number = table.at({row, col})) sink.print("{}", *number);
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
  using Number = typename decltype(table.at({0, 0}))::value_type;
  constexpr bool is_whole = std::is_integral_v<Number>;
  constexpr Number missing = is_whole ? -1 : std::numeric_limits<Number>::infinity();
  const std::string header = fmt::format("{{'descr': '<{}{}', 'fortran_order': False, 'shape': ({}, {}), }}",
                                         is_whole ? 'i' : 'f', sizeof(Number), table.rows, table.cols);
  sink.write("\x93NUMPY\x01\x00"sv);
  sink.print("{}{}{:<{}}\n", header_bytes, '\0', header, header_bytes - 1);
  for (int row = 0; row < table.rows && !sink.stopped(); ++row) {
    for (int col = 0; col < table.cols; ++col) {
      const auto bytes = std::bit_cast<std::array<char, sizeof(Number)>>(table.at({row, col}).value_or(missing));
      sink.write({bytes.data(), bytes.size()});
    }
  }
}

}  // namespace fewest::draw
