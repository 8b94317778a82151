// Boards, goals and moves: reading, making and writing them.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fewest/io.hpp>

#include "core/arrays.hpp"
#include "core/call.hpp"
#include "core/input.hpp"
#include "core/puzzle_words.hpp"
#include "core/records.hpp"
#include "core/shared.hpp"

namespace fewest::python {
namespace {

using GivenSize = std::optional<std::pair<int, int>>;

tiles::ReadOptions board_options(const GivenSize& size, const Options& budgets) {
  return {size ? std::optional(tiles::Shape{size->first, size->second}) : std::nullopt, budgets};
}

// The start and any goal, the warnings, and the advice for a caller who names no goal.
nb::tuple read_one_board(nb::handle source, const GivenSize& size, const Limits& limits) {
  const io::Input input = input_from(source);
  const tiles::Reading reading = run(
      limits, Work::plain, [&](const Options& options) { return io::read_board(input, board_options(size, options)); });
  require_not_stopped(reading.status);
  nb::list boards;
  for (const tiles::Board& board : reading.boards) boards.append(tiles_of(board));
  return nb::make_tuple(boards, to_python(reading.diagnostics),
                        reading.goal_advice ? to_python(*reading.goal_advice) : nb::none());
}

// For each board, its tiles or else a Diagnostic; and the warnings.
nb::tuple read_many_boards(nb::handle source, const GivenSize& size, const Limits& limits) {
  const io::Input input = input_from(source);
  std::vector<io::BoardEntry> entries;
  require_not_stopped(run(limits, Work::threaded, [&](const Options& options) {
    io::BoardReader reader(input, board_options(size, options));
    while (std::optional<io::BoardEntry> entry = reader.next()) entries.push_back(*std::move(entry));
    return reader.status();
  }));
  nb::list boards;
  std::vector<Diagnostic> warnings;
  for (const io::BoardEntry& entry : entries) {
    boards.append(entry.error ? to_python(*entry.error) : nb::cast(tiles_of(*entry.board)));
    if (entry.warning) warnings.push_back(*entry.warning);
  }
  return nb::make_tuple(boards, to_python(warnings));
}

std::pair<int, int> parse_size(std::string_view text) {
  const tiles::Shape shape = io::parse_size(text);
  return {shape.rows, shape.cols};
}

// The goal, and a board that meets it.
std::pair<Tiles, Tiles> read_goal(nb::handle source, int rows, int cols) {
  const tiles::PartialGoal goal = nb::isinstance<nb::bytes>(source)
                                      ? io::parse_goal(view_of_bytes(nb::borrow<nb::bytes>(source)), {rows, cols})
                                      : io::read_goal(input_from(source), {rows, cols}).goal.value();
  return {tiles_of(goal), tiles_of(goal.example())};
}

Tiles after_moves(const Tiles& board, const std::string& text, std::string_view notation, std::string_view metric) {
  return tiles_of(tiles::scramble(board_of(board), moves_in(text, notation), metric_named(metric)));
}

std::string write_moves(const Tiles& board, std::string_view steps, std::string_view notation,
                        std::string_view metric) {
  return tiles::write_moves(board_of(board), steps, notation_named(notation), metric_named(metric));
}

// The board, and then each that the blank's steps lead to.
nb::object boards_along(const Tiles& start, std::string_view steps) {
  tiles::Board board = board_of(start);
  std::vector<std::int16_t> all;
  static_assert(tiles::Board::max_cells <= INT16_MAX);
  all.reserve((steps.size() + 1) * board.tiles().size());
  run_over(all.capacity(), [&] {
    for (std::size_t step = 0; step <= steps.size(); ++step) {
      if (step > 0) board.slide(steps[step - 1]);
      for (const int tile : board.tiles()) all.push_back(static_cast<std::int16_t>(tile));
    }
  });
  const auto [rows, cols] = board.shape();
  return array_of(std::move(all), {steps.size() + 1, static_cast<std::size_t>(rows), static_cast<std::size_t>(cols)});
}

}  // namespace

void bind_boards(nb::module_& module) {
  module.def("read_board", read_one_board)
      .def("read_boards", read_many_boards)
      .def("parse_size", parse_size)
      .def("read_goal", read_goal)
      .def("after_moves", after_moves)
      .def("write_moves", write_moves)
      .def("boards_along", boards_along)
      .def("can_reach",
           [](const Tiles& board, const Tiles& goal) {
             return goal_of(goal).example_reachable_from(board_of(board)).has_value();
           })
      .def("generate_board", [](const Tiles& goal, std::uint64_t seed, std::uint64_t index) {
        return tiles_of(tiles::generate(board_of(goal), seed, index));
      });
}

}  // namespace fewest::python
