// Errors and warnings about an input whose name may hold anything.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <fewest/search/error.hpp>

namespace fewest::text {

// Throws an Error whose what() is safe to print, while its Diagnostic keeps the file's true name.
[[noreturn]] void refuse(Diagnostic diagnostic);

// The Diagnostic of an error that was thrown without a place, with the place filled in.
Diagnostic located(const Error& error, std::string file, std::size_t line);

// Names the file in each of a Reading's diagnostics, and returns them as text without that name.
std::vector<std::string> file_warnings(std::vector<Diagnostic>& diagnostics, const std::string& file);

}  // namespace fewest::text
