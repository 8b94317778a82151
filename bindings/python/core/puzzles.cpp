// The solver, the review of a solution, the census and the cache of tables. Each answer is a dict of the fields of its
// Python class.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>

#include <cmath>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <fewest/draw.hpp>

#include "core/call.hpp"
#include "core/figures.hpp"
#include "core/puzzle_words.hpp"
#include "core/records.hpp"
#include "core/shared.hpp"

namespace fewest::python {
namespace {

using Folder = std::optional<std::filesystem::path>;

nb::dict describe_solution(const tiles::Solution& solution) {
  nb::dict fields;
  fields["status"] = to_python(solution.status);
  fields["cost"] = solution.start ? nb::cast(solution.cost) : nb::cast(HUGE_VAL);
  fields["optimal"] = solution.optimal;
  fields["lower_bound"] = solution.lower_bound;
  fields["moves"] = solution.moves;
  fields["solutions"] = nb::tuple(nb::cast(solution.solutions));
  fields["algorithm"] = solution.algorithm;
  fields["stats"] = to_python(solution.stats);
  fields["diagnostics"] = to_python(solution.diagnostics);
  return fields;
}

nb::list describe_tables(const tiles::TableReport& report) {
  require_not_stopped(report.status);
  nb::list files;
  for (const tiles::TableFile& file : report.files)
    files.append(nb::make_tuple(file.path, file.bytes, file.fault ? to_python(*file.fault) : nb::none()));
  return files;
}

class Solver {
 public:
  Solver(const Tiles& goal, std::string_view metric, const Folder& cache, std::string_view algorithm,
         std::string_view visited)
      : goal_(goal_of(goal)),
        settings_{metric_named(metric), cache.value_or(""), method_named(algorithm, visited)},
        solver_(goal_, settings_) {}

  template <auto Solve>
  nb::dict solve(const Tiles& tiles, const Limits& limits) {
    const tiles::Board board = board_of(tiles);
    return describe_solution(in_turn(limits, [&](const Options& options) { return (solver_.*Solve)(board, options); }));
  }

  // The tuned solver has no events. So unless a method was chosen, a plainer search is shown if one is small enough.
  nb::tuple record(const Tiles& tiles, const Limits& limits) {
    const draw::Puzzle puzzle{board_of(tiles), goal_, settings_.metric};
    std::optional<draw::Recording> recording;
    const tiles::Solution solution = in_turn(limits, [&](const Options& options) {
      if (settings_.method != Method{}) {
        tiles::Solver observed(goal_, settings_);
        observed.observe(recording.emplace(goal_.shape(), settings_.method));
        return observed.solve(puzzle.board, options);
      }
      tiles::Solution tuned = solver_.solve(puzzle.board, options);
      const auto small = tuned ? draw::record_small_search(puzzle, options) : std::nullopt;
      if (small) recording = small->recording;
      return small ? small->solution : tuned;
    });
    return nb::make_tuple(describe_solution(solution), recording);
  }

  [[nodiscard]] nb::dict check_moves(const Tiles& tiles, const std::string& text, std::string_view notation,
                                     const Limits& limits) const {
    const tiles::Board board = board_of(tiles);
    const std::vector moves = moves_in(text, notation);
    const tiles::Review review = run(limits, work_for(limits), [&](const Options& options) {
      return tiles::check_moves(board, goal_, moves, settings_, options);
    });
    nb::dict fields;
    fields["solved"] = review.solved;
    fields["length"] = review.length;
    fields["illegal_move"] = review.illegal_move;
    fields["fault"] = to_python(review.fault);
    fields["wasted"] = review.wasted;
    fields["shortest"] = describe_solution(review.shortest);
    fields["diagnostics"] = to_python(review.diagnostics);
    return fields;
  }

  [[nodiscard]] nb::tuple compare(const Tiles& tiles, bool record, const Limits& limits) const {
    const draw::Puzzle puzzle{board_of(tiles), goal_, settings_.metric};
    const auto compare = [&](const Options& options) {
      return draw::compare(puzzle, {options, record, settings_.cache});
    };
    return describe_comparison(run(limits, Work::threaded, compare), nullptr);
  }

  [[nodiscard]] nb::list build_tables(const Limits& limits) const {
    return describe_tables(run(limits, work_for(limits),
                               [&](const Options& options) { return tiles::build_tables(goal_, settings_, options); }));
  }

 private:
  tiles::Solution in_turn(const Limits& limits, auto work) {
    const Claim claim(gate_, Use::changes);
    return run(limits, work_for(limits), work);
  }

  tiles::PartialGoal goal_;
  tiles::Settings settings_;
  tiles::Solver solver_;
  Gate gate_{"solver"};
};

nb::dict take_census(const Tiles& tiles, std::string_view metric, std::optional<int> depth, const Folder& checkpoint,
                     double checkpoint_every, const Limits& limits) {
  const tiles::Board goal = board_of(tiles);
  const tiles::CensusSettings settings{metric_named(metric), depth, checkpoint.value_or(""), checkpoint_every};
  const tiles::Census census =
      run(limits, work_for(limits), [&](const Options& options) { return tiles::census(goal, settings, options); });
  nb::list farthest;
  for (const tiles::Board& board : census.farthest) farthest.append(tiles_of(board));
  nb::dict fields;
  fields["status"] = to_python(census.status);
  fields["counts"] = census.counts;
  fields["farthest"] = farthest;
  fields["resumed_at"] = census.resumed_at;
  fields["algorithm"] = census.algorithm;
  fields["stats"] = to_python(census.stats);
  fields["diagnostics"] = to_python(census.diagnostics);
  return fields;
}

nb::list verify_tables(const std::filesystem::path& cache, const Limits& limits) {
  return describe_tables(
      run(limits, work_for(limits), [&](const Options& options) { return tiles::verify_tables(cache, options); }));
}

}  // namespace

void bind_puzzles(nb::module_& module) {
  nb::class_<Solver>(module, "Solver")
      .def(nb::init<const Tiles&, std::string_view, const Folder&, std::string_view, std::string_view>())
      .def("solve", &Solver::solve<&tiles::Solver::solve>)
      .def("solve_all", &Solver::solve<&tiles::Solver::solve_all>)
      .def("solve_quickly", &Solver::solve<&tiles::Solver::solve_quickly>)
      .def("record", &Solver::record)
      .def("check_moves", &Solver::check_moves)
      .def("compare", &Solver::compare)
      .def("build_tables", &Solver::build_tables);
  module.def("census", take_census)
      .def("default_cache",
           [] {
             const std::filesystem::path cache = tiles::default_cache();
             return cache.empty() ? Folder() : cache;
           })
      .def("list_tables", [](const std::filesystem::path& cache) { return describe_tables(tiles::list_tables(cache)); })
      .def("clear_tables",
           [](const std::filesystem::path& cache) { return describe_tables(tiles::clear_tables(cache)); })
      .def("verify_tables", verify_tables);
}

}  // namespace fewest::python
