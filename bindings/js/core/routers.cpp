// The two routers, their jobs and their fields.
//
// A query's numbers are whether the nearest cell will do, how many starts there are, the starts and the goals.
#include <cmath>
#include <cstdint>
#include <type_traits>
#include <variant>

#include <fewest/grid.hpp>
#include <fewest/grid/snapshot.hpp>
#include <fewest/io/coordinates.hpp>

#include "core/call.hpp"
#include "core/words.hpp"

namespace fewest::js {
namespace {

using grid::Cell;
using grid::Field;

struct Router {
  std::shared_ptr<const grid::Map> map;
  grid::Rules rules;
  std::variant<grid::Router, grid::AnyAngleRouter> engine;
};

using Job = std::variant<grid::RouteJob, grid::AnyAngleJob, grid::FieldJob>;

template <class Engine>
constexpr bool is_any_angle = std::is_same_v<Engine, grid::AnyAngleRouter>;

// What an engine's calls take.
template <class Engine>
struct Takes {
  using Place = std::conditional_t<is_any_angle<Engine>, grid::Position, Cell>;
  using Ends = std::conditional_t<is_any_angle<Engine>, grid::AnyAngleEnds, grid::Ends>;
  using Query = std::conditional_t<is_any_angle<Engine>, grid::AnyAngleQuery, grid::RouteQuery>;
};

// Calls `ask(engine, starts, goals)`, with the numbers of each.
void with_query(const Call& call, auto ask) {
  const std::span places = call.numbers.subspan(2);
  const auto parting = 2 * static_cast<std::size_t>(call.numbers[1]);
  std::visit([&](auto& engine) { ask(engine, places.first(parting), places.subspan(parting)); },
             kept_as<Router>(call.subject)->engine);
}

bool nearest_will_do(const Call& call) { return call.numbers[0] != 0; }

// One place needs no list.
template <class Engine>
Takes<Engine>::Ends ends_for(const Engine& /*engine*/, std::span<const double> numbers) {
  using Place = Takes<Engine>::Place;
  if (numbers.size() == 2) return place_from<Place>(numbers[0], numbers[1]);
  return places_from<Place>(numbers);
}

template <class Engine>
std::vector<typename Takes<Engine>::Query> pairs_for(const Engine& /*engine*/, const Call& call,
                                                     std::span<const double> starts, std::span<const double> goals) {
  using Place = Takes<Engine>::Place;
  if (starts.size() != goals.size()) throw Error("there must be a goal for each start");
  std::vector<typename Takes<Engine>::Query> queries;
  for (std::size_t i = 0; i < starts.size(); i += 2) {
    queries.push_back({place_from<Place>(starts[i], starts[i + 1]), place_from<Place>(goals[i], goals[i + 1]),
                       nearest_will_do(call)});
  }
  return queries;
}

// In the order in which src/routes.js reads them. An algorithm's name is a constant, so its address stands for it.
void add_route(Reply& reply, const auto& route) {
  const auto add = [&](auto... values) { reply.numbers.insert(reply.numbers.end(), {static_cast<double>(values)...}); };
  const Stats& stats = route.stats;
  add(route.status, route ? route.cost : HUGE_VAL, route.optimal, route.nearest, route.snapped,
      reinterpret_cast<std::uintptr_t>(route.algorithm.data()), route.algorithm.size(), stats.expanded, stats.generated,
      stats.probes, stats.peak_bytes, stats.seconds, stats.setup_seconds, route.waypoints.size());
  for (const auto waypoint : route.waypoints) {
    reply.numbers.push_back(waypoint.row);
    reply.numbers.push_back(waypoint.col);
  }
}

void add_costs(Reply& reply, grid::Costs costs) {
  reply.json = to_string(costs.status);
  reply.numbers = std::move(costs.values);
}

void add_field(Reply& reply, const Field& field) {
  reply.json["status"] = to_string(field.status);
  reply.json["algorithm"] = field.algorithm;
  reply.json["stats"] = json_of(field.stats);
}

void add_new_field(Reply& reply, Field field) {
  add_field(reply, field);
  reply.json["number"] = keep(std::make_shared<Field>(std::move(field)));
}

void make_router(const Call& call) {
  const std::shared_ptr<grid::Map>& map = kept_as<grid::Map>(call.subject);
  std::vector<Diagnostic> warnings;
  const grid::Reading reading{.in_rooms = call.option("inRooms", false)};
  const grid::Rules rules = io::Coordinates(reading).rules_to_map(rules_in(call), warnings);
  const Method method = method_in(call);
  const bool any_angle = call.option("anyAngle", false);
  if (any_angle) support::require_no_method_at_any_angle(method);
  using Engine = decltype(Router::engine);
  Engine engine = any_angle ? Engine(grid::AnyAngleRouter(*map, rules)) : Engine(grid::Router(*map, rules, method));
  call.reply.json = {{"number", keep(std::make_shared<Router>(Router{map, rules, std::move(engine)}))},
                     {"diagnostics", json_of(warnings)}};
}

void find_route(const Call& call) {
  with_query(call, [&](auto& engine, auto starts, auto goals) {
    const auto from = ends_for(engine, starts), to = ends_for(engine, goals);
    add_route(call.reply,
              nearest_will_do(call) ? engine.nearest(from, to, call.options) : engine.route(from, to, call.options));
  });
}

void find_routes(const Call& call) {
  with_query(call, [&](auto& engine, auto starts, auto goals) {
    for (const auto& route : engine.routes(pairs_for(engine, call, starts, goals), call.options))
      add_route(call.reply, route);
  });
}

void find_costs(const Call& call) {
  with_query(call, [&](auto& engine, auto starts, auto goals) {
    add_costs(call.reply, engine.costs(pairs_for(engine, call, starts, goals), call.options));
  });
}

void find_matrix(const Call& call) {
  with_query(call, [&](auto& engine, auto starts, auto goals) {
    add_costs(call.reply, engine.matrix(ends_for(engine, starts), ends_for(engine, goals), call.options));
  });
}

void say_if_reachable(const Call& call) {
  with_query(call, [&](auto& engine, auto starts, auto goals) {
    call.reply.numbers.push_back(engine.can_reach(ends_for(engine, starts), ends_for(engine, goals)));
  });
}

void say_if_in_sight(const Call& call) {
  with_query(call, [&]<class Engine>(Engine& engine, auto from, auto to) {
    using Place = Takes<Engine>::Place;
    call.reply.numbers.push_back(engine.in_sight(place_from<Place>(from[0], from[1]), place_from<Place>(to[0], to[1])));
  });
}

void snap_place(const Call& call) {
  with_query(call, [&]<class Engine>(Engine& engine, auto from, auto /*to*/) {
    if (const auto place = engine.snap(place_from<typename Takes<Engine>::Place>(from[0], from[1])))
      call.reply.numbers = {static_cast<double>(place->row), static_cast<double>(place->col)};
  });
}

void prepare_index(const Call& call) {
  Router& router = *kept_as<Router>(call.subject);
  const auto build =
      std::holds_alternative<grid::Router>(router.engine) ? grid::Index::build : grid::Index::build_any_angle;
  const grid::Index index = build(*router.map, router.rules, call.options);
  std::visit([&](auto& engine) { engine.use(index); }, router.engine);
  call.reply.json = {{"status", to_string(index.status)}, {"kind", index.kind()}, {"bytes", index.bytes()}};
}

grid::Router& router_by_steps(const Call& call) {
  if (auto* const router = std::get_if<grid::Router>(&kept_as<Router>(call.subject)->engine)) return *router;
  throw Error(ErrorCode::unsupported, "a field is made of steps", {{.option = "any_angle", .leave_out = true}});
}

// A field's numbers are whether its ends are goals, its greatest distance, and the ends.
struct FieldQuery {
  explicit FieldQuery(const Call& call)
      : is_to_goals(call.numbers[0] != 0),
        max_distance(call.numbers[1]),
        ends(places_from<Cell>(call.numbers.subspan(2))) {}

