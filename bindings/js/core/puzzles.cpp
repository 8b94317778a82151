// Solving, checking, shuffling and counting boards.
#include <algorithm>
#include <list>

#include <fewest/io/boards.hpp>
#include <fewest/tiles.hpp>

#include "core/call.hpp"
#include "core/words.hpp"
#include "support/choices.hpp"

namespace fewest::js {
namespace {

// A list of rows, of a board or of a goal.
Json rows_of(const auto& board) {
  Json rows = Json::array();
  for (auto row = board.tiles().begin(); row != board.tiles().end(); row += board.shape().cols)
    rows.push_back(std::vector<int>(row, row + board.shape().cols));
  return rows;
}

tiles::Notation notation_in(const Call& call) {
  return choice<tiles::Notation>(support::notation_names, call, "notation");
}

// There is no folder for tables, so the last few solvers are kept, and theirs with them.
tiles::Solver& solver_for(const tiles::PartialGoal& goal, tiles::Metric metric, Method method) {
  constexpr std::size_t most_kept = 3;
  struct Kept {
    tiles::PartialGoal goal;
    tiles::Metric metric;
    Method method;
    tiles::Solver solver;
  };
  static std::list<Kept> latest_first;
  const auto found = std::ranges::find_if(latest_first, [&](const Kept& each) {
    return each.goal == goal && each.metric == metric && each.method == method;
  });
  if (found != latest_first.end()) {
    latest_first.splice(latest_first.begin(), latest_first, found);
  } else {
    latest_first.push_front({goal, metric, method, tiles::Solver(goal, {.metric = metric, .method = method})});
  }
  if (latest_first.size() > most_kept) latest_first.pop_back();
  return latest_first.front().solver;
}

Json describe_solution(const tiles::Solution& solution, const GivenPuzzle& puzzle) {
  std::vector<Diagnostic> diagnostics = puzzle.warnings;
  diagnostics.insert(diagnostics.end(), solution.diagnostics.begin(), solution.diagnostics.end());
  return {{"status", to_string(solution.status)},
          {"cost", solution.start ? Json(solution.cost) : Json()},
          {"optimal", solution.optimal},
          {"lowerBound", solution.lower_bound},
          {"moves", solution.moves},
          {"solutions", solution.solutions},
          {"algorithm", solution.algorithm},
          {"stats", json_of(solution.stats)},
          {"diagnostics", json_of(diagnostics)},
          {"start", rows_of(puzzle.board)}};
}

void read_puzzle(const Call& call) {
  const GivenPuzzle puzzle = puzzle_in(call);
  call.reply.json = {{"board", rows_of(puzzle.board)},
                     {"goal", rows_of(puzzle.goal)},
                     {"isSolvable", puzzle.goal.example_reachable_from(puzzle.board).has_value()},
                     {"diagnostics", json_of(puzzle.warnings)}};
}

void solve_puzzle(const Call& call) {
  const bool wants_all = call.option("all", false), is_quick = call.option("quick", false);
  if (wants_all && is_quick) {
    throw Error(ErrorCode::unsupported, "a quick search finds one solution",
                {{.option = "all", .leave_out = true}, {.option = "quick", .leave_out = true}});
  }
  const GivenPuzzle puzzle = puzzle_in(call);
  tiles::Solver& solver = solver_for(puzzle.goal, metric_in(call), method_in(call));
  const auto solve = wants_all  ? &tiles::Solver::solve_all
                     : is_quick ? &tiles::Solver::solve_quickly
                                : &tiles::Solver::solve;
  call.reply.json = describe_solution((solver.*solve)(puzzle.board, call.options), puzzle);
}

void check_moves(const Call& call) {
  const GivenPuzzle puzzle = puzzle_in(call);
  const auto moves = io::read_moves(io::Input::text(call.text("moves"), "the moves"), notation_in(call)).moves;
  const tiles::Review review = tiles::check_moves(puzzle.board, puzzle.goal, moves, {metric_in(call)}, call.options);
  call.reply.json = {{"solved", review.solved},
                     {"length", review.length},
                     {"illegalMove", review.illegal_move ? Json(*review.illegal_move) : Json()},
                     {"fault", review.fault},
                     {"wasted", review.wasted ? Json(*review.wasted) : Json()},
                     {"shortest", describe_solution(review.shortest, puzzle)},
                     {"diagnostics", json_of(review.diagnostics)}};
}

void write_moves(const Call& call) {
  call.reply.json = tiles::write_moves(puzzle_in(call).board, call.text("moves"), notation_in(call), metric_in(call));
}

tiles::PartialGoal goal_in(const Call& call) {
  return io::parse_goal(call.option<std::string>("goal", "last"), io::parse_size(call.text("size")));
}

void generate_board(const Call& call) {
  call.reply.json = rows_of(tiles::generate(goal_in(call).example(), call.json.at("seed")));
}

void take_census(const Call& call) {
  const tiles::PartialGoal goal = goal_in(call);
  if (!goal.is_whole()) throw Error(ErrorCode::unsupported, "a census counts from one board, not from a partial goal");
  tiles::CensusSettings settings{metric_in(call)};
  if (call.json.contains("depth")) settings.depth = call.option("depth", 0);
  const tiles::Census census = tiles::census(goal.example(), settings, call.options);
  Json farthest = Json::array();
  for (const tiles::Board& board : census.farthest) farthest.push_back(rows_of(board));
  call.reply.json = {{"status", to_string(census.status)},
                     {"counts", census.counts},
                     {"farthest", farthest},
                     {"algorithm", census.algorithm},
                     {"stats", json_of(census.stats)},
                     {"diagnostics", json_of(census.diagnostics)}};
}

[[maybe_unused]] const bool are_puzzles_offered = offer({
    {"readPuzzle", read_puzzle},
    {"solve", solve_puzzle},
    {"checkMoves", check_moves},
    {"writeMoves", write_moves},
    {"generateBoard", generate_board},
    {"census", take_census},
});

}  // namespace
}  // namespace fewest::js
