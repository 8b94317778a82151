// Each tuned search has a call that begins it, and one that advances it until it ends or the meter stops.
#pragma once

#include <cstdint>

namespace fewest::grid {

enum class Outcome : std::uint8_t {
  finished,
  stopped,  // By the meter. If that was for time or nodes, the search can be advanced again.
  gave_up,  // Another method is better, and must begin afresh.
};

}  // namespace fewest::grid
