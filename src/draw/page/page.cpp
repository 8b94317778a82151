#include "draw/page/page.hpp"

#include "draw/comparison/trial.hpp"

namespace fewest::draw {

Page page_of_route(MapProblem problem, const grid::Route& route, std::shared_ptr<const Trace> trace, Method method,
                   Meter& meter) {
  ShownSearch search = show_search(std::move(trace), method, route, meter);
  if (route && is_centred(problem.view)) search.line = line_of(problem.view, route, meter);
  std::string verdict = verdict_of(problem.view, route);
  return {std::move(problem), route.status, std::move(verdict), {std::move(search)}};
}

Page page_of_solution(const Puzzle& puzzle, const tiles::Solution& solution, std::shared_ptr<const Trace> trace,
                      Method method, Meter& meter) {
  Page page{PuzzleProblem{puzzle, solution.moves}, solution.status, verdict_of(solution)};
  if (trace && !trace->events().empty())
    page.searches = {show_search(std::move(trace), method, puzzle, solution, meter)};
  return page;
}

}  // namespace fewest::draw
