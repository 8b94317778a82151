#pragma once

#include <cstdint>
#include <numbers>

namespace fewest::grid {

/// What a diagonal step needs of the two cells beside it.
enum class Diagonals : std::uint8_t {
  none,     ///< There are no diagonal steps.
  strict,   ///< Both are open.
  cut,      ///< At least one is open.
  squeeze,  ///< Nothing.
};

/// When a router builds an index for itself, which makes its queries faster.
enum class Prepare : std::uint8_t {
  /// Once the queries would have repaid it, judged by counted work. It is built a little in each
  /// query, and not at all in one that has a `max_time`. Such a query repairs only an index given to Router::use().
  automatic,
  never,
  always,  ///< In the first query. If edits outdate that index, the next is built as for `automatic`.
};

/// The weight that a step's length is multiplied by.
enum class StepCost : std::uint8_t {
  enter,  ///< That of the cell entered.
  mean,   ///< The mean of the step's two cells, as in GIS tools.
};

/// How a unit moves.
struct Rules {
  Diagonals diagonals = Diagonals::none;
  double diagonal_cost = std::numbers::sqrt2;  ///< From 1 to 2.
  /// The unit avoids cells whose centre is this near to a blocked cell's centre, or nearer.
  double radius = 0;
  Prepare prepare = Prepare::automatic;
  StepCost step_cost = StepCost::enter;
};

}  // namespace fewest::grid
