#include "text/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <string>
#include <version>

#include "text/utf8.hpp"
#include "text/words.hpp"

namespace fewest::text {
namespace {

std::string_view without_plus_sign(std::string_view text) {
  return text.size() > 1 && text.front() == '+' ? text.substr(1) : text;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

// Takes an exponent such as "e-7", if there is a whole one.
std::int64_t take_exponent(std::string_view& text) {
  if (!text.starts_with('e') && !text.starts_with('E')) return 0;
  std::string_view rest = text.substr(1);
  const bool is_negative = rest.starts_with('-');
  if (is_negative || rest.starts_with('+')) rest.remove_prefix(1);
  const std::string_view digits = take_digits(rest);
  if (digits.empty()) return 0;
  text = rest;
  constexpr std::int64_t far_out_of_range = std::int64_t{1} << 40;  // No text has enough digits to make up for it.
  const std::int64_t exponent = std::min(to_integer(digits).value_or(far_out_of_range), far_out_of_range);
  return is_negative ? -exponent : exponent;
}

// "inf", "infinity", "nan" or "nan(...)", in either case.
LeadingNumber leading_name_of_number(std::string_view text) {
  constexpr std::string_view infinity = "infinity";
  constexpr std::size_t short_name = 3;
  const std::string start = lower_case(text.substr(0, infinity.size()));
  if (start.starts_with("inf"))
    return {start == infinity ? infinity.size() : short_name, std::numeric_limits<double>::infinity()};
  if (!start.starts_with("nan")) return {};
  LeadingNumber number{short_name, std::numeric_limits<double>::quiet_NaN()};
  if (!start.starts_with("nan(")) return number;
  std::size_t end = short_name + 1;
  while (end < text.size() && (is_letter(text[end]) || is_digit(text[end]) || text[end] == '_')) ++end;
  if (text.substr(end).starts_with(')')) number.length = end + 1;
  return number;
}

// strtod expects the locale's decimal point, so it is given none: 1.25 is passed as 125e-2.
LeadingNumber leading_unsigned_number(std::string_view text) {
  std::string_view rest = text;
  std::string digits(take_digits(rest));
  std::string_view decimals;
  if (rest.starts_with('.')) {
    rest.remove_prefix(1);
    decimals = take_digits(rest);
  }
  digits += decimals;
  if (digits.empty()) return leading_name_of_number(text);
  const std::int64_t exponent = take_exponent(rest) - std::ssize(decimals);
  const double value = std::strtod((digits + 'e' + std::to_string(exponent)).c_str(), nullptr);
  const bool is_out_of_range = std::isinf(value) || (value == 0 && !consists_of(digits, "0"));
  return {text.size() - rest.size(), is_out_of_range ? std::nullopt : std::optional(value)};
}

std::optional<double> to_number_with_point(std::string_view text) {
  text = without_plus_sign(text);
  const LeadingNumber number = leading_number(text);
  return number.length == text.size() ? number.value : std::nullopt;
}

}  // namespace

std::optional<std::int64_t> to_integer(std::string_view text) {
  text = without_plus_sign(text);
  const char* const end = text.data() + text.size();
  std::int64_t number = 0;
  const auto [read_to, fault] = std::from_chars(text.data(), end, number);
  return fault == std::errc{} && read_to == end ? std::optional(number) : std::nullopt;
}

std::optional<double> to_number(std::string_view text) {
  if (!contains(text, ',')) return to_number_with_point(text);
  std::string pointed(text);
  std::ranges::replace(pointed, ',', '.');
  return to_number_with_point(pointed);
}

LeadingNumber leading_number(std::string_view text) {
#if defined(__cpp_lib_to_chars)
  double value = 0;
  const auto [read_to, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  return {static_cast<std::size_t>(read_to - text.data()), fault == std::errc{} ? std::optional(value) : std::nullopt};
#else
  return leading_number_by_strtod(text);
#endif
}

LeadingNumber leading_number_by_strtod(std::string_view text) {
  if (!text.starts_with('-')) return leading_unsigned_number(text);
  LeadingNumber number = leading_unsigned_number(text.substr(1));
  if (number.length > 0) ++number.length;
  if (number.value) number.value = -*number.value;
  return number;
}

bool has_thousands_marks(std::string_view number, char mark) {
  constexpr std::size_t group = 4;  // A mark and three digits.
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  if (mark == ',') number = number.substr(0, number.find('.'));
  if (number.size() <= group || number.size() % group == 0 || number[0] == '0') return false;
  for (std::size_t at = 0; at < number.size(); ++at)
    if ((number.size() - at) % group == 0 ? number[at] != mark : !is_digit(number[at])) return false;
  return true;
}

}  // namespace fewest::text
