// What the systems' implementations of files.hpp have in common.
#pragma once

#include <filesystem>
#include <string_view>

namespace fewest::platform {

inline constexpr std::string_view temporary_suffix = ".fewest-part";

// Where a chain of symbolic links ends, whether or not anything is there yet.
std::filesystem::path after_links(const std::filesystem::path& path);

// A name that no other writer will choose, in the same folder and so on the same file system.
std::filesystem::path temporary_beside(const std::filesystem::path& path);

// Throws std::system_error: "cannot write route.png".
[[noreturn]] void fail_to(std::string_view verb, const std::filesystem::path& path, std::error_code cause);

}  // namespace fewest::platform
