// Queries are taken as they arrive, a chunk at a time. The threads share out a chunk, and whichever
// finishes the next answer in order prints it.
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <deque>
#include <filesystem>
#include <mutex>

#include <fewest/search/error.hpp>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/pathfinder.hpp"
#include "draw/outcome.hpp"
#include "draw/route_text.hpp"
#include "io/line_reader.hpp"
#include "io/queries.hpp"
#include "platform/threads.hpp"

namespace fewest::cli {
namespace {

constexpr std::size_t most_routes_drawn = 1000;

struct Job {
  grid::Cell start, goal;
  std::optional<double> expected;
  std::string fault;  // If the line is bad.

  bool done = false;
  std::string text;
  ExitCode code = success;
  bool found = false;
  Stats stats;
  grid::Waypoints waypoints;  // If it is to be drawn.
};

class Routes {
 public:
  Routes(const MazeInput& input, const Arguments& arguments, Console& console)
      : input_(input),
        arguments_(arguments),
        console_(console),
        name_(arguments.words[1] == "-" ? "standard input" : arguments.words[1]) {
    const grid::Rules& rules = input.rules;
    compares_ = rules.diagonals == grid::Diagonals::strict &&
                std::abs(rules.diagonal_cost - std::numbers::sqrt2) < 1e-6 && rules.radius < 1 &&
                !arguments.reading.weights && !arguments.nearest;
    while (pathfinders_.size() < platform::thread_count({.threads = arguments.threads}))
      pathfinders_.emplace_back(input, arguments);
    std::error_code not_a_file;
    file_bytes_ = std::filesystem::file_size(arguments.words[1] == "-" ? "/dev/stdin" : name_, not_a_file);
    if (not_a_file) file_bytes_ = 0;
  }

  ExitCode run() {
    const auto take = [&](const io::Line& line) {
      add(line);
      return !Task::was_cancelled();
    };
    if (arguments_.words[1] == "-") {
      io::for_each_line(platform::InputFile(platform::InputFile::StandardInput{}), name_, take,
                        [&] { answer_chunk(); });
    } else {
      io::for_each_line(name_, take, [&] { answer_chunk(); });
    }
    if (answered_ == 0 && !Task::was_cancelled())
      throw Error(io::located(name_, 0, "it is empty: there are no queries"));
    write_outputs(arguments_, console_, [&](show::Output& out, std::string_view kind) {
      write_drawing(out, kind, show::draw_routes(input_.maze(), drawn_));
    });
    if (arguments_.print == Print::summary && !arguments_.json) print_totals();
    return worst_;
  }

 private:
  void add(const io::Line& line) {
    bytes_read_ += line.text.size() + 1;
    Job job;
    try {
      const auto query = io::query_in(line, answered_ + jobs_.size() == 0);
      if (!query) return;
      const auto& [a, b, c, d] = query->ends;
      if (query->expected) check_size(*query, line.number);
      job.start = query->expected ? input_.cell_in_file(b, a) : input_.cell_at(a, b);
      job.goal = query->expected ? input_.cell_in_file(d, c) : input_.cell_at(c, d);
      if (compares_) job.expected = query->expected;
    } catch (const Error& fault) {
      job.fault = io::located(name_, line.number, fault.what());
    }
    jobs_.push_back(std::move(job));
  }

  void check_size(const io::Query& query, std::size_t line) {
    const grid::Map& map = input_.reading.map;
    if ((query.map_size[0] == map.cols() && query.map_size[1] == map.rows()) || std::exchange(warned_of_size_, true))
      return;
    console_.note(io::located(
        name_, line,
        fmt::format("warning: the scenario is for a map {} wide and {} high, but this one is {} wide and {} high",
                    query.map_size[0], query.map_size[1], map.cols(), map.rows())));
  }

  // Judged from the file's size, if it has one.
  [[nodiscard]] std::size_t expected_total() const {
    return (answered_ + jobs_.size() - printed_) * std::max(file_bytes_, bytes_read_) / bytes_read_;
  }

  void answer_chunk() {
    if (jobs_.empty()) return;
    Task task(arguments_, console_);
    const auto report = std::exchange(task.options.progress, {});
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> next_pathfinder = 0;
    const std::size_t coming = expected_total() - answered_;
    platform::on_threads(static_cast<unsigned>(std::min(pathfinders_.size(), jobs_.size())), [&] {
      Pathfinder& pathfinder = pathfinders_[next_pathfinder++];
      Options options = task.options;
      if (report)
        options.progress = [&](const Progress& progress) {
          const std::scoped_lock lock(printing_);
          report(progress);
        };
      for (std::size_t i = next++; i < jobs_.size() && !Task::was_cancelled(); i = next++) {
        if (file_bytes_ > 0) pathfinder.expect(coming - i);
        if (jobs_[i].fault.empty()) answer(jobs_[i], pathfinder.route(jobs_[i].start, jobs_[i].goal, options));
        const std::scoped_lock lock(printing_);
        jobs_[i].done = true;
        for (; printed_ < jobs_.size() && jobs_[printed_].done; ++printed_) print(jobs_[printed_]);
        show_progress();
      }
    });
    jobs_.clear();
    printed_ = 0;
    console_.out.flush();
  }

