#include "tiles/moves.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <fewest/search/error.hpp>

#include "tiles/replay.hpp"

namespace fewest::tiles {
namespace {

// In the multi-tile metric, a step goes on with the move before it if both are in one direction.
bool begins_a_move(Metric metric, const auto& steps, std::size_t step) {
  return metric == Metric::single_tile || step == 0 || steps[step] != steps[step - 1];
}

int count_moves(Metric metric, const auto& steps) {
  int moves = 0;
  for (std::size_t step = 0; step < steps.size(); ++step) moves += begins_a_move(metric, steps, step) ? 1 : 0;
  return moves;
}

std::vector<int> tiles_slid_by(std::string_view steps, Board board) {
  std::vector<int> slid;
  for (const char step : steps) {
    slid.push_back(board.slide(step));
    if (slid.back() == 0)
      throw Error(ErrorCode::invalid_argument, fmt::format("step {} is not a legal step of the blank", slid.size()));
  }
  return slid;
}

// Spaces part the moves, and commas the tiles of one move.
std::string as_numbers(const std::vector<int>& slid, std::string_view steps, Metric metric) {
  std::string text;
  for (std::size_t step = 0; step < slid.size(); ++step) {
    if (step > 0) text += begins_a_move(metric, steps, step) ? ' ' : ',';
    text += std::to_string(slid[step]);
  }
  return text;
}

// A tile goes the opposite way to the blank.
std::string as_runs_of_tiles(std::string_view steps) {
  std::string text;
  while (!steps.empty()) {
    const std::size_t run = std::min(steps.find_first_not_of(steps[0]), steps.size());
    text += move_letters[opposite(move_of(steps[0]))];
    if (run > 1) text += std::to_string(run);
    steps.remove_prefix(run);
  }
  return text;
}

}  // namespace

std::string write_moves(const Board& start, std::string_view steps, Notation notation, Metric metric) {
  const std::vector<int> slid = tiles_slid_by(steps, start);
  if (notation == Notation::numbers) return as_numbers(slid, steps, metric);
  return notation == Notation::tile ? as_runs_of_tiles(steps) : std::string(steps);
}

std::optional<Board> board_in_the_other_notation(const Board& start, std::span<const WrittenMove> moves,
                                                 Metric metric) {
  Replay replay(start, metric);
  for (const WrittenMove& move : moves) {
    if (move_letters.find(move.direction) == std::string_view::npos) return std::nullopt;
    const char reversed = move_letters[opposite(move_of(move.direction))];
    if (replay.play({.direction = reversed, .count = move.count})) return std::nullopt;
  }
  return replay.board();
}

Board scramble(const Board& board, std::span<const WrittenMove> moves, Metric metric) {
  Replay replay(board, metric);
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const std::optional<std::string> fault = replay.play(moves[i]);
    if (!fault) continue;
    std::vector<Remedy> remedies;
    if (board_in_the_other_notation(board, moves, metric)) {
      remedies.push_back(moves[i].notation == Notation::tile
                             ? Remedy{"notation", "blank", "if they are the blank's moves"}
                             : Remedy{"notation", "tile", "if they are the tiles' moves"});
    }
    throw Error(ErrorCode::invalid_argument, Replay::describe_fault(static_cast<int>(i) + 1, moves[i], *fault),
                remedies);
  }
  return replay.board();
}

int length_in(Metric metric, std::string_view steps) { return count_moves(metric, steps); }

int length_in(Metric metric, const Moves& steps) { return count_moves(metric, steps); }

std::vector<std::size_t> move_starts(Metric metric, std::string_view steps) {
  std::vector<std::size_t> starts;
  for (std::size_t step = 0; step < steps.size(); ++step)
    if (begins_a_move(metric, steps, step)) starts.push_back(step);
  starts.push_back(steps.size());
  return starts;
}

std::vector<Neighbours> neighbour_table(Shape shape) {
  std::vector<Neighbours> table(shape.cells());
  for (int cell = 0; cell < shape.cells(); ++cell) table[cell] = neighbours_of(shape, cell);
  return table;
}

}  // namespace fewest::tiles
