// Boards as the command line gives them: typed, in a file, or on standard input.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>

#include <fewest/tiles.hpp>

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "io/boards.hpp"

namespace fewest::cli {

// The time budget, unless one is given, for work that might never end.
inline constexpr double patience_seconds = 10;

struct BoardInput {
  tiles::Board board;
  tiles::Board goal;
  std::string description;
  std::string name;  // The file's, or else the size.
};

// Reads a board and its goal, and reports any warnings.
BoardInput read_board(std::span<const std::string> words, const Arguments& arguments, Console& console);

// Calls `take` with each board of a batch as soon as it is read, until it returns false.
void read_batch(const Arguments& arguments, const std::function<bool(const io::BoardStream::Item&)>& take);

// What --goal asks for. Throws Error if it is a board of another shape.
tiles::Board goal_for(tiles::Shape shape, const Arguments& arguments);

// $FEWEST_CACHE, or fewest/ in the user's cache folder; empty if there is neither.
std::filesystem::path cache_folder();

inline tiles::Settings solver_settings(const Arguments& arguments) {
  return {.metric = arguments.metric, .cache = cache_folder()};
}

}  // namespace fewest::cli
