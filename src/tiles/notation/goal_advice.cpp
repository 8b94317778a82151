#include "tiles/notation/goal_advice.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "text/words.hpp"
#include "tiles/moves.hpp"

namespace fewest::tiles::notation {
namespace {

// How many cells the tiles are from their homes, in all.
int cells_from_goal(const Board& board, const Board& goal) {
  const int cells = board.shape().cells();
  std::vector<int> homes(cells);
  for (int cell = 0; cell < cells; ++cell) homes[goal.tiles()[cell]] = cell;
  int sum = 0;
  for (int cell = 0; cell < cells; ++cell) {
    const int home = homes[board.tiles()[cell]];
    if (cell != board.blank()) sum += cell_distance(board.shape(), cell, home);
  }
  return sum;
}

struct OtherGoal {
  Remedy remedy;
  int distance;
};

// Those that the board can reach, the nearest first.
std::vector<OtherGoal> other_goals_for(const Board& board, const Board& usual) {
  std::vector<OtherGoal> goals;
  const auto add = [&](Goal kind, Remedy remedy) {
    const Board goal(board.shape(), kind);
    if (goal != usual && board.can_reach(goal)) goals.push_back({std::move(remedy), cells_from_goal(board, goal)});
  };
  add(Goal::first, {"goal", "first", "if the blank should end first"});
  add(Goal::spiral, {"goal", "spiral", "if the tiles should end in a spiral"});
  if (goals.size() == 2 && goals[1].distance < goals[0].distance) std::swap(goals[0], goals[1]);
  return goals;
}

}  // namespace

void GoalClues::add(std::string_view line) {
  constexpr std::size_t longest_comment = 200;
  if (!text::contains_any_of(line.substr(0, longest_comment), "sS")) return;  // Each clue has one, and no board does.
  const std::string lower = text::lower_case(line.substr(0, longest_comment));
  if (text::contains(lower, "spiral") || text::contains(lower, "snail")) names_spiral = true;
  if (text::contains(lower, "this puzzle is solvable")) claims_solvable = true;
  if (text::contains(lower, "this puzzle is unsolvable")) claims_solvable = false;
}

std::optional<Diagnostic> goal_advice_for(const Board& board, const GoalClues& clues) {
  const auto advice = [](const std::string& why, std::vector<Remedy> remedies) {
    return Diagnostic{ErrorCode::ambiguous, "the goal was taken to have the blank last, but " + why,
                      std::move(remedies)};
  };
  const Board usual(board.shape());
  const Board spiral(board.shape(), Goal::spiral);
  if (board == usual) return std::nullopt;

  // A random board is about equally far from each goal, so twice as near is no accident.
  const int usual_distance = cells_from_goal(board, usual);
  const auto is_far_nearer = [](int distance, int other) { return 2 * distance < other; };
  const std::vector<OtherGoal> others = other_goals_for(board, usual);
  if (!others.empty() && is_far_nearer(others.front().distance, usual_distance))
    return advice("the board is far nearer to another", {others.front().remedy});

  const bool is_plainly_usual = is_far_nearer(usual_distance, cells_from_goal(board, spiral));
  const bool clues_fit_spiral =
      clues.claims_solvable ? clues.claims_solvable == board.can_reach(spiral) : clues.names_spiral;
  if (clues_fit_spiral && spiral != usual && !is_plainly_usual)
    return advice(clues.names_spiral ? "the input speaks of a spiral"
                                     : "the input is in the 42 school's form, whose goal is a spiral",
                  {{"goal", "spiral"}});

  std::vector<Remedy> remedies;
  for (const OtherGoal& other : others)
    if (!is_far_nearer(usual_distance, other.distance)) remedies.push_back(other.remedy);
  if (remedies.empty() || board.can_reach(usual)) return std::nullopt;
  return advice("the board cannot reach the usual goal, but can reach another", std::move(remedies));
}

}  // namespace fewest::tiles::notation
