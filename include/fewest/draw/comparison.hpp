// One problem under each algorithm and visited set.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include <fewest/draw/figure.hpp>
#include <fewest/draw/maps.hpp>
#include <fewest/draw/puzzles.hpp>
#include <fewest/grid/router.hpp>
#include <fewest/search/method.hpp>
#include <fewest/search/options.hpp>
#include <fewest/search/result.hpp>

namespace fewest::draw {

/// How one method did.
struct Trial {
  Method method{};  ///< Its visited set is `automatic` only if it has none to choose.
  Status status = Status::unreachable;
  Stats stats{};            ///< A very short run is repeated, and has the least of its times.
  std::int64_t length = 0;  ///< In moves, or steps from cell to cell or room to room; 0 unless found.
  double cost = 0;          ///< In the same unit.
  bool optimal = false;
  bool compares_algorithms = false;    ///< It is one of the trials that differ in their algorithm.
  bool compares_visited_sets = false;  ///< It is one of the breadth-first searches, which differ in their visited set.
};

struct CompareSettings {
  /// Each trial has these to itself. Some methods take very long, so keep a limit on the time or the nodes.
  Options budgets{.max_time = 2};
  bool record = false;            ///< Run each algorithm once more to record it, which gives the figure HTML.
  std::filesystem::path cache{};  ///< As in tiles::Settings.
};

namespace detail {
struct Race;
}

/// The answer of compare(). A trial that meets a budget says so, and the comparison goes on.
struct Comparison {
  Status status = Status::complete;  ///< Or `cancelled`, and then it has the trials so far.
  std::vector<Trial> trials{};
  std::shared_ptr<const detail::Race> race{};  ///< The recorded searches, if they were asked for.
};

/// Runs depth-first, breadth-first, bidirectional and informed searches, and then the tuned one. Breadth-first search
/// is run under each visited set. Throws Error as a Router or a Solver would.
Comparison compare(const MapView& map, const grid::Rules& rules, const grid::Ends& from, const grid::Ends& to,
                   const CompareSettings& settings = {});
Comparison compare(const Puzzle& puzzle, const CompareSettings& settings = {});

/// Charts as PNG or SVG. If the searches were recorded, HTML runs them side by side.
Figure of_comparison(const Comparison& comparison, const Labels& labels = {});

}  // namespace fewest::draw
