// The public Router. It checks the caller's choice of method, and has a RouteFinder for each thread.
#include <algorithm>
#include <new>
#include <tuple>
#include <utility>

#include <fewest/grid/router.hpp>

#include "grid/any_angle/sight.hpp"
#include "grid/fields/fill_field.hpp"
#include "grid/fields/shortest_cells.hpp"
#include "grid/index/index_data.hpp"
#include "grid/jobs/job_site.hpp"
#include "grid/router/batch.hpp"
#include "grid/router/finder_pool.hpp"
#include "grid/router/query.hpp"
#include "grid/router/step_costs.hpp"
#include "grid/tables/cost_tables.hpp"
#include "platform/threads.hpp"
#include "support/resolve_method.hpp"

namespace fewest::grid {

struct Router::Impl {
  std::shared_ptr<MapHandle> map;
  Rules rules;
  Method chosen;
  EventObserver<Cell> observer{};
  Announcement announced{};
  RouteFinders finders{map, rules};
  std::shared_ptr<detail::JobSite> job_site{};  // Made for the first job.

  detail::JobSite& jobs() {
    if (!job_site) job_site = std::make_shared<detail::JobSite>(map, rules);
    return *job_site;
  }

  // Those on land, or those in the water if that is where the cell is.
  const BitGrid& usable_cells_round(Cell cell) {
    grid::require_inside(map->data().open, cell, "the cell");
    return finders[0].for_starts({&cell, 1}).cache().view().open;
  }

  // An edit may add or remove weights, so this is asked for each query.
  [[nodiscard]] Method method(bool is_observed) const {
    if (chosen == Method{} && !is_observed) return chosen;
    if (chosen.algorithm == Algorithm::jps && may_meet_weights(map->data(), rules)) {
      throw Error(ErrorCode::unsupported, "jps cannot serve a map with weights, or rules that add them",
                  {{"algorithm", "auto"}, {"algorithm", "astar"}});
    }
    return support::resolve(chosen, steps_cost_the_same(map->data(), rules), is_observed);
  }

  [[nodiscard]] Method method() const { return method(static_cast<bool>(observer)); }

  Route route(const Ends& from, const Ends& to, bool or_nearest, const Options& options) {
    RouteFinder& finder = finders[0].for_starts(from.cells());
    const Occasion occasion{rules.prepare, announced.take(1)};
    return finder.route({from.cells(), to.cells(), or_nearest, method(), &observer, occasion}, options);
  }

  void require_inside(std::span<const RouteQuery> queries) const {
    for (const RouteQuery& query : queries) {
      grid::require_inside(map->data().open, query.start, "the start");
      grid::require_inside(map->data().open, query.goal, "the goal");
    }
  }

