#include "tiles/solver/search_plan.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "platform/threads.hpp"

namespace fewest::tiles {
namespace {

constexpr std::size_t probe_width = 16;

// A narrower choice of views is mostly noise, and a wider one says no more. The ends are compared on a wider sample,
// which costs far less by the path.
constexpr std::size_t narrowest_choice = 32;
constexpr std::size_t widest_choice = 4'096;
constexpr std::size_t sample_width_per_choice_width = 4;

constexpr std::size_t narrowest_dive = 16;
constexpr std::size_t widest_dive = 65'536;

// The other end must seem this many times better, because turning round loses what the search has learnt.
constexpr double gain_worth_turning = 1.25;

// An end that seems this many times worse after one choice of views is not worth another.
constexpr double hopeless_loss = 4;

// Counts a thin search's nodes, and gives it the meter's deadline.
class MeteredLook {
 public:
  explicit MeteredLook(detail::Meter& meter) : meter_(meter) {}
  MeteredLook(const MeteredLook&) = delete;
  MeteredLook& operator=(const MeteredLook&) = delete;
  // It does not ask the meter, whose progress callback may throw.
  ~MeteredLook() {
    meter_.stats.expanded += stats_.expanded;
    meter_.stats.generated += stats_.generated;
  }

  ThinSearch at(int bound, std::size_t width) {
    return {bound, width, stats_, [this](double /*fraction*/) { return report(); }};
  }

 private:
  bool report() {
    meter_.stats.generated += std::exchange(stats_.generated, 0);
    return meter_.spend(std::exchange(stats_.expanded, 0));
  }

