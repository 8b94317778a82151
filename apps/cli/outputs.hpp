// The files that -o names.
#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

#include "cli/console.hpp"
#include "draw/pictures/drawing.hpp"
#include "draw/trace.hpp"

namespace fewest::cli {

// A file's kind is the end of its name: "png", "trace.json".
bool wants(const Arguments& arguments, std::string_view kind);

inline bool wants_trace(const Arguments& arguments) {
  return wants(arguments, "html") || wants(arguments, "trace.json");
}

// Before any work is done: throws unless each is of one of these kinds, and can be written.
void require_outputs(const Arguments& arguments, std::initializer_list<std::string_view> kinds);

// Calls `write(out, kind)` for each file, which is written whole or not at all. After Ctrl-C there are none.
void write_outputs(const Arguments& arguments, Console& console,
                   const std::function<void(show::Output&, std::string_view)>& write);

// As "png" or "svg".
void write_drawing(show::Output& out, std::string_view kind, const show::Drawing& drawing);

void note_if_cut(const show::Trace& trace, Console& console);

}  // namespace fewest::cli
