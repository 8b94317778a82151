// A route as text and as JSON.
#pragma once

#include <span>

#include <fewest/grid/router.hpp>
#include <fewest/io.hpp>

#include "cli/arguments/arguments.hpp"
#include "cli/input/maze_input.hpp"
#include "cli/print/record.hpp"
#include "cli/terminal/output.hpp"

namespace fewest::cli {

// A route with its ends, and its user's units. If it was not found, the ends are those that were searched between.
struct Journey {
  Journey(const grid::Route& answer, grid::Cell from, grid::Cell to, const MazeInput& input);

  const grid::Route& route;
  grid::Cell start, goal;
  const io::Coordinates& coordinates;
  bool is_weighted;
  std::span<const grid::Cell> on_shortest;  // In reading order; empty unless they were asked for.
  Status status = route.status;  // Or the budget that stopped the search for those, though the route was found.
};

void add_route(Record& record, const Journey& journey);
void add_path(Record& record, const Journey& journey);

// What was found, in a sentence or two, without a line's end.
void print_verdict(Output& out, const Journey& journey);

void print_summary(Output& out, const Journey& journey);

// The length, the cost, the moves or the path of a route that was found.
void print_part(Output& out, const Journey& journey, Print part);

}  // namespace fewest::cli
