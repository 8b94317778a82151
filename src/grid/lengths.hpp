// Route lengths as whole numbers, so that sums are exact and equal routes tie.
//
// The two step lengths are the fraction nearest to the diagonal's cost whose denominator fits. No
// fraction with a smaller denominator lies between it and the cost, so two routes compare just as
// they would with the cost itself.
#pragma once

#include <cmath>
#include <cstdint>
#include <utility>

#include "grid/steps.hpp"

namespace fewest::grid {

using Length = std::int64_t;
inline constexpr int step_bits = 30;                        // A straight step is at most 2^30, and over half that.
inline constexpr Length unreached = (Length{1} << 62) - 1;  // Twice this does not overflow.

struct Lengths {
  Length straight = Length{1} << step_bits;
  Length diagonal = 2 * straight;

  explicit Lengths(const Rules& rules) {
    if (rules.diagonals == Diagonals::none) return;
    const Length most = straight;
    auto over = static_cast<Length>(std::ldexp(rules.diagonal_cost, 52));  // Euclid's algorithm on the exact value.
    Length under = Length{1} << 52;
    diagonal = 1;
    straight = 0;
    for (Length last_diagonal = 0, last_straight = 1; under != 0; over = std::exchange(under, over % under)) {
      const Length term = over / under;
      if (straight > 0 && term > (most - last_straight) / straight) break;
      last_diagonal = std::exchange(diagonal, term * diagonal + last_diagonal);
      last_straight = std::exchange(straight, term * straight + last_straight);
    }
    diagonal *= most / straight;
    straight *= most / straight;
    // At a cost of exactly 1 or 2, break the ties as every cost between does: jumping relies on it.
    diagonal = std::clamp(diagonal, straight + 1, 2 * straight - 1);
  }

  [[nodiscard]] Length of(Span span) const { return span.straight * straight + span.diagonal * diagonal; }
  [[nodiscard]] Length between(Cell a, Cell b) const { return of(Span(a, b)); }
};

}  // namespace fewest::grid
