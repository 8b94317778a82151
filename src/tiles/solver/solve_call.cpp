#include "tiles/solver/solve_call.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include <fewest/detail/meter.hpp>

#include "support/shared_meter.hpp"
#include "tiles/suboptimal/incumbent.hpp"

namespace fewest::tiles {
namespace {

// How many times as many nodes an iteration has as the one before. The progress report uses the growth that was
// measured instead, once the iterations are large enough to show it.
constexpr double usual_growth = 6;
constexpr double nodes_to_measure_growth = 1'000;

// Now and then IDA* pauses for a beam search, which runs inside the meter's progress callback. Each beam is as wide as
// the time so far pays for, and the time between them grows, so that together they take a small and steady share of it.
constexpr double first_beam_seconds = 0.25;
constexpr double beam_time_factor = 4;
constexpr double beam_width_per_second = 1'500;
constexpr std::size_t widest_beam = 100'000;

// A call that is stopped before any of those still runs this one, which takes a few milliseconds.
constexpr std::size_t fallback_beam_width = 200;

// Ample for a listed solution: its letters, of which a multi-tile move has several, and the sets that keep track of it.
constexpr std::size_t listed_bytes_per_move = 3;
constexpr std::size_t listed_bytes_per_solution = 100;

constexpr double no_more_beams = std::numeric_limits<double>::infinity();

class SolveCall {
 public:
  SolveCall(SolverState& state, const Board& board, Aim aim, const Options& options)
      : frame_(state.frame),
        schedule_(state.schedule),
        thresholds_(state.thresholds),
        ranks_(aim == Aim::quick ? platform::Communicator::alone() : *state.ranks),
        board_(board),
        start_(frame_.position_of(board)),
        aim_(aim),
        given_(options),
        options_(options),
        next_beam_at_(aim == Aim::quick ? no_more_beams : first_beam_seconds) {
    if (ranks_.rank() == 0) options_.progress = [this](const Progress& progress) { on_progress(progress); };
  }
  SolveCall(const SolveCall&) = delete;
  SolveCall& operator=(const SolveCall&) = delete;

  Solution run() {
    meter_.run(solution_, [&] { aim_ == Aim::quick ? solve_suboptimally() : solve_optimally(); });
    if (!first_found_ && !incumbent_) fall_back();
    fill_in_solution();
    return std::move(solution_);
  }

 private:
  // Even a call that is stopped at once goes round one time, for the heuristic's lower bound.
  void solve_optimally() {
    schedule_.begin_call(meter_);
    std::unique_ptr<IdaSearch> search;
    double growth = usual_growth;
    do {
      // Every rank pays for its databases at the same time, so they are weighed against one rank's share of the nodes.
      const auto ranks = static_cast<double>(ranks_.size());
      const auto last_nodes = static_cast<double>(last_.nodes);
      const bool is_upgraded =
          schedule_.upgrade_if_due(last_nodes * usual_growth / ranks, meter_, solution_.diagnostics);
      if (is_upgraded || !search) search = schedule_.make_search(start_, aim_ == Aim::all);
      expected_nodes_ = last_nodes * growth / ranks;
      run_iteration(*search, meter_);
      schedule_.record_search(last_.nodes / ranks_.size());
      if (!is_upgraded && last_nodes > nodes_to_measure_growth) growth = static_cast<double>(last_.nodes) / last_nodes;
    } while (!first_found_ && !meter_.stopped());
  }

  void solve_suboptimally() {
    probe();
    if (first_found_) return;
    solution_.algorithm = "beam";
    const auto keep_going = [&](double /*fraction*/) { return meter_.alive(); };
    if (find_incumbent(keep_going)) run_beam({thresholds_.quick_beam_width, keep_going}, meter_.stats);
  }

