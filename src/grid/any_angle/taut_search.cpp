#include "grid/any_angle/taut_search.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "grid/any_angle/sight.hpp"

namespace fewest::grid {
namespace {

// The queue sorts exactly once expansions have been repeated for one in so many of the corners reached.
constexpr std::size_t reached_per_repeat = 64;

// More than this is too much to hold unasked from one query to the next.
constexpr std::size_t most_graph_bytes_kept = std::size_t{256} << 20;

}  // namespace

void TautSearch::begin(const CornerGraph* whole, std::span<const Spot> starts, std::span<const Spot> goals,
                       const Meter& meter) {
  if (bytes() > std::min(most_graph_bytes_kept, meter.room())) forget_all();
  has_leftovers_ = !marks_.empty();
  whole_ = whole != nullptr && whole->size() <= meter.room() / (2 * sizeof(Mark)) ? whole : nullptr;
  limit_ = no_way;
  starts_.assign(starts.begin(), starts.end());
  aim_at(goals);
  restart(first_range(goals.empty() ? 0 : aim_.distance_from(starts[0])));
}

void TautSearch::begin_towards(const CornerGraph* whole, Spot start, const SpotBox& aim, const Meter& meter) {
  begin(whole, {&start, 1}, {}, meter);
  aim_ = aim;
  range_ = first_range(distance(aim.low, aim.high) / 2 + aim.distance_from(start));
}

void TautSearch::aim_at(std::span<const Spot> goals) {
  assert(std::ranges::is_sorted(goals));
  goals_.assign(goals.begin(), goals.end());
  aim_ = {};
  for (const Spot goal : goals) aim_.add(goal);
}

void TautSearch::restart(int range) {
  for (const std::uint32_t corner : reached_) marks_[corner] = {};
  reached_.clear();
  range_ = range;
  was_cut_short_ = false;
  older_legs_ = edited_ = {};
  unlink_ends();
}

// It empties the queue too.
void TautSearch::unlink_ends() {
  for (const std::uint32_t corner : seen_from_goals_) marks_[corner].goal = none;
  seen_from_goals_.clear();
  goals_linked_ = starts_linked_ = repeats_ = 0;
  seen_from_ends_ = {};
  is_spoilt_ = false;
  best_ = {limit_};
  queue_.clear();
}

std::size_t TautSearch::bytes() const {
  constexpr std::size_t bytes_per_reached = 28;  // In the list of them, and in the queue.
  return own_.bytes() + marks_.capacity() * sizeof(Mark) + reached_.capacity() * bytes_per_reached;
}

// False if the meter stopped, or if the search must give up.
bool TautSearch::charge_growth(Meter& meter) {
  const std::size_t growth = bytes() - std::min(bytes(), charged_);
  if ((has_leftovers_ && growth > meter.room()) || !meter.charge(growth)) return false;
  charged_ += growth;
  return true;
}

Outcome TautSearch::advance(const BitGrid& open, Meter& meter, std::uint64_t last_node) {
  charged_ = 0;
  last_node_ = last_node;
  const std::size_t more_marks = graph().size() - std::min<std::size_t>(graph().size(), marks_.size());
  if (!meter.affords(std::uint64_t{more_marks} * sizeof(Mark))) return Outcome::stopped;
  marks_.resize(marks_.size() + more_marks);
  bool has_finished = false;
  while (charge_growth(meter) && link_ends(open, meter) && search(open, meter) && charge_growth(meter)) {
    has_finished = !was_cut_short_ || best_.length <= range_;
    if (has_finished) break;
    restart(next_range(range_));
  }
  meter.release(charged_);
  if (has_finished) return Outcome::finished;
  if (meter.stopped() || meter.stats.expanded >= last_node) return Outcome::stopped;
  forget_all();
  return Outcome::gave_up;
}

std::uint32_t TautSearch::number_of(Corner corner) {
  if (whole_ != nullptr) return whole_->numbers()[corner];
  const std::uint32_t number = own_.add(corner);
  if (number >= marks_.size()) marks_.resize(number + 1);
  return number;
}

// An end counts as a node.
bool TautSearch::link_ends(const BitGrid& open, Meter& meter) {
  while (starts_linked_ < starts_.size()) {
    if (!may_expand(meter)) return false;
    link_next_end(open);
    if (!charge_growth(meter) || !meter.alive()) return false;
  }
  return true;
}

void TautSearch::link_next_end(const BitGrid& open) {
  goals_linked_ < goals_.size() ? link_goal(open, goals_linked_++) : link_start(open, starts_linked_++);
  seen_from_ends_.add(scanner_.seen());
  was_cut_short_ = was_cut_short_ || scanner_.was_cut_short();
}

void TautSearch::link_goal(const BitGrid& open, std::uint32_t goal) {
  for (const Sighting& sighting : scanner_.round(open, goals_[goal], range_)) {
    const std::uint32_t corner = number_of(sighting.corner);
    Mark& mark = marks_[corner];
    const Spot spot = sighting.corner.spot();
    if (mark.goal == none) {
      seen_from_goals_.push_back(corner);
    } else if (distance(spot, goals_[mark.goal]) <= distance(spot, goals_[goal])) {
      continue;
    }
    mark.goal = goal;
    if (mark.length != no_way) try_the_goal(corner);  // It was reached before an edit.
  }
}

void TautSearch::link_start(const BitGrid& open, std::uint32_t start) {
  const Spot from = starts_[start];
  for (const auto [corner, pass] : scanner_.round(open, from, range_)) {
    const std::uint32_t number = number_of(corner);
    if (const double length = distance(from, corner.spot()); length < marks_[number].length)
      improve(pass_number(number, pass), length, bearing_in(pass, steepness(from, corner.spot())), start, true);
  }
  if (const auto goal = nearest_in_sight(open, from, goals_, scanner_.seen(), best_.length))
    best_ = {distance(from, *goal), none, from, *goal};
}

void TautSearch::try_the_goal(std::uint32_t corner) {
  const Mark& mark = marks_[corner];
  const Spot goal = goals_[mark.goal];
  const double length = mark.length + distance(graph().corner(corner).spot(), goal);
  if (length < best_.length) best_ = {length, corner, {}, goal};
}

inline void TautSearch::enqueue(std::uint32_t corner) {
  const double estimate = marks_[corner].length + aim_.distance_from(graph().corner(corner).spot());
  queue_.push({estimate, corner});
}

inline void TautSearch::improve(PassNumber pass, double length, Bearing arrival, std::uint32_t parent,
                                bool is_from_a_start) {
  const std::uint32_t corner = corner_of(pass);
  Mark& mark = marks_[corner];
  if (mark.length == no_way) reached_.push_back(corner);
  const bool must_wait = graph().leads_on(pass, arrival);
  mark = {length, arrival, parent, mark.goal, pass_of(pass), is_from_a_start, must_wait, mark.was_expanded};
  if (mark.goal != none) try_the_goal(corner);
  if (!mark.is_waiting) return;
  graph().prefetch_edges(pass);
  enqueue(corner);
}

// True if that took a scan.
inline bool TautSearch::make_sure_of_edges(const BitGrid& open, PassNumber pass) {
  if (whole_ != nullptr || own_.range_of(pass) == CornerScan::any_range) return false;
  const bool must_scan = own_.range_of(pass) < range_;
  if (must_scan) own_.scan(open, pass, range_, scanner_);
  if (marks_.size() < own_.size()) marks_.resize(own_.size());
  was_cut_short_ = was_cut_short_ || own_.range_of(pass) != CornerScan::any_range;
  return must_scan;
}

bool TautSearch::search(const BitGrid& open, Meter& meter) {
  const CornerGraph& corners = graph();
  for (CornerQueue::Item next{}; queue_.pop(next);) {
    const std::uint32_t corner = next.corner;
    if (!marks_[corner].is_waiting) continue;
    const PassNumber pass = pass_number(corner, marks_[corner].pass);
    const bool is_past_the_best =
        queue_.is_past(next, was_cut_short_ ? std::min<double>(best_.length, range_) : best_.length);
    if (is_past_the_best || !may_expand(meter)) {
      queue_.push(next);
      return is_past_the_best;
    }
    if (std::exchange(marks_[corner].was_expanded, true) && ++repeats_ > reached_.size() / reached_per_repeat)
      queue_.sort_exactly();
    const bool is_new = make_sure_of_edges(open, pass);
    marks_[corner].is_waiting = false;
    const double length = marks_[corner].length;
    std::uint64_t generated = 0;
    corners.for_each_taut_edge(pass, marks_[corner].arrival, [&](const CornerGraph::Edge& edge) {
      ++generated;
      if (length + edge.length < marks_[corner_of(edge.to)].length)
        improve(edge.to, length + edge.length, edge.arrival(), corner, false);
    });
    meter.stats.generated += generated;
    // On open ground a scan takes far longer than a node, so the clock is read after each.
    if (is_new && !(charge_growth(meter) && meter.alive())) return false;
  }
  return true;
}

void TautSearch::route(std::vector<Spot>& spots) const {
  spots.clear();
  if (best_.length == no_way) return;
  spots.push_back(best_.goal);
  Spot start = best_.start;
  for (std::uint32_t corner = best_.last_corner; corner != none;) {
    const Mark& mark = marks_[corner];
    spots.push_back(graph().corner(corner).spot());
    if (mark.is_from_a_start) start = starts_[mark.parent];
    corner = mark.is_from_a_start ? none : mark.parent;
  }
  spots.push_back(start);
  std::ranges::reverse(spots);
}

double TautSearch::length_to(Corner corner) const {
  const auto number = graph().numbers().find(corner);
  return number ? marks_[*number].length : no_way;
}

void TautSearch::forget(std::span<const CellRect> areas) {
  is_spoilt_ = own_.forget(areas) || is_spoilt_;
  for (const CellRect area : areas) {
    const SpotBox box = SpotBox::of(area);
    is_spoilt_ = is_spoilt_ || seen_from_ends_.touches(box) || older_legs_.touches(box);
    edited_.add(box);
  }
}

// What stays is the length of some route to each corner, and the promise that a corner which is not waiting has
// offered its length along each taut edge. That is all that the search relies on.
bool TautSearch::follow_edits(const BitGrid& open, std::span<const Spot> goals) {
  assert(whole_ == nullptr);
  if (!is_spoilt_ && std::ranges::equal(goals, goals_)) return false;
  aim_at(goals);
  unlink_ends();
  const std::size_t reached_before = reached_.size();
  drop_broken_routes(open);
  edited_ = {};

  for (const std::uint32_t corner : reached_) {
    Mark& mark = marks_[corner];
    const PassNumber pass = pass_number(corner, mark.pass);
    mark.is_waiting = mark.is_waiting || !own_.is_scanned(pass);
    if (!mark.is_waiting && reached_.size() < reached_before) {
      own_.for_each_taut_edge(pass, mark.arrival, [&](const CornerGraph::Edge& edge) {
        mark.is_waiting = mark.is_waiting || marks_[corner_of(edge.to)].length == no_way;
      });
    }
    if (mark.is_waiting) enqueue(corner);
  }
  return true;
}

void TautSearch::drop_broken_routes(const BitGrid& open) {
  enum class State : std::uint8_t { unknown, sound, broken };
  std::vector<State> states(marks_.size());
  for (const std::uint32_t corner : reached_) {
    const Corner own = own_.corner(corner);
    const Mark& mark = marks_[corner];
    SpotBox last_leg{before(mark), before(mark)};
    last_leg.add(own.spot());
    older_legs_.add(last_leg);
    if (last_leg.touches(edited_) && !(own.is_on(open) && is_in_sight(open, before(mark), own.spot()))) {
      states[corner] = State::broken;
    } else if (mark.is_from_a_start) {
      states[corner] = State::sound;
    }
  }
  for (const std::uint32_t corner : reached_) {
    std::uint32_t known = corner;
    while (states[known] == State::unknown) known = marks_[known].parent;
    for (std::uint32_t on = corner; on != known; on = marks_[on].parent) states[on] = states[known];
  }
  for (const std::uint32_t corner : reached_)
    if (states[corner] == State::broken) marks_[corner] = {};
  std::erase_if(reached_, [&](std::uint32_t corner) { return states[corner] == State::broken; });
}

}  // namespace fewest::grid
