// How one board is searched: from which end, in which views, and whether the nodes are kept.
//
// Every move can be undone, so the way from the goal to the board is as short as the way there, and one of the two
// searches is often many times smaller. A sample of each tree says which that is. Looking ahead is held to a small
// share of the coming iteration, since that may be the last, and the last is usually cut short. The choices depend on
// nodes and not on the clock, so they are the same from run to run.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "tiles/ida/frontier_search.hpp"
#include "tiles/ida/ida_search.hpp"
#include "tiles/solver/pdb_schedule.hpp"
#include "tiles/solver/view_choice.hpp"

namespace fewest::tiles {

// The numbers that a plan's choices hang on. Tests change them to reach each choice in a small search.
struct PlanThresholds {
  // Both ends are first compared after an iteration of this many nodes, which is about what that costs.
  std::uint64_t nodes_before_a_probe = 20;

  // Views are first chosen for an iteration of this many nodes.
  double nodes_before_a_choice = 100'000;

  // An iteration pays for a unit of width with this many nodes. A choice of views costs about 3,000 for each, and a
  // dive about 100.
  double nodes_per_choice_width = 60'000;
  double nodes_per_dive_width = 4'000;

  // A larger iteration does not keep its nodes. Threads share this out, since they could share a search that does not.
  double most_nodes_kept = 600'000;
};

class SearchPlan {
 public:
  // What a Solver lends to each of its plans, for as long as that lives.
  struct Means {
    const Frame& frame;
    const PdbSchedule& schedule;
    const PlanThresholds& thresholds;
    NodeArena& arena;
    platform::Communicator& ranks;
  };

  SearchPlan(const Means& means, const Board& board, bool finds_every_solution);

  // Takes up whatever the schedule has now. It must be called before the rest, and after each upgrade.
  void renew(const detail::Meter& meter);

  // Changes the end, the views and the kind of search if others seem better for an iteration at `bound`, which may
  // raise the estimate past that. Every rank makes the call. The looking ahead is counted by the meter.
  void revise(int bound, IterationStats& last, detail::Meter& meter);

  // A solution of `bound` moves, if a beam search that costs a small share of the iteration finds one.
  [[nodiscard]] std::optional<Moves> try_a_dive(int bound, detail::Meter& meter);

  [[nodiscard]] IdaSearch& search() const { return *search_; }
  [[nodiscard]] int estimate() const { return estimate_; }  // The best from any view that has been looked at.
  [[nodiscard]] bool is_backward() const { return is_backward_; }

  // The user's moves for a solution of the search.
  [[nodiscard]] std::string letters_of(const Moves& steps) const;

  // How many nodes the coming iteration has. The caller guesses, and revise() may know better.
  double expected_nodes = 0;

 private:
  // A search from one of the two ends.
  struct SearchEnd {
    Frame frame;
    Position start;
    std::optional<ViewedPosition> root{};
    std::optional<ViewChooser> chooser{};
    bool is_hopeless = false;
  };

  SearchEnd& end_for(bool is_backward);
  const ViewedPosition& root_of(SearchEnd& end);
  [[nodiscard]] const ViewPool& pool_of(const SearchEnd& end) const;
  [[nodiscard]] bool is_small(const detail::Meter& meter) const;
  [[nodiscard]] std::size_t width_at(double price, const detail::Meter& meter) const;
  void start_search(bool keeps_nodes);
  bool probe_other_end(int bound, const IterationStats& last, detail::Meter& meter);
  bool look_ahead(int bound, IterationStats& last, detail::Meter& meter);
  void choose_views(SearchEnd& end, ThinSearch search, const detail::Meter& meter);

  Means means_;
  const Board& board_;
  bool finds_every_solution_;
  SearchEnd forward_;
  std::optional<SearchEnd> backward_;
  bool is_backward_ = false;
  std::unique_ptr<IdaSearch> search_;
  bool keeps_nodes_ = false;
  int estimate_ = 0;
  std::size_t level_ = 0;         // The schedule's, which the ways' views are from.
  std::size_t looked_width_ = 0;  // Of the last look ahead.
};

}  // namespace fewest::tiles
