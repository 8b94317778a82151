#include "core/words.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include <fewest/io/boards.hpp>

#include "support/choices.hpp"

namespace fewest::js {

template <>
grid::Cell place_from(double row, double col) {
  if (row != std::floor(row) || col != std::floor(col))
    throw Error(fmt::format("a cell is two whole numbers, and not [{}, {}]", row, col));
  if (std::abs(row) > grid::Map::max_cells || std::abs(col) > grid::Map::max_cells)
    throw Error(ErrorCode::outside_map, fmt::format("row {}, column {} is outside the map", row, col));
  return {static_cast<int>(row), static_cast<int>(col)};
}

template <>
grid::Position place_from(double row, double col) {
  return {row, col};
}

grid::Rules rules_in(const Call& call) {
  const auto [radius, weight] = call.option("inflate", std::array{0.0, 1.0});
  grid::Rules rules{.diagonals = choice<grid::Diagonals>(support::diagonals_names, call, "diagonals"),
                    .diagonal_cost = call.option("diagonalCost", grid::Rules{}.diagonal_cost),
                    .radius = call.option("radius", 0.0),
                    .prepare = choice<grid::Prepare>(support::prepare_names, call, "prepare"),
                    .step_cost = choice<grid::StepCost>(support::step_cost_names, call, "stepCost"),
                    .inflate = {radius, weight},
                    .snap = call.option("snap", false)};
  using Prices = std::vector<std::pair<grid::GroundKind, double>>;
  for (const auto& [kind, weight] : call.option("kindWeights", Prices())) rules.kind_weights[kind] = weight;
  return rules;
}

Method method_in(const Call& call) {
  return {choice<Algorithm>(support::algorithm_names, call, "algorithm"),
          choice<VisitedSet>(support::visited_names, call, "visited")};
}

tiles::Metric metric_in(const Call& call) { return choice<tiles::Metric>(support::metric_names, call, "metric"); }

GivenPuzzle puzzle_in(const Call& call) {
  tiles::ReadOptions options;
  if (call.json.contains("size")) options.size = io::parse_size(call.text("size"));
  tiles::Reading reading = io::read_board(io::Input::text(call.text("board"), call.text("name")), options);
  const tiles::Board& board = reading.boards.front();
  if (call.json.contains("goal") && reading.boards.size() > 1)
    throw Error(ErrorCode::ambiguous, "the text has a second board, which is its goal",
                {{.option = "goal", .leave_out = true}});
  if (call.json.contains("goal")) return {board, io::parse_goal(call.text("goal"), board.shape()), reading.diagnostics};
  if (reading.goal_advice) reading.diagnostics.push_back(*reading.goal_advice);
  return {board, reading.boards.size() > 1 ? reading.boards[1] : tiles::Board(board.shape()), reading.diagnostics};
}

}  // namespace fewest::js
