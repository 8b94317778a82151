#pragma once

#include <string_view>

namespace fewest::platform {

// The cores that this process may run on, within its container's quota.
unsigned available_cores();

// The instruction set that the vector code uses on this processor, such as "AVX2".
std::string_view vector_target();

}  // namespace fewest::platform
