// The page to step through a search: the files of web/, with the problem and its traces inside.
//
// One search is stepped through, and several run side by side. With none, a puzzle's solution is played.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include <fewest/draw/maps.hpp>
#include <fewest/draw/puzzles.hpp>

#include "draw/maps/scene.hpp"
#include "draw/sink.hpp"
#include "draw/traces/trace.hpp"

namespace fewest::draw {

void write_page(Sink& sink, const MapView& view, const MarkedEnds& ends, const std::string& title,
                std::span<const ShownSearch> searches);
void write_page(Sink& sink, const Puzzle& puzzle, std::string_view steps, const Labels& labels,
                std::span<const ShownSearch> searches);

}  // namespace fewest::draw
