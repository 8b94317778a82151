// The queries of `fewest routes`: a Moving AI scenario, or two cells on each line.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "io/text.hpp"

namespace fewest::io {

struct Query {
  std::array<std::string, 4> ends;         // The start's two coordinates and the goal's, as they are written.
  std::optional<double> expected;          // Only in a scenario, whose coordinates are x and y.
  std::array<std::int64_t, 2> map_size{};  // A scenario's width and height.
};

// Nothing for a heading, a comment or an empty line. Throws Error, without a location.
std::optional<Query> query_in(const Line& line, bool is_first);

// Some scenarios give only two decimals.
bool matches(double cost, double expected);

}  // namespace fewest::io
