#include "cli/print/review.hpp"

#include <fmt/format.h>

#include "cli/print/outcome.hpp"
#include "cli/print/solution.hpp"
#include "support/words.hpp"

#include <algorithm>

namespace fewest::cli {
namespace {

std::string verdict_on(const tiles::Review& review) {
  if (review.illegal_move) return review.fault;
  return fmt::format("{}, all legal, {}", support::counted(review.length, "move"),
                     review.solved ? "and the board is solved" : "but the board is not solved");
}

// "[U] DDR [L] RR"
std::string with_waste_in_brackets(const tiles::Review& review, MoveStyle style) {
  const std::string_view steps = review.steps;
  std::vector<bool> is_wasted;  // For each step.
  for (int step = 0, move = 0; step < std::ssize(steps); ++step) {
    if (step == 0 || tiles::length_in(style.metric, steps.substr(step - 1, 2)) == 2) ++move;
    is_wasted.push_back(std::ranges::binary_search(*review.wasted, move));
  }
  tiles::Board board = review.shortest.start.value();
  std::vector<std::string> parts;
  for (std::size_t first = 0, last = 0; first < steps.size(); first = last) {
    while (last < steps.size() && is_wasted[last] == is_wasted[first]) ++last;
    const std::string_view part = steps.substr(first, last - first);
    const std::string written = tiles::write_moves(board, part, style.notation, style.metric);
    parts.push_back(is_wasted[first] ? "[" + written + "]" : written);
    for (const char step : part) board.slide(step);
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

}  // namespace

void add_review(Record& record, const tiles::Review& review) {
  const tiles::Solution& shortest = review.shortest;
  record.add_outcome(Status::complete, review.illegal_move ? "replay" : shortest.algorithm, shortest.stats);
  if (!review.solved) record.add("message", verdict_on(review));
  record.add("legal", !review.illegal_move).add("solved", review.solved).add("length", review.length);
  if (review.illegal_move) record.add("illegal_move", *review.illegal_move);
  if (shortest.start) {
    record.add("lower_bound", shortest.lower_bound);
    record.add("optimal", review.solved && review.length == shortest.lower_bound);
  }
  if (shortest) record.add("shortest", shortest.cost);
  if (review.wasted) record.add("wasted", *review.wasted);
}

void print_summary(Output& out, const tiles::Review& review, MoveStyle style) {
  const tiles::Solution& shortest = review.shortest;
  out.print("{}\n", sentence(verdict_on(review)));
  if (review.illegal_move) return;
  if (shortest.status == Status::unreachable) return out.print("{}\n", sentence(why_not(shortest)));
  if (review.solved && review.length == shortest.lower_bound) return out.write("No solution is shorter.\n");
  out.print("The shortest solution has {}{}.\n", shortest ? "" : "at least ",
            support::counted(shortest.lower_bound, "move"));
  if (!review.wasted) return out.write("The budget was too small to find the wasted moves (see --max-time).\n");
  if (review.wasted->empty()) return out.write("No move so far was wasted.\n");
  if (review.wasted->size() == 1) {
    out.print("Wasted, because it led no nearer: move {}.\n", review.wasted->front());
  } else {
    out.print("Wasted, because they led no nearer: moves {}.\n", fmt::join(*review.wasted, ", "));
  }
  out.print("With the wasted moves in brackets: {}\n", with_waste_in_brackets(review, style));
}

}  // namespace fewest::cli
