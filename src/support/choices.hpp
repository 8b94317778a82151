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

namespace fewest::support {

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
  const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
  for (std::size_t place = 0; place < names.size(); ++place)
    if (std::ranges::equal(word, names[place], {}, lower)) return place;
  throw Error(fmt::format("'{}' is not one of {}", word, fmt::join(names, ", ")));
}

}  // namespace fewest::support
