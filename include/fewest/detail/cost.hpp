// Arithmetic on a space's Cost that never wraps.
//
// A sum that is too large for the type has no value. It is more than any cost that the type can
// hold, so a search can drop that path and still prove another one cheapest.
#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <type_traits>

#include <fewest/search/error.hpp>
#include <fewest/search/space.hpp>

namespace fewest::detail {

template <class Number>
constexpr bool is_infinite(const Number& number) {
  if constexpr (std::floating_point<Number>) return number == std::numeric_limits<Number>::infinity();
  return false;
}

// A number as a Cost, less any fraction. Nothing if it is more than the type can hold.
template <class Cost, class Given>
constexpr std::optional<Cost> to_cost(const Given& given) {
  if constexpr (std::is_arithmetic_v<Cost> && std::is_arithmetic_v<Given>) {
    constexpr Cost most = std::numeric_limits<Cost>::max();
    if constexpr (std::integral<Cost> && std::integral<Given>) {
      using Wide = std::make_unsigned_t<decltype(most + given)>;
      if (given > Given{} && static_cast<Wide>(given) > static_cast<Wide>(most)) return std::nullopt;
    } else if constexpr (std::integral<Cost>) {
      constexpr Cost top_bit = most / 2 + 1;  // A power of two, which a floating type holds exactly.
      if (given >= static_cast<Given>(top_bit) * 2) return std::nullopt;
    } else if constexpr (std::floating_point<Given>) {
      using Wide = std::common_type_t<Cost, Given>;
      if (!is_infinite(given) && static_cast<Wide>(given) > static_cast<Wide>(most)) return std::nullopt;
    }
  }
  return static_cast<Cost>(given);
}

// Nothing if the type cannot hold the sum.
template <class Cost>
constexpr std::optional<Cost> add_costs(const Cost& a, const Cost& b) {
  using Limits = std::numeric_limits<Cost>;
  if constexpr (std::integral<Cost>) {
    if (b > Cost{} ? a > Limits::max() - b : a < Limits::min() - b) return std::nullopt;
  } else if constexpr (std::floating_point<Cost>) {
    if (is_infinite(a + b) && !is_infinite(a) && !is_infinite(b)) return std::nullopt;
  }
  return static_cast<Cost>(a + b);
}

[[noreturn]] inline void throw_cost_overflow() {
  throw Error(ErrorCode::too_large, "a path costs more than the space's Cost type can hold");
}

[[noreturn]] inline void throw_negative_cost() { throw Error("a move's cost must be zero or more"); }

// The second argument of `emit`. A cost that would lose its fraction does not compile.
template <class Space>
struct MoveCost {
  using Cost = cost_t<Space>;

  MoveCost() = default;

  template <class Given>
  MoveCost(const Given& given) : cost(to_cost<Cost>(given)) {  // NOLINT(google-explicit-constructor)
    static_assert(weighted_space<Space>, "a space that calls emit(next, cost) must name its Cost type");
    static_assert(!std::floating_point<Given> || !std::integral<Cost>, "a fractional cost needs a fractional Cost");
    if constexpr (std::signed_integral<Given> && std::unsigned_integral<Cost>) {
      if (given < 0) throw_negative_cost();  // The conversion has hidden its sign.
    }
  }

  // The cost of a path of cost `g` with this move added. Throws Error if the move's is negative.
  [[nodiscard]] std::optional<Cost> added_to(const Cost& g) const {
    if (!cost) return std::nullopt;
    if (!(*cost >= Cost{})) throw_negative_cost();
    return add_costs(g, *cost);
  }

  std::optional<Cost> cost = Cost{1};  // Nothing if the type cannot hold it.
};

// A heuristic's estimate h of the rest of a path, and f = g + h.
template <class Cost>
struct Estimate {
  Cost h{};
  Cost f{};
};

// Nothing for a dead end, which a heuristic marks with infinity or with the greatest value of its
// return type. That value is taken at its word where it could be a true estimate: if Cost is a wider
// type, or at the start of a path in a type so narrow that a path may cost just that much.
// A sum that is too large becomes the greatest Cost, which is still a lower bound.
template <class Cost, class Given>
constexpr std::optional<Estimate<Cost>> estimate_from(const Cost& g, const Given& given) {
  if constexpr (std::is_arithmetic_v<Cost> && std::is_arithmetic_v<Given>) {
    constexpr Cost most = std::numeric_limits<Cost>::max();
    if (!(given > Given{})) return Estimate<Cost>{Cost{}, g};
    if (is_infinite(given)) return std::nullopt;
    const std::optional<Cost> h = to_cost<Cost>(given);
    const std::optional<Cost> f = h ? add_costs(g, *h) : std::nullopt;
    const bool is_marker = given == std::numeric_limits<Given>::max() && h.value_or(most) == most;
    const bool is_narrow = sizeof(Cost) < sizeof(std::int32_t);
    if (is_marker && !(is_narrow && f)) return std::nullopt;
    return Estimate<Cost>{h.value_or(most), f.value_or(most)};
  } else {
    const auto h = static_cast<Cost>(given);
    return Estimate<Cost>{h, static_cast<Cost>(g + h)};
  }
}

}  // namespace fewest::detail
