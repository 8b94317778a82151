// The files that -o names.
#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

#include "cli/console.hpp"

namespace fewest::cli {

// The kind of a file by its name: "png", "trace.json".
std::string kind_of(std::string_view file);

// Before any work is done: throws unless each is of one of these kinds, and can be written.
void require_outputs(const Arguments& arguments, std::initializer_list<std::string_view> kinds);

// Writes a file whole or not at all.
void write_output(const std::string& file, const Arguments& arguments, Console& console,
                  const std::function<void(show::Output&)>& write);

}  // namespace fewest::cli
