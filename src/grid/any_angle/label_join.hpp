// Routes and lengths from corner labels. Each end is scanned for the corners that it sees, the starts' taut entries
// are spread over an array by hub, and the goals' are looked up in it.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "grid/any_angle/angle_index.hpp"

namespace fewest::grid {

class LabelJoin {
 public:
  static constexpr std::string_view name = "corner-labels";

  struct ToHub {
    double length;
    std::uint32_t hub;
  };

  // The start, each corner that is passed, and the goal, on the index's map. Empty if there is no route, or if the
  // meter stopped. The goals are sorted. False if that would not fit in the memory budget.
  bool route(const AngleIndex& index, std::span<const Spot> starts, std::span<const Spot> goals, Meter& meter,
             std::vector<Spot>& spots);

  // Appends an end's own label, which has each hub once.
  void merge(const AngleIndex& index, Spot end, int range, std::vector<ToHub>& label);

  // After set_start(), the length of the shortest route that turns, from there to the end with this label.
  void set_start(const AngleIndex& index, Spot start, int range);
  [[nodiscard]] double length_to(std::span<const ToHub> label) const;

  // Whether a scan of the last ends was, so that a route longer than its range may have been missed.
  [[nodiscard]] bool was_cut_short() const { return was_cut_short_; }

 private:
  // The first straight line from an end.
  struct Leg {
    double length;
    std::uint32_t first_entry;
    Bearing arrival;
    Spot end;
  };

  // A leg, and an entry of the label that it leads to.
  struct HalfRoute {
    const Leg* leg = nullptr;
    std::uint32_t entry = 0;
    double length = no_way;  // Of the whole route, or as far as the hub.
  };

  double route_within(const AngleIndex& index, std::span<const Spot> starts, std::span<const Spot> goals, Meter& meter,
                      std::vector<Spot>& spots);
  void add_legs(const AngleIndex& index, Spot end, std::vector<Leg>& legs);
  [[nodiscard]] std::size_t bytes(const CornerLabels& labels) const;
  void spread(const CornerLabels& labels, Stats& stats);
  HalfRoute best_from_a_goal(const CornerLabels& labels, double limit, Stats& stats) const;
  [[nodiscard]] HalfRoute best_from_a_start(const CornerLabels& labels, std::uint32_t hub) const;

  CornerScan scanner_;
  int range_ = 0;
  bool was_cut_short_ = false;
  std::vector<Leg> start_legs_, goal_legs_;
  std::vector<double> from_start_;   // By hub.
  std::vector<std::uint32_t> hubs_;  // The first hubs_spread_ are those that have a length there.
  std::size_t hubs_spread_ = 0;
};

}  // namespace fewest::grid
