// What -o and --watch make of a route and its search.
#pragma once

#include <optional>

#include "cli/maze_input.hpp"
#include "draw/pictures/spread.hpp"
#include "draw/trace.hpp"

namespace fewest::cli {

class MazeOutputs {
 public:
  // The method is that of the search whose events will come, if any will.
  MazeOutputs(const MazeInput& input, std::optional<Method> method, const Arguments& arguments, Console& console);

  void operator()(EventKind what, const event::Visit<grid::Cell>& visit);

  void finish(const show::Journey& journey);

 private:
  const MazeInput& input_;
  const Arguments& arguments_;
  Console& console_;
  std::optional<show::Tracer> tracer_;
  std::optional<show::Spread> for_gif_;
  std::optional<show::Spread> for_terminal_;
};

}  // namespace fewest::cli
