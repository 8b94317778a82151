// A user's text, made safe to put in a message.
#pragma once

#include <string>
#include <string_view>

namespace fewest::text {

// See <fewest/io/printable.hpp>.
std::string printable(std::string_view text);

// The start of the text, printable and in quotes.
std::string quote(std::string_view text);

}  // namespace fewest::text
