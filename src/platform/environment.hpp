#pragma once

#include <filesystem>
#include <string>

namespace fewest::platform {

// An environment variable's value; empty if it is not set.
std::string environment(const char* name);

// The folder in which this user's programs keep what they can make again; empty if there is none.
std::filesystem::path user_cache_folder();

}  // namespace fewest::platform
