// A* on the corner graph, along taut routes only (Oh and Leong, 2017).
//
// Each goal is linked to the corners that it sees, then each start, and the search runs between those. A corner is
// expanded again if its length improves, which lets a search take in edits and go on.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "grid/any_angle/corner_graph.hpp"
#include "grid/any_angle/corner_queue.hpp"
#include "grid/outcome.hpp"

namespace fewest::grid {

class TautSearch {
 public:
  static constexpr std::string_view name = "taut-astar";

  // The goals are sorted. `whole` is the map's complete graph; if it is null, or too large for the memory
  // budget, the search grows and keeps its own.
  void begin(const CornerGraph* whole, std::span<const Spot> starts, std::span<const Spot> goals, const Meter& meter);

  // It gives up if what earlier searches left does not fit in the memory budget, having dropped that.
  // It also stops once the meter has counted `last_node` nodes.
  Outcome advance(const BitGrid& open, Meter& meter, std::uint64_t last_node = Options{}.max_nodes);

  // Of a search that has finished: the start, each corner that is passed, and the goal. Empty if there is no route.
  void route(std::vector<Spot>& spots) const;
  [[nodiscard]] double length() const { return best_.length; }

  // It must be told of every edit. A search on its own graph can then go on, to these goals, after follow_edits().
  void forget(std::span<const CellRect> areas);
  bool follow_edits(const BitGrid& open, std::span<const Spot> goals);  // False if they spoilt nothing.
  void forget_all() { *this = {}; }

  // For many goals at once: a search without any, which heads for a box round them as far as it is told.
  void begin_towards(const CornerGraph* whole, Spot start, const SpotBox& aim, const Meter& meter);
  void raise_limit(double length) { best_.length = limit_ = length; }
  [[nodiscard]] bool is_exhausted() const { return queue_.is_empty() && !was_cut_short_; }
  [[nodiscard]] double length_to(Corner corner) const;  // Of the best route so far that grazes it.

  // It grows as the search gets on, and shrinks when edits undo that.
  [[nodiscard]] std::size_t extent() const { return goals_linked_ + starts_linked_ + reached_.size(); }

  [[nodiscard]] std::uint64_t rows_swept() const { return scanner_.rows_swept(); }

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  struct Mark {
    double length = no_way;
    Bearing arrival = 0;
    std::uint32_t parent = 0;   // A corner, or a start's position in its list.
    std::uint32_t goal = none;  // The nearest that grazes it.
    Pass pass{};
    bool is_from_a_start = false;
    bool is_waiting = false;
    bool was_expanded = false;
  };

  // The shortest route so far. It has no corner if its ends are in sight of each other.
  struct Best {
    double length = no_way;
    std::uint32_t last_corner = none;
    Spot start{}, goal{};
  };

  [[nodiscard]] const CornerGraph& graph() const { return whole_ != nullptr ? *whole_ : own_; }
  [[nodiscard]] Spot before(const Mark& mark) const {
    return mark.is_from_a_start ? starts_[mark.parent] : graph().corner(mark.parent).spot();
  }
  [[nodiscard]] std::size_t bytes() const;

  std::uint32_t number_of(Corner corner);
  void restart(int range);
  void aim_at(std::span<const Spot> goals);
  void unlink_ends();
  bool may_expand(Meter& meter) const { return meter.stats.expanded < last_node_ && meter.expand(); }
  bool link_ends(const BitGrid& open, Meter& meter);
  void link_next_end(const BitGrid& open);
  void link_goal(const BitGrid& open, std::uint32_t goal);
  void link_start(const BitGrid& open, std::uint32_t start);
  bool search(const BitGrid& open, Meter& meter);
  bool make_sure_of_edges(const BitGrid& open, PassNumber pass);
  void improve(PassNumber pass, double length, Bearing arrival, std::uint32_t parent, bool is_from_a_start);
  void try_the_goal(std::uint32_t corner);
  void enqueue(std::uint32_t corner);
  bool charge_growth(Meter& meter);
  void drop_broken_routes(const BitGrid& open);

  const CornerGraph* whole_ = nullptr;
  CornerGraph own_;
  CornerScan scanner_;

  std::vector<Spot> starts_, goals_;
  SpotBox aim_;
  std::uint32_t goals_linked_ = 0, starts_linked_ = 0;
  std::uint32_t repeats_ = 0;  // Of expansions.
  int range_ = 0;
  bool was_cut_short_ = false;  // It has used a scan that was.
  SpotBox seen_from_ends_;
  SpotBox older_legs_;      // Round the routes from before an edit, whose scans may be forgotten.
  SpotBox edited_;          // Since it last followed edits.
  bool is_spoilt_ = false;  // An edit has touched something that it has seen.
  double limit_ = no_way;
  Best best_;

  std::vector<Mark> marks_;  // By corner.
  std::vector<std::uint32_t> reached_, seen_from_goals_;
  CornerQueue queue_;

  bool has_leftovers_ = false;

  // Of the advance() in hand.
  std::size_t charged_ = 0;
  std::uint64_t last_node_ = 0;
};

}  // namespace fewest::grid
