// The words for each option that is a choice, in the order of its enumerators. Every front end takes these.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string_view>

#include <fewest/search/error.hpp>
#include <fewest/search/method.hpp>

#include "support/words.hpp"

namespace fewest::support {

using detail::algorithm_names;
using detail::visited_names;
inline constexpr std::array<std::string_view, 4> diagonals_names{"none", "strict", "cut", "squeeze"};
inline constexpr std::array<std::string_view, 2> step_cost_names{"enter", "mean"};
inline constexpr std::array<std::string_view, 3> prepare_names{"auto", "never", "always"};
inline constexpr std::array<std::string_view, 4> map_kind_names{"perfect", "braided", "rooms", "random"};
inline constexpr std::array<std::string_view, 3> field_value_names{"distances", "sources", "directions"};
inline constexpr std::array<std::string_view, 2> unknown_names{"blocked", "open"};  // ReadOptions::unknown_is_open.
inline constexpr std::array<std::string_view, 2> metric_names{"stm", "mtm"};
inline constexpr std::array<std::string_view, 3> notation_names{"blank", "tile", "numbers"};

// The word's place among the names, whatever its case. Throws Error if it is none of them.
inline std::size_t choose(std::string_view word, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, lower_case(word));
  if (found == names.end()) throw Error(fmt::format("'{}' is not one of {}", word, fmt::join(names, ", ")));
  return static_cast<std::size_t>(found - names.begin());
}

// The same as an enumerator, with the option's name in any error.
template <class Enum>
Enum choice(std::span<const std::string_view> names, std::string_view option, std::string_view word) {
  try {
    return static_cast<Enum>(choose(word, names));
  } catch (const Error& fault) {
    throw Error(fmt::format("{}: {}", option, fault.what()));
  }
}

// The visited set of one of a comparison's trials. The tuned searches and IDA* have none to choose.
constexpr std::string_view visited_set_of(Method trial) {
  return trial.visited == VisitedSet::automatic ? "none" : to_string(trial.visited);
}

// Throws Error if a method was chosen for any-angle routes.
inline void require_no_method_at_any_angle(Method method) {
  if (method == Method{}) return;
  throw Error(ErrorCode::unsupported, "an any-angle route has a search of its own",
              {{.option = method.algorithm != Algorithm::automatic ? "algorithm" : "visited", .leave_out = true},
               {.option = "any_angle", .leave_out = true}});
}

}  // namespace fewest::support
