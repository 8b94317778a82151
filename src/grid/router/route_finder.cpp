#include "grid/router/route_finder.hpp"

#include <algorithm>
#include <utility>

#include "grid/generic/generic_search.hpp"
#include "grid/router/query.hpp"
#include "support/resolve_method.hpp"

namespace fewest::grid {

RouteFinder::RouteFinder(std::shared_ptr<MapHandle> map, const Rules& rules, const Thresholds& thresholds)
    : map_(std::move(map)),
      rules_(rules),
      thresholds_(thresholds),
      cache_(SharedCache::of(map_->data(), rules)),
      map_generation_(map_->generation()) {}

SharedCache& RouteFinder::cache() {
  const bool is_another_map = map_generation_ != map_->generation();
  if (is_another_map) {
    given_.reset();
    cache_ = SharedCache::of(map_->data(), rules_);
  }
  if (is_another_map || cache_version_ != cache_->version()) {
    searches_.forget_jumps();
    crossings_ = {};
  }
  map_generation_ = map_->generation();
  cache_version_ = cache_->version();
  return *cache_;
}

RouteFinder& RouteFinder::for_starts(std::span<const Cell> starts) {
  const MapData& map = map_->data();
  const auto is_water = [&](Cell cell) { return map.is_water(cell); };
  const auto is_land = [&](Cell cell) { return map.open.at(cell); };
  if (!map.water || std::ranges::none_of(starts, is_water) || std::ranges::any_of(starts, is_land)) return *this;
  const bool is_for_this_map = in_water_ && &in_water_->map_->data() == &MapData::of(*map.water);
  if (!is_for_this_map) in_water_ = std::make_unique<RouteFinder>(MapHandle::of(*map.water), rules_, thresholds_);
  in_water_->is_in_water_ = true;
  return *in_water_;
}

void RouteFinder::prepare(const Occasion& occasion, Meter& meter) {
  const auto view = cache().view(meter);
  if (view && index() != nullptr) index()->prepare(*view, occasion, thresholds_, meter);
}

void RouteFinder::on_queries_announced() {
  cache();
  if (index() != nullptr) index()->on_queries_announced();
}

void RouteFinder::use(const std::shared_ptr<const IndexParts>& given) {
  const GridView view = cache().view();
  given_ = cache_->adopt(view, given);
}

void RouteFinder::use(const GivenIndex& given) { given_ = &cache() == given.cache.get() ? given.index : nullptr; }

GivenIndex RouteFinder::given_index() {
  cache();
  return {cache_, given_};
}

const HubLabels* RouteFinder::current_labels() {
  cache();
  const LiveHubs* const hubs = index() != nullptr ? index()->hubs(cache_->has_weights()) : nullptr;
  return hubs != nullptr && hubs->is_current() ? hubs->hubs().labels.get() : nullptr;
}

const Crossings* RouteFinder::current_crossings() {
  cache();
  return crossings_ ? &crossings_ : nullptr;
}

void RouteFinder::keep(const Crossings& crossings) {
  constexpr std::uint64_t most_bytes = std::uint64_t{256} << 20;  // More is too much to hold unasked.
  if (index() != nullptr && Crossings::bytes_for(map_->data().open) <= most_bytes) crossings_ = crossings;
}

double RouteFinder::cost_by(const HubLabels& labels, Cell start, Cell goal, Stats& stats) {
  const BitGrid& open = labels.subgoals->open();
  if (snaps(start)) start = nearest_open(open, start).value_or(start);
  if (snaps(goal)) goal = nearest_open(open, goal).value_or(goal);
  if (!open.at(start) || !open.at(goal)) return infinity;
  const auto count = hub_search_.labels().steps_between(labels, start, goal, stats);
  if (!count) return infinity;
  return count->straight + count->diagonal * (rules_.diagonals == Diagonals::none ? 2 : rules_.diagonal_cost);
}

Route RouteFinder::route(const RouteRequest& request, const Options& options) {
  require_ends(map_->data().open, request.starts, "the start");
  require_ends(map_->data().open, request.goals, "the goal");
  if (support::is_generic(request.method)) return route_by_generic_search(request, options);
  return route_by_tuned_search(request, options);
}

void RouteFinder::keep_usable(const BitGrid& open, std::span<const Cell> ends, std::vector<Cell>& kept,
                              Meter& meter) const {
  kept.clear();
  for_each_usable_end(open, ends, meter, [&](Cell cell, std::size_t /*position*/) { kept.push_back(cell); });
}

// Finds the usable ends, and says in the route's status if they are all blocked. Nothing if no start is usable.
std::optional<GridView> RouteFinder::find_ends(const RouteRequest& request, Route& route, Meter& meter) {
  was_an_end_moved_ = false;
  auto view = cache().view(meter);
  if (!view) return std::nullopt;
  keep_usable(view->open, request.starts, starts_, meter);
  keep_usable(view->open, request.goals, goals_, meter);
  if (goals_.empty()) route.status = Status::blocked_goal;
  if (starts_.empty()) route.status = Status::blocked_start;
  if (starts_.empty() || meter.stopped()) return std::nullopt;
  const auto is_moved = [&](Cell end) { return !view->open.at(end) && snaps(end); };
  was_an_end_moved_ =
      rules_.snap && (std::ranges::any_of(request.starts, is_moved) || std::ranges::any_of(request.goals, is_moved));
  return view;
}

void RouteFinder::note_snapping(const RouteRequest& request, Route& route) const {
  route.snapped = was_an_end_moved_;
  if (!route.snapped || !route) return;
  const auto is_among = [](std::span<const Cell> ends, Cell cell) {
    return std::ranges::find(ends, cell) != ends.end();
  };
  route.snapped = !is_among(request.starts, route.waypoints.front()) ||
                  (!route.nearest && !is_among(request.goals, route.waypoints.back()));
}

bool RouteFinder::can_reach(std::span<const Cell> starts, std::span<const Cell> goals) {
  Meter meter;
  Route unused;
  const auto view = find_ends({starts, goals}, unused, meter);
  return view && !goals_.empty() && cache_->regions().exact(*view, meter)->may_join(starts_, goals_);
}

// The generic engine knows nothing of nearness, so a tuned search first settles where to go.
Route RouteFinder::route_by_generic_search(const RouteRequest& request, const Options& options) {
  Meter meter(options);
  RouteRequest settled = request;
  Route nearest;
  if (request.or_nearest) {
    const support::SetupTimer setup(meter);
    nearest = route_by_tuned_search({request.starts, request.goals, true}, options);
    if (nearest.nearest) settled.goals = std::span(nearest.waypoints).last(1);
    if (!nearest && nearest.status != Status::blocked_start) meter.stop(nearest.status);  // A budget stopped it.
  }

  Route route{.algorithm = to_string(request.method.algorithm)};
  meter.run(route, [&] {
    const auto view = meter.stopped() ? std::nullopt : find_ends(settled, route, meter);
    if (!view) return;
    // An observed search runs even if the goal is blocked, as the textbook's program does. IDA* would never end.
    const bool is_observed = request.observer != nullptr && *request.observer;
    if (goals_.empty() && (!is_observed || request.method.algorithm == Algorithm::ida)) return;

    const EventObserver<Cell> nobody;
    GenericRoute found =
        search_generically(*view, starts_, goals_, request.method, is_observed ? *request.observer : nobody, meter);
    set_waypoints(route, std::move(found.waypoints), *view);
    route.optimal = route && found.optimal;
    route.nearest = route && nearest.nearest;
  });
  note_snapping(request, route);
  return route;
}

}  // namespace fewest::grid
