// Routes by whichever method the flags ask for. One for each thread.
#pragma once

#include <optional>

#include "cli/maze_input.hpp"
#include "grid/navigator.hpp"
#include "grid/plain.hpp"

namespace fewest::cli {

class Pathfinder {
 public:
  // Throws Error if the method cannot serve the rules.
  Pathfinder(const MazeInput& input, const Arguments& arguments, bool needs_events = false)
      : input_(input),
        nearest_(arguments.nearest),
        method_(plain_method(arguments, grid::steps_cost_the_same(input.reading.map, input.rules), needs_events)),
        navigator_(input.reading.map, input.rules) {
    if (!method_ || method_->algorithm != Algorithm::jps) return;
    navigator_.insist_on_jumps();
    method_.reset();
  }

  void expect(std::uint64_t queries) { navigator_.expect(queries); }

  // Only the generic engine has events. For it, --nearest settles the goal first.
  grid::Route route(const grid::Ends& from, const grid::Ends& to, const Options& options,
                    const grid::Watcher& watcher = {}) {
    if (!method_) return navigator_.route(from, to, options, nearest_);
    const grid::Route nearest = nearest_ ? navigator_.route(from, to, options, true) : grid::Route{};
    grid::Route route =
        grid::route_plainly(input_.reading.map, input_.rules, from, nearest.nearest ? nearest.waypoints.back() : to,
                            *method_, options, watcher);
    route.nearest = route && nearest.nearest;
    return route;
  }

  [[nodiscard]] const std::optional<Method>& method() const { return method_; }

 private:
  const MazeInput& input_;
  bool nearest_;
  std::optional<Method> method_;
  grid::detail::Navigator navigator_;
};

}  // namespace fewest::cli
