#include "cli/terminal/task.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <tuple>

#include <fewest/system.hpp>

#include "support/words.hpp"

namespace fewest::cli {
namespace {

// These are shared with the interrupt's handler.
std::atomic<bool> interrupted = false;
std::atomic<int> live_tasks = 0;

void handle_interrupt() {
  if (live_tasks > 0 && !interrupted.exchange(true)) return;
  std::ignore = platform::write_to(platform::StandardStream::error, "\nfewest: cancelled\n");
  platform::exit_at_once(cancelled);
}

// The progress line. Its estimates are for the present stretch of work: one phase, at one lower bound.
class ProgressText {
 public:
  std::string operator()(const Progress& now) {
    constexpr double least_seconds_to_judge_by = 0.5;
    const double fraction = now.fraction.value_or(0);
    if (now.phase != phase_ || now.lower_bound != first_.lower_bound || fraction < first_.fraction.value_or(0)) {
      phase_ = now.phase;
      first_ = now;
    }
    const double seconds = now.seconds - first_.seconds;
    const double gained = fraction - first_.fraction.value_or(0);
    const bool is_expanding = now.expanded > first_.expanded && seconds > 0;

    std::string text = fmt::format("{}, {}", now.phase, support::in_time(now.seconds));
    if (now.lower_bound > 0) text += fmt::format(": at least {:.10g}", now.lower_bound);
    if (now.best) text += fmt::format(", best {:.10g}", *now.best);
    if (is_expanding)
      text += fmt::format(", {:.3g}M nodes/s", static_cast<double>(now.expanded - first_.expanded) / seconds / 1e6);
    if (now.fraction) text += fmt::format(", {:.0f}%", fraction * 100);
    if (gained > 0 && seconds > least_seconds_to_judge_by)
      text += fmt::format(", {} to go", support::in_time(std::ceil((1 - fraction) / gained * seconds)));
    return text;
  }

 private:
  std::string phase_;
  Progress first_;  // The first report of the stretch.
};

}  // namespace

Task::Task(const Arguments& arguments, Console& console) : arguments_(arguments), console_(console) { ++live_tasks; }

Task::~Task() {
  --live_tasks;
  console_.clear_progress();
}

Options Task::for_a_search(double default_max_time) const {
  // It is measured once, when the input has been read. Later, the tables that a batch keeps would be missing from it,
  // and yet count against it.
  static const std::size_t free_memory = default_max_memory();
  Options options = for_a_file();
  options.max_time = arguments_.max_time.value_or(default_max_time);
  options.max_nodes = arguments_.max_nodes.value_or(options.max_nodes);
  options.max_memory = arguments_.max_memory.value_or(free_memory);
  options.threads = arguments_.threads;
  return options;
}

Options Task::for_a_file() const {
  Options options = for_a_stream();
  if (arguments_.max_time) options.max_time = std::max(*arguments_.max_time, least_seconds_for_a_file);
  if (console_.shows_progress()) {
    options.progress = [&console = console_, text = ProgressText()](const Progress& now) mutable {
      console.progress(text(now));
    };
  }
  return options;
}

Options Task::for_a_stream() const { return {.cancel = &interrupted}; }

void Task::catch_interrupts() { platform::on_interrupt(handle_interrupt); }

bool Task::was_cancelled() { return interrupted; }

}  // namespace fewest::cli