  bool is_to_goals;
  double max_distance;
  grid::Ends ends;
};

void fill_field(const Call& call) {
  const FieldQuery query(call);
  const auto fill = query.is_to_goals ? &grid::Router::field_to : &grid::Router::field;
  Field field;
  (router_by_steps(call).*fill)(query.ends, field, call.options, query.max_distance);
  add_new_field(call.reply, std::move(field));
}

void repair_field(const Call& call) {
  Field& field = *kept_as<Field>(static_cast<int>(call.numbers[0]));
  router_by_steps(call).repair(field, call.options);
  add_field(call.reply, field);
}

template <class T>
grid::ArrayView<T> array_for(const Field& field, Reply& reply) {
  return {reply.array_of<T>(static_cast<std::size_t>(field.rows()) * field.cols()), field.rows(), field.cols()};
}

void copy_field(const Call& call) {
  const Field& field = *kept_as<Field>(call.subject);
  const std::string values = call.text("values");
  if (values == "distances") field.copy_distances(array_for<double>(field, call.reply));
  if (values == "sources") field.copy_sources(array_for<std::int32_t>(field, call.reply));
  if (values == "directions") field.copy_directions(array_for<std::int8_t>(field, call.reply));
}

// The cell's distance, and then as many as are asked for of the cells that follow it.
void walk_field(const Call& call) {
  const Field& field = *kept_as<Field>(call.subject);
  std::optional<Cell> cell = place_from<Cell>(call.numbers[0], call.numbers[1]);
  call.reply.numbers.push_back(field.at(*cell).value_or(HUGE_VAL));
  for (double left = call.numbers[2]; left > 0 && (cell = field.next(*cell)); --left)
    call.reply.numbers.insert(call.reply.numbers.end(),
                              {static_cast<double>(cell->row), static_cast<double>(cell->col)});
}

void begin_route(const Call& call) {
  with_query(call, [&](auto& engine, auto starts, auto goals) {
    const auto from = ends_for(engine, starts), to = ends_for(engine, goals);
    auto job = nearest_will_do(call) ? engine.begin_nearest(from, to) : engine.begin(from, to);
    call.reply.json = keep(std::make_shared<Job>(std::move(job)));
  });
}

void begin_field(const Call& call) {
  const FieldQuery query(call);
  const auto begin = query.is_to_goals ? &grid::Router::begin_field_to : &grid::Router::begin_field;
  call.reply.json = keep(std::make_shared<Job>((router_by_steps(call).*begin)(query.ends, query.max_distance, {})));
}

// The first number says whether the job has ended. Its result so far follows.
void run_job(const Call& call) {
  const auto run = [&]<class Kind>(Kind& job) {
    const bool has_ended = job.run(call.options);
    call.reply.numbers.push_back(has_ended);
    if constexpr (std::is_same_v<Kind, grid::FieldJob>) {
      has_ended ? add_new_field(call.reply, std::move(job.result())) : add_field(call.reply, job.result());
    } else {
      add_route(call.reply, job.result());
    }
  };
  std::visit(run, *kept_as<Job>(call.subject));
}

[[maybe_unused]] const bool are_routers_offered = offer({
    {"router", make_router},
    {"route", find_route},
    {"routes", find_routes},
    {"costs", find_costs},
    {"matrix", find_matrix},
    {"canReach", say_if_reachable},
    {"inSight", say_if_in_sight},
    {"snap", snap_place},
    {"prepare", prepare_index},
    {"field", fill_field},
    {"repair", repair_field},
    {"copyField", copy_field},
    {"walkField", walk_field},
    {"saveField",
     [](const Call& call) { call.reply.bytes = grid::detail::snapshot_of(*kept_as<Field>(call.subject)); }},
    {"restoreField",
     [](const Call& call) { add_new_field(call.reply, grid::detail::field_from_snapshot(call.bytes)); }},
    {"begin", begin_route},
    {"beginField", begin_field},
    {"run", run_job},
});

}  // namespace
}  // namespace fewest::js
