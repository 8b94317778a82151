// A map's cells and weights, as a page holds them.
#pragma once

#include "draw/page/archive.hpp"
#include "draw/page/page.hpp"

namespace fewest::draw {

// The page can be zoomed to single cells within a window about `centre`, which is the whole of most maps. A larger map,
// and one that was read from a picture, also has an overview in colour.
Json ground_of(PageArchive& archive, const MapProblem& problem, grid::Cell centre);

}  // namespace fewest::draw