  // A bounded IDA* with the databases in hand. It is enough for a shallow scramble, and it raises the lower bound.
  void probe() {
    Options bounded = given_;
    bounded.max_nodes = std::min(bounded.max_nodes, thresholds_.probe_nodes);
    bounded.threads = 1;
    detail::Meter meter(bounded);
    const std::unique_ptr<IdaSearch> search = schedule_.make_search(start_, false);
    while (!first_found_ && !meter.stopped()) run_iteration(*search, meter);
    meter_.stats = meter.stats;
  }

  // Searches at the lower bound, and raises that if the search ends without a solution.
  void run_iteration(IdaSearch& search, detail::Meter& meter) {
    int& bound = solution_.lower_bound;
    bound = static_cast<int>(ranks_.max_of(std::max(bound, search.estimate())));
    solution_.algorithm = search.uses_databases() ? "ida+tables" : "ida";
    meter.progress.lower_bound = bound;
    if (bound == 0) return add_solution("");

    const std::size_t most_listed = meter.room() / (listed_bytes_per_move * bound + listed_bytes_per_solution);
    const auto on_solution = [&](const Moves& steps) {
      add_solution(frame_.letters_of(steps));
      return aim_ == Aim::all && listed_.size() <= most_listed;
    };
    const bool is_stopped = ranks_.any(!meter.alive());
    const bool is_for_rank_0 = ranks_.any(!search.uses_databases() || last_.nodes < thresholds_.nodes_worth_sharing);
    expanded_before_iteration_ = meter.stats.expanded;
    if (!is_stopped && is_for_rank_0) {
      ranks_.each([&] {
        if (ranks_.rank() == 0) search.search({bound, last_, meter, on_solution});
      });
    } else if (!is_stopped) {
      search.search({bound, last_, meter, on_solution, ranks_});
    }
    if (listed_.size() > most_listed) meter.stop(Status::memory_limit);
    last_.nodes = meter.stats.expanded - expanded_before_iteration_;
    if (ranks_.size() > 1) share_results(meter);

    // In the single-tile metric, every solution's length has the estimate's parity.
    if (!first_found_ && !meter.stopped()) bound += frame_.puzzle().is_multi_tile() ? 1 : 2;
  }

  // Solutions are put in order as they come, so that the work of listing them is inside the search's budget.
  void add_solution(std::string letters) {
    if (!first_found_) first_found_ = letters;
    if (aim_ == Aim::all) listed_.insert(std::move(letters));
  }

  // Gives every rank the solutions, the node counts and any reason for stopping that the others have.
  void share_results(detail::Meter& meter) {
    constexpr std::uint64_t end_of_solution = 0;
    platform::Words found;
    const auto pack = [&](const std::string& letters) {
      found.insert(found.end(), letters.begin(), letters.end());
      found.push_back(end_of_solution);
    };
    if (aim_ != Aim::all && first_found_) pack(*first_found_);
    for (const std::string& letters : listed_) pack(letters);
    std::string letters;
    for (const std::uint64_t word : ranks_.gather(found)) {
      if (word == end_of_solution) {
        add_solution(std::exchange(letters, {}));
      } else {
        letters += static_cast<char>(word);
      }
    }

    const std::uint64_t own_expanded = last_.nodes;
    last_.nodes = ranks_.sum_of(own_expanded);
    std::ignore = meter.spend(last_.nodes - own_expanded);
    generated_by_all_ += ranks_.sum_of(meter.stats.generated - generated_by_all_);
    meter.stats.generated = generated_by_all_;
    support::agree_on_stop(meter, ranks_);
  }

  // The meter calls this about ten times a second, on whichever thread is reporting to it.
  void on_progress(Progress progress) {
    if (progress.seconds >= next_beam_at_) pause_for_beam(progress.seconds);
    if (!given_.progress) return;
    if (incumbent_) progress.best = incumbent_->length();
    const bool is_searching = progress.phase == Progress{}.phase;
    if (is_searching && expected_nodes_ > 0) {
      constexpr double nearly_done = 0.99;  // The iteration may be larger than expected.
      const double by_nodes = static_cast<double>(progress.expanded - expanded_before_iteration_) / expected_nodes_;
      progress.fraction = std::max(progress.fraction.value_or(0), std::min(by_nodes, nearly_done));
    }
    given_.progress(progress);
  }

