// A route as text and as JSON.
#pragma once

#include <optional>

#include <fewest/grid/router.hpp>

#include "draw/output.hpp"
#include "draw/record.hpp"
#include "draw/units.hpp"

namespace fewest::show {

// A route, with the ends that were asked for.
struct Journey {
  const grid::Route& route;
  grid::Cell start, goal;

  Journey(const grid::Route& answer, grid::Cell from, grid::Cell to)
      : route(answer), start(answer ? answer.waypoints.front() : from), goal(answer ? answer.waypoints.back() : to) {}
};

void add_route(Record& record, const Journey& journey, const Units& units);
void add_path(Record& record, const grid::Route& route, const Units& units);

// What was found, in a sentence or two.
std::string verdict_of(const Journey& journey, const Units& units, const Style& style);

void print_summary(Output& out, const Journey& journey, const Units& units, const Style& style);
void print_line(Output& out, const Journey& journey, const Units& units, std::optional<double> other_cost);
void print_moves(Output& out, const grid::Route& route, const Units& units);
void print_path(Output& out, const grid::Route& route, const Units& units);

}  // namespace fewest::show
