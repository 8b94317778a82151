#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <fewest/grid/map.hpp>
#include <fewest/grid/router.hpp>

namespace fewest::grid {

/// Overrules what the reader would work out from the content.
struct ReadOptions {
  std::string wall{};    ///< The characters that are walls; or values, with commas between.
  std::string open{};    ///< The same for open cells.
  std::string format{};  ///< One of the names in docs/formats.md; empty to go by the content.
  bool weights = false;  ///< Numbers are the cost of entering a cell.
};

/// Where a Reading's ends came from.
enum class EndsFrom : std::uint8_t { nowhere, marks, corners, gaps };

/// A map, and what else its file said.
struct Reading {
  Map map{};
  Rules rules{};               ///< What the file asks for: strict diagonals in a Moving AI map.
  std::vector<Cell> starts{};  ///< Empty if the file does not tell.
  std::vector<Cell> goals{};
  EndsFrom ends_from = EndsFrom::nowhere;
  std::map<std::string, std::vector<Cell>> marks{};  ///< Every letter or other mark, as it is written.
  std::string description{};                         ///< How the file was understood, in one line.
  std::vector<std::string> warnings{};

  /// A drawing with posts is measured in rooms. Its map has a cell for each room, wall and post, so
  /// a step from room to room is two steps on the map.
  bool in_rooms = false;

  [[nodiscard]] Cell to_map(Cell place) const { return in_rooms ? Cell{2 * place.row + 1, 2 * place.col + 1} : place; }
  [[nodiscard]] Cell to_file(Cell cell) const { return in_rooms ? Cell{cell.row / 2, cell.col / 2} : cell; }
};

/// Reads a maze or map, going by its content and not its name. Throws Error.
Reading read(const std::filesystem::path& file, const ReadOptions& options = {});

/// The same for the content of a file.
Reading parse(std::string_view content, const ReadOptions& options = {});

}  // namespace fewest::grid
