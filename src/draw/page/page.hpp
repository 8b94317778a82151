// What a page shows, and that as the data which web/viewer/data.js reads.
//
// One search is stepped through, and a comparison's run side by side. With none, a puzzle's solution is played.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include <fewest/draw/comparison.hpp>

#include "draw/maps/ends.hpp"
#include "draw/sink.hpp"
#include "draw/traces/trace.hpp"

namespace fewest::draw {

struct MapProblem {
  MapView view;
  grid::Rules rules;
  MarkedEnds ends;
  std::vector<grid::Cell> shaded{};
  bool has_ground = true;  // The playground holds the cells itself.
};

struct PuzzleProblem {
  Puzzle puzzle;
  std::string steps;  // Of the blank, in the best solution known.
};

struct Page {
  std::variant<MapProblem, PuzzleProblem> problem;
  Status status = Status::unreachable;
  std::string verdict{};  // How it ended, for a person.
  std::vector<ShownSearch> searches{};
  std::vector<Trial> trials{};  // Of a comparison.
};

// The pages of one recorded search. A puzzle's trace may be null.
Page page_of_route(MapProblem problem, const grid::Route& route, std::shared_ptr<const Trace> trace, Method method,
                   Meter& meter);
Page page_of_solution(const Puzzle& puzzle, const tiles::Solution& solution, std::shared_ptr<const Trace> trace,
                      Method method, Meter& meter);

// The recorded searches of a comparison.
struct detail::Race {
  Page page;
};

void write_page_data(Sink& sink, const Page& page, const std::string& title);

// The files of web/viewer, with that data inside.
void write_html(Sink& sink, const Page& page, const std::string& title);

}  // namespace fewest::draw