  detail::Meter& meter_;
  Stats stats_;
};

int estimate_of(const ViewedPosition& root) {
  return std::ranges::max(root.evaluations, {}, &AdditiveView::Evaluation::distance).distance;
}

}  // namespace

SearchPlan::SearchPlan(const Means& means, const Board& board, bool finds_every_solution)
    : means_(means),
      board_(board),
      finds_every_solution_(finds_every_solution),
      forward_{means.frame, means.frame.position_of(board)} {}

void SearchPlan::renew(const detail::Meter& meter) {
  if (const std::size_t level = means_.schedule.level(); std::exchange(level_, level) != level) {
    assert(!backward_ && !forward_.chooser);  // Only the last level has what those need.
    forward_.root.reset();
  }
  const Puzzle& puzzle = forward_.frame.puzzle();
  if (means_.schedule.pool_for(puzzle.blank_home) != nullptr) {
    start_search(is_small(meter));
  } else if (const NonAdditiveHeuristic* const heuristic = means_.schedule.non_additive_heuristic()) {
    search_ = pdb_search(*heuristic, forward_.start);
  } else {
    search_ = (puzzle.is_multi_tile() ? crossing_search : linear_conflict_search)(puzzle, forward_.start);
  }
  estimate_ = std::max(estimate_, search_->estimate());
}

void SearchPlan::start_search(bool keeps_nodes) {
  const ViewedPosition& root = root_of(end_for(is_backward_));
  search_ = keeps_nodes ? frontier_search(root, means_.arena) : pdb_search(root);
  keeps_nodes_ = keeps_nodes;
}

SearchPlan::SearchEnd& SearchPlan::end_for(bool is_backward) {
  if (!is_backward) return forward_;
  if (!backward_) {
    const Frame frame(board_);
    backward_.emplace(SearchEnd{frame, frame.position_of(forward_.frame.goal().example())});
  }
  return *backward_;
}

const ViewPool& SearchPlan::pool_of(const SearchEnd& end) const {
  const ViewPool* const pool = means_.schedule.pool_for(end.frame.puzzle().blank_home);
  assert(pool != nullptr);
  return *pool;
}

const ViewedPosition& SearchPlan::root_of(SearchEnd& end) {
  if (end.chooser) return end.chooser->root();
  if (!end.root) {
    end.root = {end.frame.puzzle().shape, end.start, evaluate(pool_of(end).usual, end.start),
                &means_.schedule.automaton(finds_every_solution_)};
    estimate_ = std::max(estimate_, estimate_of(*end.root));
  }
  return *end.root;
}

bool SearchPlan::is_small(const detail::Meter& meter) const {
  return means_.ranks.size() == 1 && means_.arena.bytes <= meter.room() / 2 &&
         expected_nodes * platform::thread_count(meter.options()) <= means_.thresholds.most_nodes_kept;
}

std::size_t SearchPlan::width_at(double price, const detail::Meter& meter) const {
  const auto paid_for = static_cast<std::size_t>(std::min<double>(expected_nodes / price, widest_dive));
  return std::min(paid_for, meter.room() / thin_search_bytes_per_width);
}

void SearchPlan::revise(int bound, IterationStats& last, detail::Meter& meter) {
  const bool has_changed = look_ahead(bound, last, meter) || probe_other_end(bound, last, meter);
  if (has_changed || (keeps_nodes_ && !is_small(meter))) start_search(is_small(meter));
}

// Once, while the search is still tiny, the last iteration is run from the other end too. Returns whether that was
// smaller.
bool SearchPlan::probe_other_end(int bound, const IterationStats& last, detail::Meter& meter) {
  if (backward_ || !keeps_nodes_ || !means_.schedule.serves_every_goal()) return false;
  if (last.nodes < means_.thresholds.nodes_before_a_probe) return false;
  const ViewedPosition& root = root_of(end_for(true));
  const int last_bound = bound - 2;
  MeteredLook look(meter);
  const double nodes = estimate_of(root) > last_bound ? 0 : sample_tree(root, look.at(last_bound, probe_width)).nodes;
  is_backward_ = nodes * gain_worth_turning < static_cast<double>(last.nodes);
  return is_backward_;
}

// Returns whether the end or the views have changed.
bool SearchPlan::look_ahead(int bound, IterationStats& last, detail::Meter& meter) {
  const std::size_t width =
      std::clamp(width_at(means_.thresholds.nodes_per_choice_width, meter), narrowest_choice, widest_choice);
  const bool is_due = means_.schedule.serves_every_goal() && !meter.stopped() && width >= 2 * looked_width_ &&
                      expected_nodes >= means_.thresholds.nodes_before_a_choice &&
                      (pool_of(forward_).offers_a_choice() || !is_small(meter));
  // The ranks must all search from the same end, so each needs the databases for both.
  if (means_.ranks.any(!is_due)) return false;
  looked_width_ = width;

  MeteredLook look(meter);
  const auto nodes_from = [&](SearchEnd& end) {
    const ViewedPosition& root = root_of(end);
    return sample_tree(root, look.at(std::max(bound, estimate_), width * sample_width_per_choice_width)).nodes;
  };
  SearchEnd& current = end_for(is_backward_);
  SearchEnd& other = end_for(!is_backward_);
  choose_views(current, look.at(bound, width), meter);
  if (!other.is_hopeless) choose_views(other, look.at(bound, width), meter);
  const double from_current = nodes_from(current);
  const double from_other = other.is_hopeless ? hopeless_loss * from_current : nodes_from(other);
  other.is_hopeless = from_other >= hopeless_loss * from_current;

  const bool turns_round = means_.ranks.any(means_.ranks.rank() == 0 && from_other * gain_worth_turning < from_current);
  if (turns_round) {
    is_backward_ = !is_backward_;
    last.priorities = {};
  }
  expected_nodes = turns_round ? from_other : from_current;
  return turns_round || current.chooser;
}

// Each view is chosen anew, on a larger sample than it was last time. Either way the estimate takes in this end.
void SearchPlan::choose_views(SearchEnd& end, ThinSearch search, const detail::Meter& meter) {
  const ViewedPosition& usual = root_of(end);
  if (!pool_of(end).offers_a_choice()) return;
  if (!end.chooser) end.chooser.emplace(pool_of(end), usual);
  estimate_ = std::max(estimate_, end.chooser->estimate());
  search.bound = std::max(search.bound, estimate_);
  for (std::size_t view = 0; view < most_views && !meter.stopped(); ++view)
    end.chooser->improve(search, platform::thread_count(meter.options()));
}

std::optional<Moves> SearchPlan::try_a_dive(int bound, detail::Meter& meter) {
  const std::size_t width = width_at(means_.thresholds.nodes_per_dive_width, meter);
  if (!forward_.root || keeps_nodes_ || finds_every_solution_ || width < narrowest_dive) return std::nullopt;
  MeteredLook look(meter);
  return dive(root_of(end_for(is_backward_)), look.at(bound, width));
}

std::string SearchPlan::letters_of(const Moves& steps) const {
  if (!is_backward_) return forward_.frame.letters_of(steps);
  Moves undone(steps.rbegin(), steps.rend());
  std::ranges::transform(undone, undone.begin(), opposite);
  return backward_.value().frame.letters_of(undone);
}

}  // namespace fewest::tiles