  void routes(std::span<const RouteQuery> queries, std::function<void(std::size_t, Route&&)> deliver,
              const Options& options) {
    require_inside(queries);
    const Method resolved = method();
    const Forecast forecast = announced.take(queries.size());
    const auto threads = static_cast<unsigned>(
        std::clamp<std::size_t>(queries.size(), 1, observer ? 1 : platform::thread_count(options)));
    finders.gather(threads);

    const auto pause = [&](std::size_t position, const Options& pause_options) {
      const Occasion occasion{
          rules.prepare, {forecast.queries - position, forecast.is_complete}, queries.size() - position};
      Meter meter(pause_options);
      Route unused;
      if (resolved == Method{})
        meter.run(unused, [&] { finders[0].for_starts({&queries[position].start, 1}).prepare(occasion, meter); });
      return meter.stats;
    };
    const auto answer = [&](unsigned thread, std::size_t position, const Options& query_options) {
      const RouteQuery& query = queries[position];
      RouteFinder& finder = finders[thread].for_starts({&query.start, 1});
      return finder.route({{&query.start, 1}, {&query.goal, 1}, query.nearest, resolved, &observer}, query_options);
    };
    run_batch<Route>({queries.size(), threads, answer, std::move(deliver), pause}, options);
  }
};

Router::Router(const Map& map, const Rules& rules) : Router(map, rules, Method{}) {}

Router::Router(const Map& map, const Rules& rules, Method method)
    : impl_(std::make_unique<Impl>(Impl{MapHandle::of(map), rules, method})) {
  std::ignore = impl_->method();  // It throws for a method that cannot serve the map.
}

Router::Router(Router&&) noexcept = default;
Router& Router::operator=(Router&&) noexcept = default;
Router::~Router() = default;

Route Router::route(const Ends& from, const Ends& to, const Options& options) {
  return impl_->route(from, to, /*or_nearest=*/false, options);
}

Route Router::nearest(const Ends& from, const Ends& to, const Options& options) {
  return impl_->route(from, to, /*or_nearest=*/true, options);
}

std::vector<Route> Router::routes(std::span<const RouteQuery> queries, const Options& options) {
  std::vector<Route> all(queries.size(), {.status = Status::cancelled, .algorithm = "none"});
  impl_->routes(queries, [&](std::size_t position, Route&& route) { all[position] = std::move(route); }, options);
  return all;
}

void Router::for_each_route(std::span<const RouteQuery> queries,
                            const std::function<void(std::size_t, const Route&)>& receive, const Options& options) {
  impl_->routes(queries, receive, options);
}

double Router::cost(Cell start, Cell goal) {
  const RouteQuery query{start, goal};
  impl_->require_inside({&query, 1});
  RouteFinder& finder = impl_->finders[0].for_starts({&start, 1});
  const Occasion occasion{impl_->rules.prepare, impl_->announced.take(1)};
  Stats unused;
  if (const HubLabels* const labels = finder.current_labels()) return finder.cost_by(*labels, start, goal, unused);
  const Route route = finder.route({.starts = {&start, 1}, .goals = {&goal, 1}, .occasion = occasion}, {});
  if (route.status == Status::memory_limit) throw std::bad_alloc();  // Infinity would be a wrong answer.
  return route ? route.cost : infinity;
}

Costs Router::costs(std::span<const RouteQuery> queries, const Options& options) {
  impl_->require_inside(queries);
  return find_costs(impl_->finders, queries, impl_->announced.take(queries.size()), options);
}

Costs Router::matrix(const Ends& from, const Ends& to, const Options& options) {
  require_ends(impl_->map->data().open, from.cells(), "the start");
  require_ends(impl_->map->data().open, to.cells(), "the goal");
  return find_matrix(impl_->finders, from.cells(), to.cells(), options);
}

void Router::use(const Index& index) {
  const auto& data = IndexData::of(index);
  if (!data) return;
  require_match(data->signature, Signature::of(impl_->map->data(), impl_->rules));
  if (data->parts.kind() != IndexKind::none) impl_->finders[0].use({data, &data->parts});
}

void Router::observe(EventObserver<Cell> observer) {
  std::ignore = impl_->method(static_cast<bool>(observer));  // It throws for a method that has no events.
  impl_->observer = std::move(observer);
}

Method Router::method() const { return impl_->method(); }

void Router::expect(std::uint64_t queries) {
  impl_->announced.expect(queries);
  impl_->finders[0].on_queries_announced();
}

void Router::field(const Ends& from, Field& field, const Options& options, double max_distance) {
  fill_field(impl_->finders[0], {.ends = from.cells(), .max_distance = max_distance}, field, options);
}

void Router::field_to(const Ends& to, Field& field, const Options& options, double max_distance) {
  fill_field(impl_->finders[0], {.ends = to.cells(), .are_goals = true, .max_distance = max_distance}, field, options);
}

void Router::repair(Field& field, const Options& options) { advance_field(impl_->finders[0], field, options, true); }

RouteJob Router::begin(const Ends& from, const Ends& to) {
  return impl_->jobs().begin_route(from.cells(), to.cells(), /*or_nearest=*/false, impl_->finders[0].given_index());
}

RouteJob Router::begin_nearest(const Ends& from, const Ends& to) {
  return impl_->jobs().begin_route(from.cells(), to.cells(), /*or_nearest=*/true, impl_->finders[0].given_index());
}

FieldJob Router::begin_field(const Ends& from, double max_distance, Field spare) {
  return impl_->jobs().begin_field({.ends = from.cells(), .max_distance = max_distance}, std::move(spare));
}

FieldJob Router::begin_field_to(const Ends& to, double max_distance, Field spare) {
  return impl_->jobs().begin_field({.ends = to.cells(), .are_goals = true, .max_distance = max_distance},
                                   std::move(spare));
}

ShortestCells Router::on_shortest(const Ends& from, const Ends& to, const Options& options) {
  return find_shortest_cells(impl_->finders[0].for_starts(from.cells()), from.cells(), to.cells(), options);
}

bool Router::can_reach(const Ends& from, const Ends& to) {
  require_ends(impl_->map->data().open, from.cells(), "the start");
  require_ends(impl_->map->data().open, to.cells(), "the goal");
  return impl_->finders[0].for_starts(from.cells()).can_reach(from.cells(), to.cells());
}

bool Router::in_sight(Cell from, Cell to) {
  require_inside(impl_->map->data().open, to, "the cell");
  return is_in_sight(impl_->usable_cells_round(from), centre_of(from), centre_of(to));
}

std::optional<Cell> Router::snap(Cell cell) { return nearest_open(impl_->usable_cells_round(cell), cell); }

}  // namespace fewest::grid
