#pragma once

#include <string_view>

namespace fewest::support {

// The instruction set that the vector code uses on this processor, such as "AVX2".
std::string_view vector_target();

}  // namespace fewest::support
