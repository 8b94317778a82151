// Numbers from text, the same in every locale and with every standard library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace fewest::text {

// These give nothing unless all of the text is the number, which may have a plus sign.
std::optional<std::int64_t> to_integer(std::string_view text);
std::optional<double> to_number(std::string_view text);  // With a decimal point or a decimal comma.

// Whether a number has the mark between groups of three digits, as 1,200 and 1,200,000.5 have.
bool has_thousands_marks(std::string_view number, char mark);

struct LeadingNumber {
  std::size_t length = 0;         // 0 if the text does not begin with a number.
  std::optional<double> value{};  // Nothing also if a double cannot hold it.
};

// The longest number at the start of a text, in the syntax of std::from_chars.
LeadingNumber leading_number(std::string_view text);

// The same through strtod, for a standard library whose from_chars reads only integers, such as libc++ 19.
LeadingNumber leading_number_by_strtod(std::string_view text);

}  // namespace fewest::text
