// What the library knows of itself and of the machine. It comes with fewest::grid and with fewest::tiles.
#pragma once

#include <cstddef>
#include <string_view>

namespace fewest {

/// The release, such as "1.1.0".
std::string_view version();

/// The instruction set that the vector code uses on this processor, such as "AVX2".
std::string_view vector_target();

/// What Options::threads = 0 stands for on maps and puzzles: the cores that this process may use.
unsigned default_threads();

/// A safe value for Options::max_memory: most of what the machine, the container and the process's
/// limits leave free at this moment.
std::size_t default_max_memory();

}  // namespace fewest
