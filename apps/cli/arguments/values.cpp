#include "cli/arguments/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>

#include "support/words.hpp"

namespace fewest::cli {
namespace {

std::string_view without_spaces(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

// Nothing unless all of the text is the number.
std::optional<double> number_in(std::string_view text) {
  text = without_spaces(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (fault != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// 0 for bytes, 1 for "k", "kb" or "kib", and so on.
std::optional<int> power_of_unit(std::string_view unit) {
  if (unit.empty() || unit == "b") return 0;
  const std::size_t prefix = std::string_view("kmgt").find(unit[0]);
  const std::string_view rest = unit.substr(1);
  if (prefix == std::string_view::npos || !(rest.empty() || rest == "b" || rest == "ib")) return std::nullopt;
  return static_cast<int>(prefix) + 1;
}

}  // namespace

double parse_number(std::string_view text, double least, double most) {
  constexpr double too_large_to_mention = 1e18;
  const std::optional<double> number = number_in(text);
  if (number && *number >= least && *number <= most) return *number;
  const std::string range =
      most > too_large_to_mention ? fmt::format("of {} or more", least) : fmt::format("from {} to {}", least, most);
  throw Error(fmt::format("'{}' is not a number {}", text, range));
}

std::size_t parse_bytes(std::string_view text) {
  constexpr std::size_t most = std::numeric_limits<std::size_t>::max() / 2 + 1;  // A double holds this exactly.
  const std::string lower = support::lower_case(text);
  const std::size_t digits = std::min(lower.find_first_not_of("0123456789."), lower.size());
  const std::optional<double> number = number_in(std::string_view(lower).substr(0, digits));
  const std::optional<int> power = power_of_unit(without_spaces(std::string_view(lower).substr(digits)));
  if (!number || !power) throw Error(fmt::format("'{}' is not a size such as 512M or 4G", text));
  return static_cast<std::size_t>(std::min(*number * std::pow(1024.0, *power), static_cast<double>(most)));
}

grid::Inflation parse_inflation(std::string_view text) {
  const std::size_t comma = text.find(',');
  const double radius = number_in(text.substr(0, comma)).value_or(-1);
  const double weight = comma != std::string_view::npos ? number_in(text.substr(comma + 1)).value_or(0) : 0;
  if (radius >= 0 && weight >= 1) return {radius, weight};
  throw Error(fmt::format("'{}' is not a radius of 0 or more and a weight of 1 or more, such as 3.5,6", text));
}

Error in_flag(std::string_view flag, const Error& error) {
  Diagnostic fault = error.diagnostic();
  fault.cause =
      fault.file.empty() ? fmt::format("{}: {}", flag, fault.cause) : fmt::format("{} (in {})", fault.cause, flag);
  return Error(std::move(fault));
}

}  // namespace fewest::cli
