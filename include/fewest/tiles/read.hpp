#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fewest/tiles/board.hpp>

namespace fewest::tiles {

struct ReadOptions {
  std::optional<Shape> size{};  ///< Needed only when a flat list of tiles is not square.
};

struct Reading {
  std::vector<Board> boards{};  ///< The start, and then the goal if the input has one.
  std::string description{};    ///< How the input was understood, in one line.
  std::vector<std::string> warnings{};
};

/// Reads one board, or a start and a goal, in any form listed in docs/formats.md. Throws Error.
Reading read(const std::filesystem::path& file, const ReadOptions& options = {});

/// The same for the content of a file.
Reading parse(std::string_view content, const ReadOptions& options = {});

}  // namespace fewest::tiles