  void answer(Job& job, const grid::Route& route) const {
    const bool differs =
        job.expected && !(route && io::matches(route.cost, *job.expected)) && exit_code(route.status) <= no_answer;
    job.code = differs ? no_answer : exit_code(route.status);
    job.found = static_cast<bool>(route);
    job.stats = route.stats;
    if (!arguments_.outputs.empty()) job.waypoints = route.waypoints;
    const show::Journey journey(route, job.start, job.goal);
    show::Output out([&](std::string_view text) { job.text += text; });
    if (arguments_.json) {
      show::Record record(out);
      show::add_route(record, journey, input_.units);
      if (job.expected) record.add("expected", *job.expected).add("matches", route && !differs);
      record.end();
    } else if (arguments_.print == Print::summary) {
      show::print_line(out, journey, input_.units, differs ? job.expected : std::nullopt);
    } else if (!route) {
      out.write(arguments_.print == Print::path ? "\n" : "-1\n");
    } else if (arguments_.print == Print::length) {
      out.print("{}\n", input_.units.scaled(route.length()));
    } else if (arguments_.print == Print::moves) {
      show::print_moves(out, route, input_.units);
    } else {
      show::print_path(out, route, input_.units);
      out.write("\n");
    }
    out.flush();
  }

  void print(Job& job) {
    if (!job.fault.empty()) {
      if (!arguments_.json && arguments_.print != Print::summary)
        console_.out.write(arguments_.print == Print::path ? "\n" : "-1\n");
      job.code = console_.fail(bad_input, job.fault);
    }
    console_.out.write(std::exchange(job.text, {}));
    worst_ = std::max(worst_, job.code);
    ++answered_;
    if (!job.waypoints.empty() && drawn_.size() < most_routes_drawn) drawn_.push_back(std::move(job.waypoints));
    found_ += job.found ? 1 : 0;
    compared_ += job.expected ? 1 : 0;
    matched_ += job.expected && job.code == success ? 1 : 0;
    seconds_ += job.stats.seconds;
    setup_seconds_ += job.stats.setup_seconds;
  }

  void show_progress() {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_progress_ < std::chrono::milliseconds(100)) return;
    last_progress_ = now;
    console_.out.flush();
    console_.progress(support::counted(answered_, "route") +
                      (file_bytes_ > 0 ? " of about " + support::grouped(expected_total()) : ""));
  }

  void print_totals() {
    console_.out.print("{} of {} found, in {} each after {} of set-up.\n", support::grouped(found_),
                       support::counted(answered_, "route"),
                       support::in_time(seconds_ / static_cast<double>(std::max<std::size_t>(answered_, 1))),
                       support::in_time(setup_seconds_));
    if (compared_ > 0)
      console_.out.print("{} of {} match the scenario.\n", support::grouped(matched_),
                         support::counted(compared_, "cost"));
  }

  const MazeInput& input_;
  const Arguments& arguments_;
  Console& console_;
  std::string name_;
  bool compares_ = false;  // The rules are those that scenarios assume.
  bool warned_of_size_ = false;
  std::size_t file_bytes_ = 0, bytes_read_ = 0;
  std::deque<Pathfinder> pathfinders_;
  std::vector<Job> jobs_;

  std::mutex printing_;  // For all below, and the console.
  std::size_t printed_ = 0;
  std::size_t answered_ = 0, found_ = 0, compared_ = 0, matched_ = 0;
  double seconds_ = 0, setup_seconds_ = 0;
  ExitCode worst_ = success;
  std::vector<grid::Waypoints> drawn_;
  std::chrono::steady_clock::time_point last_progress_ = std::chrono::steady_clock::now();
};

}  // namespace

ExitCode routes(const Arguments& arguments, Console& console) {
  if (arguments.words.size() != 2) throw Error("routes needs a map and a file of queries (see fewest routes --help)");
  if (arguments.words[0] == "-" && arguments.words[1] == "-")
    throw Error("only one of the map and the queries can be standard input");
  require_outputs(arguments, {"png", "svg"});
  const MazeInput input(arguments.words[0], arguments, console);
  input.describe(console);
  return Routes(input, arguments, console).run();
}

}  // namespace fewest::cli
