// A route by the cost sweep: A* on tiles, steered by the lightest weight and by any landmarks.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "grid/costs/cost_sweep.hpp"
#include "grid/waypoints.hpp"

namespace fewest::grid {

class CostRoute : public CostSweep {
 public:
  // The landmarks' bounds must last until the search ends or follows an edit.
  struct Target {
    std::span<const Cell> goals;
    std::span<const LandmarkBound> landmarks{};
  };

  void begin(const GridView& view, std::span<const Cell> starts, const Target& target, Meter& meter);

  // Tells it of edits that came before it had finished. The target may be another than before.
  void follow(const GridView& view, const Changes& changes, const Target& target, Meter& meter);

  Outcome advance(const GridView& view, Meter& meter);

  // Of a finished search. Empty if there is no route.
  [[nodiscard]] Waypoints route(const GridView& view) const;

 private:
  using Goal = std::pair<Place, Cell>;

  struct Walk {
    Waypoints route;        // Empty if a step led no nearer to a start.
    bool is_sound = false;  // Each step accounts for the distance that it leads to.
  };
  [[nodiscard]] Walk walk_back(const GridView& view) const;

  void aim_at(const GridView& view, const Target& target);
  void prioritise_afresh();
  void look_at(std::span<const Goal> goals);
  [[nodiscard]] bool is_worth_a_turn(double bound) const;

  std::vector<Goal> goals_;  // Sorted.
  std::optional<Estimator> estimator_;
  std::optional<Cell> best_;  // The nearest goal so far.
  double cost_ = infinity;
  bool is_best_known_ = true;             // An edit may have spoiled it.
  std::vector<TileQueue::News> shelved_;  // News that cannot better the best, unless an edit spoils that.
};

}  // namespace fewest::grid
