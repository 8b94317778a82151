// RouteFinder's way to a route by the tuned searches. One call and a job's many slices take the same steps:
//
//   1. Find the usable ends.
//   2. Launch: the regions or an index may answer at once. Otherwise policy.hpp chooses a search.
//   3. Advance the search, which is where a slice ends. One that gives up hands over to another.
//   4. If there is no route and the nearest cell will do, make that the goal and go back to 2.
#include <algorithm>
#include <cassert>
#include <utility>

#include "grid/astar/goal_box.hpp"
#include "grid/regions/nearest.hpp"
#include "grid/router/query.hpp"
#include "grid/router/route_finder.hpp"
#include "support/slices.hpp"

namespace fewest::grid {

Route RouteFinder::route_by_tuned_search(const RouteRequest& request, const Options& options) {
  attempt_ = {};
  Meter meter(options);
  Route route{.algorithm = "none"};
  meter.run(route, [&] { pursue(request, route, meter); });
  conclude(request, route);
  return route;
}

void RouteFinder::go_on(const RouteRequest& request, Route& route, const Options& options) {
  assert(request.method == Method{} && !request.occasion);
  const Stats earlier = route.stats;
  attempt_.is_sliced = support::is_a_slice(options);
  Meter meter(options);
  meter.run(route, [&] {
    if (!meter.charge(attempt_.held_bytes)) return;
    if (attempt_.is_under_way) {
      catch_up(request, route, meter);
    } else {
      prepare_for_a_job(request, meter);
    }
    if (!meter.stopped()) pursue(request, route, meter);
  });
  route.stats = support::sum_of_slices(earlier, route.stats);
  attempt_.held_bytes = meter.held();
  attempt_.seen = cache_->edits().now();
  attempt_.seen_version = cache_->version();
  if (!support::is_a_pause(route.status)) conclude(request, route);
}

// Preparing is the one kind of set-up that keeps to a slice's time.
void RouteFinder::prepare_for_a_job(const RouteRequest& request, Meter& meter) {
  {
    const support::Uninterrupted set_up(meter, attempt_.is_sliced);
    if (!cache().view(meter)) return;
  }
  if (can_use_index({.goals = request.goals.size()}, thresholds_)) prepare({rules_.prepare}, meter);
}

void RouteFinder::pursue(const RouteRequest& request, Route& route, Meter& meter) {
  if (!attempt_.is_under_way) {
    const support::Uninterrupted set_up(meter, attempt_.is_sliced);
    const auto view = find_ends(request, route, meter);
    if (!view) return;
    if (!goals_.empty()) launch(*view, request, route, meter);
  }
  search(route, meter);
  if (route || meter.stopped() || !request.or_nearest || attempt_.is_to_the_nearest) return;
  {
    const support::Uninterrupted set_up(meter, attempt_.is_sliced);
    const GridView view = cache_->view();
    if (aim_at_the_nearest(view, request, meter)) launch(view, request, route, meter);
  }
  search(route, meter);
}

// False if the meter stopped.
bool RouteFinder::aim_at_the_nearest(const GridView& view, const RouteRequest& request, Meter& meter) {
  const Regions* const regions = cache_->regions().exact(view, meter);
  if (regions == nullptr) return false;
  goals_ = nearest_reachable(*regions, starts_, request.goals, meter);
  attempt_.is_to_the_nearest = true;
  return !meter.stopped();
}

// Answers from starts_ to goals_, or puts a search under way.
void RouteFinder::launch(const GridView& view, const RouteRequest& request, Route& route, Meter& meter) {
  assert(!starts_.empty() && !goals_.empty());
  route.status = Status::unreachable;
  route.algorithm = "regions";
  attempt_.search.reset();
  const Regions* const regions = cache_->regions().known(view, meter);
  if (meter.stopped() || (regions != nullptr && !regions->may_join(starts_, goals_))) return;
  if (request.method.algorithm == Algorithm::jps) return begin(Search::jps, view, route, meter);

  QueryFacts facts = facts_of(view);
  if (LiveIndex* const live = index()) {
    if (request.occasion && can_use_index(facts, thresholds_))
      live->prepare(view, *request.occasion, thresholds_, meter);
    const LiveHubs* const hubs = live->hubs(facts.has_weights);
    if (hubs != nullptr && hubs_serve(hubs->hubs().kind(), facts, thresholds_)) {
      if (auto waypoints = hub_search_.route(*hubs, view.open, starts_, goals_, meter)) {
        name(hubs->hubs().labels ? Search::labels : Search::hierarchy, route);
        return settle(*std::move(waypoints), view, route, meter);
      }
    }
  }
  choose_and_begin(view, true, route, meter);
}

QueryFacts RouteFinder::facts_of(const GridView& view) const {
  return {.cells = view.open.cells(),
          .has_weights = view.weights != nullptr,
          .has_diagonals = view.diagonals != Diagonals::none,
          .starts = starts_.size(),
          .goals = goals_.size()};
}

const Landmarks* RouteFinder::landmarks(const GridView& view) {
  return index() != nullptr && can_use_index(facts_of(view), thresholds_) ? index()->landmarks(view) : nullptr;
}

void RouteFinder::choose_and_begin(const GridView& view, bool may_probe, Route& route, Meter& meter) {
  if (meter.stopped()) return;
  QueryFacts facts = facts_of(view);
  facts.has_landmarks = landmarks(view) != nullptr;
  facts.steps_apart = static_cast<std::size_t>(GoalBox(goals_).steps_from(starts_[0]).steps());

  const bool must_last = must_outlast_edits(attempt_.searches_lost, thresholds_);
  const std::size_t expansions = may_probe && !must_last ? probe_expansions(facts, thresholds_) : 0;
  attempt_.is_probe = expansions > 0;
  if (must_last || attempt_.is_probe) {
    must_last ? searches_.begin_lasting(problem(view), landmarks(view), meter)
              : searches_.begin_probe(problem(view), expansions);
    attempt_.is_under_way = !meter.stopped();
    return name(searches_.search(), route);
  }
  if (needs_patches(facts, thresholds_)) {
    if (const Patches* const patches = cache_->patches(view, meter))
      facts.patches = {patches->near_cells(), view.least_weight / patches->usual_weight()};
  }
  if (needs_clutter(facts, thresholds_)) {
    if (const Clutter* const clutter = cache_->clutter(view, meter)) facts.clutter = *clutter;
  }
  begin(choose_search(facts, thresholds_), view, route, meter);
}

void RouteFinder::begin(Search search, const GridView& view, Route& route, Meter& meter) {
  name(search, route);
  if (!meter.stopped()) searches_.begin(search, problem(view), landmarks(view), meter);
  attempt_.is_under_way = !meter.stopped();
}

void RouteFinder::name(Search search, Route& route) {
  attempt_.search = search;
  route.algorithm = name_of(search);
}

// Advances the search that is under way, if there is one.
void RouteFinder::search(Route& route, Meter& meter) {
  while (attempt_.is_under_way) {
    const GridView view = cache_->view(meter).value();  // It was built before the search began.
    const Outcome outcome = searches_.advance(problem(view), meter);
    if (meter.stopped()) return;
    attempt_.is_under_way = false;
    if (outcome == Outcome::finished) return settle(searches_.route(problem(view)), view, route, meter);
    const support::Uninterrupted set_up(meter, attempt_.is_sliced);
    attempt_.is_probe ? choose_and_begin(view, false, route, meter)
                      : begin(searches_.hand_over(meter), view, route, meter);
  }
}

void RouteFinder::settle(Waypoints waypoints, const GridView& view, Route& route, const Meter& meter) {
  route.status = Status::unreachable;
  set_waypoints(route, std::move(waypoints), view);
  route.nearest = route && attempt_.is_to_the_nearest;
  if (!route && !meter.stopped()) cache_->regions().on_search_failed();
}

// Takes in the edits since the last slice. A search that cannot follow them is lost, and the attempt begins again.
void RouteFinder::catch_up(const RouteRequest& request, Route& route, Meter& meter) {
  if (cache().edits().now() == attempt_.seen && cache_->version() == attempt_.seen_version) return;
  const support::Uninterrupted set_up(meter, attempt_.is_sliced);
  if (follow_edits(request, route, meter)) return;
  attempt_ = {.is_sliced = attempt_.is_sliced, .searches_lost = attempt_.searches_lost + 1};
  meter.release(meter.held());
}

// Places the ends again, and tells the search. False if it cannot go on, or if the meter stopped.
bool RouteFinder::follow_edits(const RouteRequest& request, Route& route, Meter& meter) {
  Changes changes;
  if (!searches_.can_follow_edits() || !cache_->edits().since(attempt_.seen, changes.areas)) return false;
  const std::vector<Cell> old_starts = starts_;
  const auto view = find_ends(request, route, meter);
  if (!view) return false;
  if (attempt_.is_to_the_nearest || (request.or_nearest && goals_.empty())) {
    const Regions* const regions = cache_->regions().exact(*view, meter);
    if (regions == nullptr) return false;
    attempt_.is_to_the_nearest = goals_.empty() || !regions->may_join(starts_, goals_);
    if (attempt_.is_to_the_nearest && !aim_at_the_nearest(*view, request, meter)) return false;
  }
  if (goals_.empty()) return false;
  changes.compare_starts(old_starts, starts_);
  searches_.follow(problem(*view), changes, landmarks(*view), meter);
  return true;
}

void RouteFinder::conclude(const RouteRequest& request, Route& route) {
  note_snapping(request, route);
  const std::optional<Search> search = attempt_.search;
  last_work_ = search ? work_of(*search, route.stats) : 0;

  // A search that fails is left out: once the regions are known, such queries need none.
  const bool is_automatic = request.method.algorithm == Algorithm::automatic;
  if (route && search && is_automatic && index() != nullptr && index_would_help(*search, goals_.size(), thresholds_))
    index()->record_search(last_work_);
}

}  // namespace fewest::grid
