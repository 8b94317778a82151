#include "platform/environment.hpp"

#include <cstdlib>

namespace fewest::platform {

std::string environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::filesystem::path user_cache_folder() {
#if defined(_WIN32)
  return environment("LOCALAPPDATA");
#else
  // The XDG specification says to ignore a relative path.
  if (std::filesystem::path named = environment("XDG_CACHE_HOME"); named.is_absolute()) return named;
  const std::filesystem::path home = environment("HOME");
  return home.empty() ? home : home / ".cache";
#endif
}

}  // namespace fewest::platform
