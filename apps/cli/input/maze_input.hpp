// A maze as the command line gives it: the file, the units, the rules and the ends.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <fewest/grid.hpp>
#include <fewest/io.hpp>

#include "cli/arguments/arguments.hpp"
#include "cli/terminal/console.hpp"

namespace fewest::cli {

// More warnings about ends would push everything else off the screen.
inline constexpr std::size_t most_ends_warned_of = 10;

// A Place is a Cell, or with --any-angle a Position.
template <class Place>
using RouterFor = std::conditional_t<std::is_same_v<Place, grid::Cell>, grid::Router, grid::AnyAngleRouter>;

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

  // Both for --any-angle. It reports their warnings.
  [[nodiscard]] io::EndPositions end_positions(Console& console) const;

  // What a file of points holds. It reports the file's warnings.
  [[nodiscard]] io::Points points_in(const std::string& file, Console& console) const;

  // The ends as a query that has been answered took them, which differs only with --snap.
  template <class Place>
  [[nodiscard]] std::vector<Place> ends_used_for(std::vector<Place> ends) const;

  // Warns of each of an answered query's ends that --snap moved. Its role is "start" or "goal".
  template <class Place>
  void warn_of_snapping(std::span<const Place> ends, std::string_view role, Console& console) const;

  // What may be why a query between these cells has no answer.
  [[nodiscard]] std::vector<Diagnostic> advice_for(Status status, grid::Cell start, grid::Cell goal) const;

  // The file's name, without its folder.
  [[nodiscard]] std::string title() const;

  // Whether a cost may be more than a length.
  [[nodiscard]] bool is_weighted() const { return reading.map.has_weights() || rules.inflate.radius > 0; }

  // Says how the file was understood: with the summary, or else as a note to a person who is watching.
  void describe(Console& console) const;

 private:
  const Arguments& arguments_;
};

}  // namespace fewest::cli
