// Boards, metrics and moves as Python passes them.
#pragma once

#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <fewest/io/boards.hpp>
#include <fewest/tiles.hpp>

#include "core/records.hpp"
#include "support/choices.hpp"

namespace fewest::python {

// Rows, columns and tiles. A goal has -1 for any tile.
using Tiles = std::tuple<int, int, std::vector<int>>;

inline Tiles tiles_of(const auto& board) { return {board.shape().rows, board.shape().cols, board.tiles()}; }

inline tiles::Board board_of(const Tiles& tiles) {
  return {{std::get<0>(tiles), std::get<1>(tiles)}, std::get<2>(tiles)};
}

inline tiles::PartialGoal goal_of(const Tiles& tiles) {
  return tiles::PartialGoal::of({std::get<0>(tiles), std::get<1>(tiles)}, std::get<2>(tiles));
}

inline tiles::Metric metric_named(std::string_view name) {
  return choice<tiles::Metric>(support::metric_names, "metric", name);
}

inline tiles::Notation notation_named(std::string_view name) {
  return choice<tiles::Notation>(support::notation_names, "notation", name);
}

inline std::vector<tiles::WrittenMove> moves_in(const std::string& text, std::string_view notation) {
  return io::read_moves(io::Input::text(text, "the moves"), notation_named(notation)).moves;
}

}  // namespace fewest::python
