#pragma once

#include <functional>
#include <string>

#include "io/text.hpp"

namespace fewest::io {

// Calls `take` with each line of a file or pipe, made plain, as soon as the line has arrived, until
// it returns false; and `caught_up` before each wait for more. Throws Error.
void for_each_line(const platform::InputFile& file, const std::string& name,
                   const std::function<bool(const Line&)>& take, const std::function<void()>& caught_up = {});
void for_each_line(const std::string& file, const std::function<bool(const Line&)>& take,
                   const std::function<void()>& caught_up = {});

}  // namespace fewest::io
