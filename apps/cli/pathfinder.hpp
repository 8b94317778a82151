// Routes by whichever method the flags ask for. One for each thread.
#pragma once

#include <optional>

#include "cli/maze_input.hpp"

namespace fewest::cli {

class Pathfinder {
 public:
  // Throws Error if the method cannot serve the rules.
  Pathfinder(const MazeInput& input, const Arguments& arguments, bool needs_events = false)
      : nearest_(arguments.nearest),
        method_(plain_method(arguments, grid::steps_cost_the_same(input.reading.map, input.rules), needs_events)),
        router_(input.reading.map, input.rules, method_.value_or(Method{})) {}

  void expect(std::uint64_t queries) { router_.expect(queries); }

  grid::Route route(const grid::Ends& from, const grid::Ends& to, const Options& options,
                    const EventObserver<grid::Cell>& watcher = {}) {
    router_.observe(watcher);
    return nearest_ ? router_.nearest(from, to, options) : router_.route(from, to, options);
  }

  [[nodiscard]] const std::optional<Method>& method() const { return method_; }

 private:
  bool nearest_;
  std::optional<Method> method_;
  grid::Router router_;
};

}  // namespace fewest::cli
