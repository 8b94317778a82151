#include "draw/review_text.hpp"

#include <fmt/format.h>

#include "draw/outcome.hpp"
#include "draw/solution_text.hpp"

namespace fewest::show {
namespace {

std::string verdict(const tiles::Review& review) {
  if (review.illegal_move) return review.fault;
  return fmt::format("{}, all legal, {}", support::counted(review.length, "move"),
                     review.solved ? "and the board is solved" : "but the board is not solved");
}

}  // namespace

void add_review(Record& record, const tiles::Review& review) {
  const tiles::Solution& shortest = review.shortest;
  record.add_outcome(Status::complete, review.illegal_move ? "replay" : shortest.algorithm, shortest.stats);
  if (!review.solved) record.add("message", verdict(review));
  record.add("legal", !review.illegal_move).add("solved", review.solved).add("length", review.length);
  if (review.illegal_move) record.add("illegal_move", *review.illegal_move);
  if (shortest.start) {
    record.add("lower_bound", shortest.lower_bound);
    record.add("optimal", review.solved && review.length == shortest.lower_bound);
  }
  if (shortest) record.add("shortest", shortest.cost);
  if (review.wasted) record.add("wasted", *review.wasted);
}

void print_summary(Output& out, const tiles::Review& review) {
  const tiles::Solution& shortest = review.shortest;
  out.print("{}\n", sentence(verdict(review)));
  if (review.illegal_move) return;
  if (shortest.status == Status::unreachable) return out.print("{}\n", sentence(why_not(shortest)));
  if (review.solved && review.length == shortest.lower_bound) return out.write("No solution is shorter.\n");
  out.print("The shortest solution has {}{}.\n", shortest ? "" : "at least ",
            support::counted(shortest.lower_bound, "move"));
  if (!review.wasted) return out.write("The budget was too small to find the wasted moves (see --max-time).\n");
  if (review.wasted->empty()) return out.write("No move so far was wasted.\n");
  out.print("Wasted, because {} no nearer: {} {}.\n", review.wasted->size() == 1 ? "it led" : "they led",
            review.wasted->size() == 1 ? "move" : "moves", fmt::join(*review.wasted, ", "));
}

}  // namespace fewest::show
