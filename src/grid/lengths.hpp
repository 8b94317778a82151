// Route lengths as whole numbers, so that sums are exact and equal routes tie.
//
// The two step lengths are the fraction nearest to the diagonal's cost whose denominator fits. No
// fraction with a smaller denominator lies between it and the cost, so two routes compare just as
// they would with the cost itself.
#pragma once

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <utility>

#include "grid/steps.hpp"

namespace fewest::grid {

using Length = std::int64_t;
inline constexpr Length unreached = (Length{1} << 62) - 1;  // Twice this does not overflow.

struct Fraction {
  Length numerator;
  Length denominator;
};

// The last convergent of the continued fraction of `value`, from 1 to 2, whose denominator is at most `most`.
inline Fraction best_fraction(double value, Length most) {
  assert(value >= 1 && value <= 2);
  constexpr int fraction_bits = 52;  // Of a double, so that `rest` starts as exactly the value.
  Fraction rest{static_cast<Length>(std::ldexp(value, fraction_bits)), Length{1} << fraction_bits};
  Fraction previous{0, 1};
  Fraction current{1, 0};
  while (rest.denominator != 0) {
    const Length term = rest.numerator / rest.denominator;
    if (current.denominator > 0 && term > (most - previous.denominator) / current.denominator) break;
    const Fraction next{term * current.numerator + previous.numerator,
                        term * current.denominator + previous.denominator};
    previous = std::exchange(current, next);
    rest = {rest.denominator, rest.numerator % rest.denominator};
  }
  return current;
}

// The lengths of a straight and a diagonal step.
struct Lengths {
  int step_bits;  // A straight step is at most 2 to this power, and over half that.
  Length straight = Length{1} << step_bits;
  Length diagonal = 2 * straight;

  static constexpr int usual_step_bits = 30;  // The longest route on the largest map then fits.

  explicit Lengths(const Rules& rules, int bits = usual_step_bits) : step_bits(bits) {
    if (rules.diagonals == Diagonals::none) return;
    const Length most = straight;
    const Fraction cost = best_fraction(rules.diagonal_cost, most);
    diagonal = cost.numerator * (most / cost.denominator);
    straight = cost.denominator * (most / cost.denominator);
    // At a cost of exactly 1 or 2, break the ties as every cost between does: jumping relies on it.
    diagonal = std::clamp(diagonal, straight + 1, 2 * straight - 1);
  }

  [[nodiscard]] Length of(OctileSteps count) const { return count.straight * straight + count.diagonal * diagonal; }
  [[nodiscard]] Length between(Cell a, Cell b) const { return of(OctileSteps(a, b)); }
};

}  // namespace fewest::grid
