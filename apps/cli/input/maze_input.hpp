// A maze as the command line gives it: the file, the units, the rules and the ends.
#pragma once

#include <string>
#include <vector>

#include <fewest/grid.hpp>
#include <fewest/io.hpp>

#include "cli/arguments/arguments.hpp"
#include "cli/terminal/console.hpp"

namespace fewest::cli {

class MazeInput {
 public:
  // Reads the file, and reports its warnings.
  MazeInput(const std::string& file, const Arguments& arguments, Console& console);
  MazeInput(grid::Reading maze, const Arguments& arguments, Console& console);
  MazeInput(const MazeInput&) = delete;
  MazeInput& operator=(const MazeInput&) = delete;

  const grid::Reading reading;
  const io::Coordinates coordinates;
  const grid::Rules rules;

  // From the flags, or else the file. They throw Error if neither tells.
  [[nodiscard]] std::vector<grid::Cell> starts(io::DefaultEnds defaults = io::DefaultEnds::route) const;
  [[nodiscard]] std::vector<grid::Cell> goals(io::DefaultEnds defaults = io::DefaultEnds::route) const;

  // The cells in a file of points. It reports the file's warnings.
  [[nodiscard]] std::vector<grid::Cell> points_in(const std::string& file, Console& console) const;

  // The ends as a query that has been answered took them, which differs only with --snap.
  [[nodiscard]] std::vector<grid::Cell> cells_used_for(std::vector<grid::Cell> ends) const;

  // The file's name, without its folder.
  [[nodiscard]] std::string title() const;

  // Says how the file was understood: with the summary, or else as a note to a person who is watching.
  void describe(Console& console) const;

 private:
  const Arguments& arguments_;
};

}  // namespace fewest::cli