  // Meter::alive() will not do inside the meter's own callback, or once a node budget has stopped it.
  [[nodiscard]] support::KeepGoing until_deadline_or_cancel() const {
    return [this](double /*fraction*/) {
      return meter_.elapsed() < given_.max_time && (given_.cancel == nullptr || !*given_.cancel);
    };
  }

  // Its nodes are not counted, because how many there are depends on the clock.
  void pause_for_beam(double seconds) {
    const auto width = static_cast<std::size_t>(std::min<double>(seconds * beam_width_per_second, widest_beam));
    next_beam_at_ = width < widest_beam ? seconds * beam_time_factor : no_more_beams;
    Stats uncounted;
    if (find_incumbent(until_deadline_or_cancel())) run_beam({width, until_deadline_or_cancel()}, uncounted);
  }

  // The work here is a few hundredths of a second at most once the time is up or the call is cancelled. A board
  // that is too large to be solved so soon is left without a solution.
  void fall_back() {
    assert(meter_.stopped());
    Stats uncounted;
    if (find_incumbent(until_deadline_or_cancel())) run_beam({fallback_beam_width}, uncounted);
  }

  bool find_incumbent(const support::KeepGoing& keep_going) {
    if (!incumbent_) incumbent_ = Incumbent::find(frame_.puzzle(), start_, keep_going);
    return incumbent_.has_value();
  }

  // The beam is narrowed to fit the memory budget.
  void run_beam(Beam beam, Stats& stats) {
    beam.width = std::min(beam.width, meter_.room() / beam_bytes_per_width);
    if (beam.width > 0) incumbent_->improve(beam, stats);
  }

  void fill_in_solution() {
    if (first_found_ || incumbent_) {
      solution_.moves = first_found_ ? *std::move(first_found_) : frame_.letters_of(incumbent_->steps());
      solution_.cost = length_in(frame_.puzzle().metric, solution_.moves);
      assert(solution_.cost >= solution_.lower_bound);
      solution_.optimal = solution_.cost == solution_.lower_bound;
      solution_.start = board_;
    }
    solution_.solutions.reserve(listed_.size());
    while (!listed_.empty()) solution_.solutions.push_back(std::move(listed_.extract(listed_.begin()).value()));

    // A stopped call has still done its job if one solution was wanted and that meets the lower bound.
    if (!meter_.stopped() || (aim_ != Aim::all && solution_.optimal)) solution_.status = Status::found;
    solution_.stats.seconds = meter_.elapsed() - solution_.stats.setup_seconds;
  }

  const Frame& frame_;
  PdbSchedule& schedule_;
  const SolveThresholds& thresholds_;
  platform::Communicator& ranks_;
  const Board& board_;
  Position start_;
  Aim aim_;
  const Options& given_;
  Options options_;  // The given ones, except that progress goes to on_progress() first.
  detail::Meter meter_{options_};

  Solution solution_;
  std::optional<std::string> first_found_;  // By IDA*, and so a shortest solution.
  std::set<std::string> listed_;            // For Aim::all.
  std::optional<Incumbent> incumbent_;
  double next_beam_at_;  // In seconds.

  IterationStats last_;
  std::uint64_t expanded_before_iteration_ = 0;
  double expected_nodes_ = 0;           // On this rank, in this iteration.
  std::uint64_t generated_by_all_ = 0;  // When the ranks last shared their results.
};

}  // namespace

Solution solve_tuned(SolverState& state, const Board& board, Aim aim, const Options& options) {
  assert(board.can_reach(state.frame.goal()));
  return SolveCall(state, board, aim, options).run();
}

}  // namespace fewest::tiles
