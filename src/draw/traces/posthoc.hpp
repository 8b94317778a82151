// A search in the trace format, version 1.4.0, of the Posthoc viewer (ShortestPathLab/posthoc-app).
#pragma once

#include <span>
#include <string_view>

#include <fewest/draw/puzzles.hpp>

#include "draw/sink.hpp"
#include "draw/traces/trace.hpp"

namespace fewest::draw {

// A search of a map. x and y are the column and the row.
void write_posthoc(Sink& sink, const ShownSearch& search, std::span<const grid::Cell> goals);

// A search of a puzzle. x is a board's depth, and y its place among the boards at that depth.
void write_posthoc(Sink& sink, const ShownSearch& search);

// A solution alone, as a search that goes straight to the goal.
void write_posthoc(Sink& sink, const Puzzle& puzzle, std::string_view steps);

}  // namespace fewest::draw
