// A maze as the command line gives it: the file, the rules and the ends.
#pragma once

#include <string>
#include <vector>

#include <fewest/grid/read.hpp>

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "draw/pictures/maze_scene.hpp"
#include "draw/route_text.hpp"
#include "draw/units.hpp"
#include "io/source.hpp"

namespace fewest::cli {

class MazeInput {
 public:
  // Reads the file, and reports its warnings.
  MazeInput(const std::string& file, const Arguments& arguments, Console& console);
  MazeInput(const MazeInput&) = delete;
  MazeInput& operator=(const MazeInput&) = delete;

  std::string name;
  io::Source source;  // Kept, so that a picture can be drawn over.
  grid::Reading reading;
  grid::Rules rules;
  show::Units units;

  // From the flags, or else the file. They throw Error if neither tells.
  [[nodiscard]] std::vector<grid::Cell> starts() const;
  [[nodiscard]] std::vector<grid::Cell> goals() const;

  // The map's cell for two coordinates in the user's units. Throws Error, without a location.
  [[nodiscard]] grid::Cell cell_at(std::string_view first, std::string_view second) const;

  [[nodiscard]] grid::Cell cell_in_file(std::string_view row_text, std::string_view col_text) const;

  [[nodiscard]] show::Maze maze() const;

  // Where a flag may be what is missing, says which.
  void advise(const show::Journey& journey, Console& console) const;

  // Says how the file was understood: with the summary, or else as a note to a person watching.
  void describe(Console& console) const;

 private:
  [[nodiscard]] std::string floor_advice() const;  // Empty unless 1 may be the floor.

  [[nodiscard]] std::vector<grid::Cell> ends(const std::vector<std::string>& given, std::string_view flag,
                                             const std::vector<grid::Cell>& in_file, grid::Cell corner) const;

  const Arguments& arguments_;
};

}  // namespace fewest::cli
