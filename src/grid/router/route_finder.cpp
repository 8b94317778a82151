#include "grid/router/route_finder.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <utility>

#include "grid/astar/goal_box.hpp"
#include "grid/generic/generic_search.hpp"
#include "grid/regions/nearest.hpp"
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
    jumps_.forget();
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
  const Options no_budgets;
  Meter meter(no_budgets);
  if (const auto view = cache().view(meter)) given_ = cache_->adopt(*view, given);
}

void RouteFinder::use_the_index_of(RouteFinder& other) {
  cache();
  other.cache();
  given_ = other.given_;
}

const HubLabels* RouteFinder::current_labels() {
  cache();
  const LiveHubs* const hubs = index() != nullptr ? index()->hubs(map_->data().weights.any()) : nullptr;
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

// Finds the open ends, and says in the route's status if they are all blocked. Nothing if no start is open.
std::optional<GridView> RouteFinder::begin(const RouteRequest& request, Route& route, Meter& meter) {
  auto view = cache().view(meter);
  if (!view) return std::nullopt;
  keep_open(view->open, request.starts, starts_);
  keep_open(view->open, request.goals, goals_);
  if (goals_.empty()) route.status = Status::blocked_goal;
  if (starts_.empty()) route.status = Status::blocked_start;
  return starts_.empty() ? std::nullopt : view;
}

Route RouteFinder::route_by_tuned_search(const RouteRequest& request, const Options& options) {
  Meter meter(options);
  Route route{.algorithm = "none"};
  std::optional<Search> search;
  meter.run(route, [&] {
    const auto view = begin(request, route, meter);
    if (!view) return;
    if (!goals_.empty()) search = answer(*view, request, route, meter);
    if (route || !request.or_nearest || meter.stopped()) return;

    const Regions* const regions = cache_->regions().exact(*view, meter);
    if (regions == nullptr) return;
    goals_ = nearest_reachable(*regions, starts_, request.goals, meter);
    if (meter.stopped()) return;
    search = answer(*view, request, route, meter);
    route.nearest = static_cast<bool>(route);
  });
  last_work_ = search ? work_of(*search, route.stats) : 0;

  // A search that fails is left out: once the regions are known, such queries need none.
  const bool is_automatic = request.method.algorithm == Algorithm::automatic;
  if (route && search && is_automatic && index() != nullptr && index_would_help(*search, goals_.size(), thresholds_))
    index()->record_search(last_work_);
  return route;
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
    const auto view = meter.stopped() ? std::nullopt : begin(settled, route, meter);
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
  return route;
}

// Searches from starts_ to goals_. Returns the search that ran: none, if the regions show that there is no route.
std::optional<Search> RouteFinder::answer(const GridView& view, const RouteRequest& request, Route& route,
                                          Meter& meter) {
  assert(!starts_.empty() && !goals_.empty());
  route.status = Status::unreachable;
  route.algorithm = "regions";
  const Regions* const regions = cache_->regions().known(view, meter);
  if (meter.stopped() || (regions != nullptr && !regions->may_join(starts_, goals_))) return std::nullopt;

  Answer found = choose_and_search(view, request, meter);
  route.algorithm = name_of(found.search);
  set_waypoints(route, std::move(found.waypoints), view);
  if (!route && !meter.stopped()) cache_->regions().on_search_failed();
  return found.search;
}

RouteFinder::Answer RouteFinder::choose_and_search(const GridView& view, const RouteRequest& request, Meter& meter) {
  if (request.method.algorithm == Algorithm::jps) return run(Search::jps, view, meter);
  QueryFacts facts{.cells = view.open.cells(),
                   .has_weights = view.weights != nullptr,
                   .has_diagonals = view.diagonals != Diagonals::none,
                   .starts = starts_.size(),
                   .goals = goals_.size()};

  if (LiveIndex* const live = index()) {
    if (request.occasion && can_use_index(facts, thresholds_))
      live->prepare(view, *request.occasion, thresholds_, meter);
    const LiveHubs* const hubs = live->hubs(facts.has_weights);
    if (hubs != nullptr && hubs_serve(hubs->hubs().kind(), facts, thresholds_)) {
      if (auto route = hub_search_.route(*hubs, view.open, starts_, goals_, meter))
        return {hubs->hubs().labels ? Search::labels : Search::hierarchy, *std::move(route)};
    }
    facts.has_landmarks = live->landmarks(view) != nullptr;
  }

  facts.steps_apart = static_cast<std::size_t>(GoalBox(goals_).steps_from(starts_[0]).steps());
  if (const std::size_t expansions = probe_expansions(facts, thresholds_); expansions > 0 && !meter.stopped()) {
    if (auto route = astar_.route(view, starts_, goals_, expansions, meter))
      return {Search::bucket_astar, *std::move(route)};
  }
  if (needs_patches(facts, thresholds_)) {
    if (const Patches* const patches = cache_->patches(view, meter))
      facts.patches = {patches->near_cells(), view.least_weight / patches->usual_weight()};
  }
  if (needs_clutter(facts, thresholds_)) {
    if (const Clutter* const clutter = cache_->clutter(view, meter)) facts.clutter = *clutter;
  }
  return run(choose_search(facts, thresholds_), view, meter);
}

RouteFinder::Answer RouteFinder::run(Search search, const GridView& view, Meter& meter) {
  if (meter.stopped()) return {search};
  switch (search) {
    case Search::jps:
    case Search::jps_with_patches: return jump(search, view, meter);
    case Search::cost_sweep:
    case Search::cost_sweep_with_landmarks: return sweep_costs(search, view, meter);
    case Search::bucket_astar: {
      constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();
      return {search, astar_.route(view, starts_, goals_, no_limit, meter).value_or(Waypoints{})};
    }
    case Search::sweep: return sweep(view, meter);
    case Search::two_bit_bfs: return {search, two_bit_bfs_.route(view.open, starts_, goals_, meter)};
    case Search::labels:
    case Search::hierarchy: break;
  }
  assert(false && "hubs are tried before a search is chosen");
  return {search};
}

// With patches, jumping gives up on a route that is too heavy for its lengths.
RouteFinder::Answer RouteFinder::jump(Search search, const GridView& view, Meter& meter) {
  assert((search == Search::jps) == (view.weights == nullptr));
  const Patches* const patches = search == Search::jps ? nullptr : cache_->patches(view, meter);
  const JumpLines* const lines = patches != nullptr ? &patches->lines() : cache_->jump_lines(view, meter);
  if (lines == nullptr) return {search};
  const JumpView jump_view(view, *lines, patches != nullptr ? cache_->lengths_with_patches() : cache_->lengths(),
                           patches);
  if (auto route = jumps_.route(jump_view, starts_, goals_, meter)) return {search, *std::move(route)};
  return run(Search::cost_sweep, view, meter);
}

RouteFinder::Answer RouteFinder::sweep_costs(Search search, const GridView& view, Meter& meter) {
  const Landmarks* const landmarks = search == Search::cost_sweep ? nullptr : index()->landmarks(view);
  const auto bounds =
      landmarks != nullptr ? bounds_.choose(*landmarks, view, starts_[0], goals_) : std::span<const LandmarkBound>();
  const std::size_t room = meter.room();
  if (auto route = cost_sweep_.route(view, starts_, goals_, bounds, meter)) return {search, *std::move(route)};
  if (room - meter.room() > meter.room()) {  // Its memory would crowd the next search.
    cost_sweep_ = {};
    meter.release(room - meter.room());
  }
  return run(Search::bucket_astar, view, meter);
}

// The sweep may give up, in winding corridors or on a very long route.
RouteFinder::Answer RouteFinder::sweep(const GridView& view, Meter& meter) {
  if (!sweep_.run(view.open, starts_, goals_, Tile::far, meter))
    return meter.stopped() ? Answer{Search::sweep} : run(Search::two_bit_bfs, view, meter);
  const auto goal = std::ranges::find_if(goals_, [&](Cell cell) { return sweep_.at(cell).has_value(); });
  if (goal == goals_.end()) return {Search::sweep};
  const auto is_at = [&](Cell cell, std::int64_t distance) { return sweep_.at(cell) == distance; };
  return {Search::sweep, trace_back(*goal, sweep_.at(*goal).value_or(0), is_at)};
}

}  // namespace fewest::grid
