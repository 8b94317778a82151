#include "grid/repair/cell_repair.hpp"

#include <type_traits>

#include "grid/astar/bucket_astar.hpp"
#include "grid/bfs/queue_field.hpp"
#include "grid/sweep/tile_sweep.hpp"

namespace fewest::grid {

template <class Store>
class CellRepair::Worker {
 public:
  Worker(CellRepair& lists, Store& store, const GridView& view, double limit, Meter& meter)
      : lists_(lists), store_(store), view_(view), limit_(limit), meter_(meter) {}

  Outcome run(Work& allowance) {
    constexpr Work work_of_a_look = 5;  // At one neighbour.
    change_starts();
    while (is_whole_ && !(lists_.suspects_.is_empty() && lists_.hopefuls_.is_empty() && lists_.improved_.is_empty())) {
      if (allowance == 0) return Outcome::gave_up;
      if (!meter_.expand()) return Outcome::stopped;
      spend(allowance, work_of_a_look * static_cast<Work>(directions()));
      if (!lists_.suspects_.is_empty()) {
        check(lists_.suspects_.take());
      } else if (!lists_.hopefuls_.is_empty()) {
        take_the_best_offer(lists_.hopefuls_.take());
      } else {
        make_offers();
      }
    }
    if (is_whole_) return Outcome::finished;
    return meter_.stopped() ? Outcome::stopped : Outcome::gave_up;
  }

 private:
  struct Offer {
    double distance = infinity;
    int direction = 0;  // Of the step that leads to the cell.
  };

  // The other two stores count straight steps, and keep no directions. Knowing that makes them twice as quick to
  // repair.
  static constexpr bool has_any_rules = std::is_same_v<Store, BucketAStar>;

  [[nodiscard]] int directions() const { return has_any_rules ? step_count(view_.diagonals) : straight_steps; }
  [[nodiscard]] double cost_of_step(Cell from, int direction) const {
    return has_any_rules ? view_.cost_of_step(from, direction) : 1;
  }

  [[nodiscard]] double at(Cell cell) const {
    const auto distance = store_.at(cell);
    return distance ? static_cast<double>(*distance) : infinity;
  }

  void change_starts() {
    for (const auto [cell, is_start] : lists_.start_changes_) is_start ? improve(cell, {0, 0}) : forget(cell, 0);
    lists_.start_changes_.clear();
  }

  // Of those from the neighbours that are nearer than `distance`.
  [[nodiscard]] Offer best_offer(Cell cell, double distance) const {
    const CellIndex index = view_.open.index(cell);
    Offer best;
    if (!view_.open[index]) return best;
    for (int direction = 0; direction < directions(); ++direction) {
      const double before = at(cell + steps[direction]);
      if (before >= distance || !can_step(view_.open, view_.diagonals, index, steps[direction])) continue;
      const double offered = before + cost_of_step(cell + steps[direction], opposite(direction));
      if (offered < best.distance) best = {offered, opposite(direction)};
    }
    return best;
  }

  void check(Cell cell) {
    const double distance = at(cell);
    if (distance == 0 || distance == infinity) return;
    const Offer support = best_offer(cell, distance);
    if (support.distance > distance * (1 + support_tolerance)) return forget(cell, distance);
    if (has_any_rules) put(cell, {distance, support.direction});
  }

  void forget(Cell cell, double distance) {
    store_.forget(cell);
    lists_.hopefuls_.add(cell);
    for (int direction = 0; direction < directions(); ++direction) {
      const double after = at(cell + steps[direction]);
      if (after >= distance && after < infinity) lists_.suspects_.add(cell + steps[direction]);
    }
  }

  void take_the_best_offer(Cell cell) { offer(cell, best_offer(cell, at(cell))); }

  void make_offers() {
    Waiting next{};
    lists_.improved_.pop(next);
    const auto [distance, cell] = next;
    if (at(cell) != distance) return;  // It has changed again since.
    for (int direction = 0; direction < directions(); ++direction)
      if (can_step(view_.open, view_.diagonals, view_.open.index(cell), steps[direction]))
        offer(cell + steps[direction], {distance + cost_of_step(cell, direction), direction});
  }

  void offer(Cell cell, Offer offered) {
    if (offered.distance <= limit_ && offered.distance * (1 + support_tolerance) < at(cell)) improve(cell, offered);
  }

  void improve(Cell cell, Offer offered) {
    put(cell, offered);
    if (!is_whole_) return;
    ++meter_.stats.generated;
    const double distance = at(cell);  // The store may have rounded it.
    lists_.improved_.push(scale_.bucket_of(distance), {distance, cell});
  }

  void put(Cell cell, Offer offered) {
    if (!store_.set(view_.open, cell, offered.distance, offered.direction, meter_)) is_whole_ = false;
  }

  CellRepair& lists_;
  Store& store_;
  const GridView& view_;
  double limit_;
  Meter& meter_;
  BucketScale scale_{view_.least_weight};
  bool is_whole_ = true;  // The store has taken every distance.
};

void CellRepair::clear() {
  start_changes_.clear();
  suspects_.clear();
  hopefuls_.clear();
  improved_.clear();
}

void CellRepair::add(const Changes& changes, const Layout& map) {
  for (const Cell cell : changes.lost_starts) start_changes_.push_back({cell, false});
  for (const Cell cell : changes.new_starts) start_changes_.push_back({cell, true});
  if (improved_.is_empty()) improved_.clear();  // It goes back to its first bucket.
  suspects_.add_round(changes.areas, map);
  hopefuls_.add_round(changes.areas, map);
}

template <class Store>
Outcome CellRepair::advance(Store& store, const GridView& view, double limit, Work& allowance, Meter& meter) {
  return Worker<Store>(*this, store, view, limit, meter).run(allowance);
}

template Outcome CellRepair::advance(TileSweep&, const GridView&, double, Work&, Meter&);
template Outcome CellRepair::advance(QueueField&, const GridView&, double, Work&, Meter&);
template Outcome CellRepair::advance(BucketAStar&, const GridView&, double, Work&, Meter&);

}  // namespace fewest::grid
