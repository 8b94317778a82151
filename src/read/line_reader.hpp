#pragma once

#include <functional>
#include <string>

#include "read/text.hpp"

namespace fewest::read {

// Calls `take` with each line of a file or pipe, made plain, as soon as the line has arrived, until
// it returns false. Throws Error.
void for_each_line(int descriptor, const std::string& name, const std::function<bool(const Line&)>& take);
void for_each_line(const std::string& file, const std::function<bool(const Line&)>& take);

}  // namespace fewest::read
