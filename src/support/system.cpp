#include <fewest/system.hpp>

#include "platform/cpu.hpp"
#include "platform/memory.hpp"

namespace fewest {

std::string_view version() { return FEWEST_VERSION; }
std::string_view vector_target() { return platform::vector_target(); }
unsigned default_threads() { return platform::available_cores(); }

// A tenth is left for what a search does not count: the program, its input and its output.
std::size_t default_max_memory() { return platform::available_memory() / 10 * 9; }

}  // namespace fewest
