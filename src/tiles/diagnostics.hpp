#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include <fewest/search/error.hpp>

namespace fewest::tiles {

using Diagnostics = std::vector<Diagnostic>;

// Trouble that recurs, as with each table in a folder that cannot be written, is reported once.
inline void add_once(Diagnostics& diagnostics, Diagnostic diagnostic) {
  if (std::ranges::find(diagnostics, diagnostic) == diagnostics.end()) diagnostics.push_back(std::move(diagnostic));
}

// A Solution or a Census has each of its diagnostics in words too.
void fill_notes(auto& answer) {
  for (const Diagnostic& diagnostic : answer.diagnostics) answer.notes.push_back(to_string(diagnostic));
}

}  // namespace fewest::tiles
