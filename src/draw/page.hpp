// The page to step through a search: the files of web/, with the traces inside.
#pragma once

#include <span>
#include <string>

#include "draw/output.hpp"
#include "draw/pictures/boards.hpp"
#include "draw/pictures/maze_scene.hpp"
#include "draw/route_text.hpp"
#include "draw/trace.hpp"

namespace fewest::show {

struct Shown {
  Trace trace;
  std::string verdict;  // How it ended, for a person.
};

// One search is stepped through; several run side by side; with none, a puzzle's play is played.
void write_page(Output& out, const Maze& maze, const Journey& journey, const Units& units,
                std::span<const Shown> searches);
void write_page(Output& out, const Play& play, std::string_view verdict, std::span<const Shown> searches);

}  // namespace fewest::show
