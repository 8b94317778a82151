// From a picture to a map whose cells are its pixels: which tone is the floor, what is outside the
// maze, and where the ends are.
#pragma once

#include <filesystem>

#include "io/image/picture.hpp"

namespace fewest::io {

// `file` is empty unless the source is a named file.
grid::Reading read_picture_maze(const Source& source, const std::filesystem::path& file, const Picture& picture,
                                const grid::ReadOptions& options);

}  // namespace fewest::io
