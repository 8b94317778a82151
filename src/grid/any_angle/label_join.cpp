#include "grid/any_angle/label_join.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "grid/any_angle/sight.hpp"
#include "platform/compiler.hpp"

namespace fewest::grid {

void LabelJoin::add_legs(const AngleIndex& index, Spot end, std::vector<Leg>& legs) {
  const CornerLabels& labels = *index.labels;
  for (const auto [corner, pass] : scanner_.round(index.open, end, range_)) {
    const std::uint32_t first_entry = labels.first_entries[pass_number(labels.numbers[corner], pass)];
    platform::prefetch(&labels.entries[first_entry]);
    legs.push_back({distance(end, corner.spot()), first_entry, bearing_in(pass, steepness(end, corner.spot())), end});
  }
  was_cut_short_ = was_cut_short_ || scanner_.was_cut_short();
}

// Leaves in from_start_ the least length by any of the starts' legs, in place of what was there.
void LabelJoin::spread(const CornerLabels& labels, Stats& stats) {
  for (const std::uint32_t hub : std::span(hubs_).first(std::exchange(hubs_spread_, 0))) from_start_[hub] = no_way;
  from_start_.resize(labels.corners.size(), no_way);
  hubs_.resize(labels.corners.size() + 1);
  double* const from_start = from_start_.data();
  std::size_t hubs = 0;
  for (const Leg& leg : start_legs_) {
    std::uint32_t at = leg.first_entry;
    for (; labels.entries[at].bearing <= leg.arrival; ++at) {
      const CornerLabels::Entry entry = labels.entries[at];
      hubs_[hubs] = entry.hub;  // Branch-free: it stays only if it is new.
      hubs += from_start[entry.hub] == no_way ? 1 : 0;
      from_start[entry.hub] = std::min(from_start[entry.hub], leg.length + entry.length);
    }
    stats.generated += at - leg.first_entry;
  }
  hubs_spread_ = hubs;
}

std::size_t LabelJoin::bytes(const CornerLabels& labels) const {
  constexpr std::size_t growth = 2;  // Of a vector, at most.
  return labels.corners.size() * (sizeof(double) + sizeof(std::uint32_t)) +
         (start_legs_.size() + goal_legs_.size()) * growth * sizeof(Leg);
}

// It has no leg if no route is shorter than the limit.
LabelJoin::HalfRoute LabelJoin::best_from_a_goal(const CornerLabels& labels, double limit, Stats& stats) const {
  HalfRoute best{.length = limit};
  for (const Leg& leg : goal_legs_) {
    std::uint32_t at = leg.first_entry;
    for (; labels.entries[at].bearing <= leg.arrival; ++at) {
      const double length = from_start_[labels.entries[at].hub] + (leg.length + labels.entries[at].length);
      if (length < best.length) best = {&leg, at, length};
    }
    stats.generated += at - leg.first_entry;
  }
  return best;
}

LabelJoin::HalfRoute LabelJoin::best_from_a_start(const CornerLabels& labels, std::uint32_t hub) const {
  HalfRoute best;
  for (const Leg& leg : start_legs_) {
    for (std::uint32_t at = leg.first_entry; labels.entries[at].bearing <= leg.arrival; ++at) {
      const double length = leg.length + labels.entries[at].length;
      if (labels.entries[at].hub == hub && length < best.length) best = {&leg, at, length};
    }
  }
  assert(best.leg != nullptr);
  return best;
}

bool LabelJoin::route(const AngleIndex& index, std::span<const Spot> starts, std::span<const Spot> goals, Meter& meter,
                      std::vector<Spot>& spots) {
  range_ = first_range(distance(starts[0], goals[0]));
  for (;; range_ = next_range(range_)) {
    const double length = route_within(index, starts, goals, meter, spots);
    if (bytes(*index.labels) > meter.room()) return false;
    if (meter.stopped() || !was_cut_short_ || length <= range_) break;
  }
  meter.charge_briefly(bytes(*index.labels));
  if (meter.stopped()) spots.clear();
  return true;
}

// Returns the length. An end counts as a node.
double LabelJoin::route_within(const AngleIndex& index, std::span<const Spot> starts, std::span<const Spot> goals,
                               Meter& meter, std::vector<Spot>& spots) {
  const CornerLabels& labels = *index.labels;
  spots.clear();
  start_legs_.clear();
  goal_legs_.clear();
  was_cut_short_ = false;
  double straight = no_way;
  for (const Spot start : starts) {
    if (bytes(labels) > meter.room() || !meter.expand()) return no_way;
    add_legs(index, start, start_legs_);
    if (const auto goal = nearest_in_sight(index.open, start, goals, scanner_.seen(), straight)) {
      straight = distance(start, *goal);
      spots = {start, *goal};
    }
  }
  for (const Spot goal : goals) {
    if (bytes(labels) > meter.room() || !meter.expand()) return no_way;
    add_legs(index, goal, goal_legs_);
  }
  spread(labels, meter.stats);
  const HalfRoute last = best_from_a_goal(labels, straight, meter.stats);
  if (last.leg == nullptr) return straight;
  platform::prefetch(&labels.nodes[last.entry]);
  const HalfRoute first = best_from_a_start(labels, labels.entries[last.entry].hub);

  const auto climb = [&](HalfRoute half) {
    spots.push_back(half.leg->end);
    std::uint32_t node = labels.nodes[half.entry];
    for (; labels.trees[node].parent != node; node = labels.trees[node].parent)
      spots.push_back(labels.trees[node].spot);
    return labels.trees[node].spot;
  };
  platform::prefetch(&labels.trees[labels.nodes[last.entry]]);
  spots.clear();
  spots.push_back(climb(first));
  const auto past_the_hub = std::ssize(spots);
  climb(last);
  std::reverse(spots.begin() + past_the_hub, spots.end());
  return last.length;
}

void LabelJoin::set_start(const AngleIndex& index, Spot start, int range) {
  Stats unused;
  range_ = range;
  was_cut_short_ = false;
  start_legs_.clear();
  add_legs(index, start, start_legs_);
  spread(*index.labels, unused);
}

void LabelJoin::merge(const AngleIndex& index, Spot end, int range, std::vector<ToHub>& label) {
  set_start(index, end, range);
  for (const std::uint32_t hub : std::span(hubs_).first(hubs_spread_)) label.push_back({from_start_[hub], hub});
}

double LabelJoin::length_to(std::span<const ToHub> label) const {
  double least = no_way;
  for (const auto [length, hub] : label) least = std::min(least, from_start_[hub] + length);
  return least;
}

}  // namespace fewest::grid
