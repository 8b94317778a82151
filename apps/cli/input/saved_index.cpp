#include "cli/input/saved_index.hpp"

#include <chrono>
#include <string>
#include <utility>

#include "cli/terminal/task.hpp"

namespace fewest::cli {
namespace {

// A router cannot know which file its index came from.
void use_index_from(const std::string& file, const grid::Index& index, auto& router) {
  try {
    router.use(index);
  } catch (const Error& error) {
    Diagnostic fault = error.diagnostic();
    fault.file = file;
    fault.remedies.push_back({"index", "FILE", "that fewest prepare saved with the same map and flags"});
    throw Error(std::move(fault));
  }
}

}  // namespace

void check_index_flag(const Arguments& arguments) {
  if (!arguments.index) return;
  const Remedy without_index{.option = "index", .leave_out = true};
  if (arguments.index->empty() || *arguments.index == "-")
    throw Error(ErrorCode::invalid_argument, "an index is read only from a named file", {{"index", "FILE"}});
  if (arguments.batch)
    throw Error(ErrorCode::unsupported, "an index is for one maze",
                {without_index, {.option = "batch", .leave_out = true}});
  if (arguments.method.algorithm != Algorithm::automatic)
    throw Error(ErrorCode::unsupported, "an index serves only the automatic choice of algorithm",
                {{.option = "algorithm", .leave_out = true}, without_index});
  if (arguments.method != Method{})
    throw Error(ErrorCode::unsupported, "a search with a chosen visited set uses no index",
                {{.option = "visited", .leave_out = true}, without_index});
}

template <class Router>
double use_saved_index(Router& router, const Arguments& arguments, Console& console) {
  using Clock = std::chrono::steady_clock;
  if (!arguments.index) return 0;
  const Task task(arguments, console);
  Options options = task.for_a_search();  // The memory is a search's, and the time is a file's.
  options.max_time = task.for_a_file().max_time;

  const Clock::time_point began = Clock::now();
  const grid::Index index = grid::Index::load(*arguments.index, options);
  if (index.status == Status::memory_limit) {
    console.warn({ErrorCode::too_large,
                  "the index does not fit in the memory budget, so it is not used",
                  {{.option = "max_memory", .purpose = "with a larger size"}},
                  *arguments.index});
  } else {
    require_complete(index.status, *arguments.index);
    use_index_from(*arguments.index, index, router);
  }
  return std::chrono::duration<double>(Clock::now() - began).count();
}

template double use_saved_index(grid::Router&, const Arguments&, Console&);
template double use_saved_index(grid::AnyAngleRouter&, const Arguments&, Console&);

}  // namespace fewest::cli
