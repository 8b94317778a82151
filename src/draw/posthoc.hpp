// A search in the trace format, version 1.4.0, of the Posthoc viewer (ShortestPathLab/posthoc-app).
#pragma once

#include "draw/output.hpp"
#include "draw/pictures/boards.hpp"
#include "draw/trace.hpp"

namespace fewest::show {

// x and y are the map's column and row.
void write_posthoc(Output& out, const Trace& trace, int map_cols, grid::Cell goal);

// x is the depth and y the place among the boards at that depth. A trace without events gives the play's.
void write_posthoc(Output& out, const Trace& trace, const Play& play);

}  // namespace fewest::show
