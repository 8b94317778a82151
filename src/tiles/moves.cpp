#include "tiles/moves.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <fewest/search/error.hpp>

namespace fewest::tiles {
namespace {

std::vector<int> tiles_slid_by(std::string_view steps, Board board) {
  std::vector<int> slid;
  for (const char step : steps) {
    slid.push_back(board.slide(step));
    if (slid.back() == 0)
      throw Error(ErrorCode::invalid_argument, fmt::format("step {} is not a legal step of the blank", slid.size()));
  }
  return slid;
}

// A tile goes the opposite way to the blank.
std::string as_runs_of_tiles(std::string_view steps) {
  std::string text;
  while (!steps.empty()) {
    const std::size_t run = std::min(steps.find_first_not_of(steps[0]), steps.size());
    text += move_letters[opposite(static_cast<Move>(move_letters.find(steps[0])))];
    if (run > 1) text += std::to_string(run);
    steps.remove_prefix(run);
  }
  return text;
}

}  // namespace

std::string write_moves(const Board& start, std::string_view steps, Notation notation) {
  const std::vector<int> slid = tiles_slid_by(steps, start);
  if (notation == Notation::numbers) return fmt::format("{}", fmt::join(slid, " "));
  return notation == Notation::tile ? as_runs_of_tiles(steps) : std::string(steps);
}

int length_in(Metric metric, std::string_view steps) { return length_in<std::string_view>(metric, steps); }

}  // namespace fewest::tiles
