#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "text/source.hpp"

namespace fewest::text {

// A view into a Source, without the line's ending. It takes 24 bytes.
struct TextLine {
  std::string_view text;
  std::size_t number = 0;  // Counted from 1.
};

using TextLines = std::vector<TextLine>;

// The lines of a source that has been made plain. Fails if there are too many.
TextLines lines_of(const Source& source);

}  // namespace fewest::text
