// The values of flags, from their text. Each parser throws Error.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <fewest/grid/rules.hpp>
#include <fewest/search/error.hpp>

namespace fewest::cli {

double parse_number(std::string_view text, double least, double most);

// "512M", "4GiB" or "100", in powers of 1,024.
std::size_t parse_bytes(std::string_view text);

// "0.5,4": a radius and a weight.
grid::Inflation parse_inflation(std::string_view text);

// The same error, saying which flag's value is at fault.
Error in_flag(std::string_view flag, const Error& error);

}  // namespace fewest::cli
