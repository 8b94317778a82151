// The two routers and their jobs. Each call claims its router or job, and then the map.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <fewest/draw.hpp>
#include <fewest/io.hpp>

#include "core/arrays.hpp"
#include "core/call.hpp"
#include "core/figures.hpp"
#include "core/records.hpp"
#include "core/shared.hpp"
#include "support/choices.hpp"

namespace fewest::python {
namespace {

using grid::Cell;

// The rules, and any doubts about them on this map.
std::pair<grid::Rules, nb::object> make_rules(const SharedMap& map, std::string_view diagonals, double diagonal_cost,
                                              double radius, std::string_view prepare, std::string_view step_cost,
                                              std::pair<double, double> inflate,
                                              const std::vector<std::pair<grid::GroundKind, double>>& kind_weights,
                                              bool snap) {
  grid::Rules rules{.diagonals = choice<grid::Diagonals>(support::diagonals_names, "diagonals", diagonals),
                    .diagonal_cost = diagonal_cost,
                    .radius = radius,
                    .prepare = choice<grid::Prepare>(support::prepare_names, "prepare", prepare),
                    .step_cost = choice<grid::StepCost>(support::step_cost_names, "step_cost", step_cost),
                    .inflate = {inflate.first, inflate.second},
                    .snap = snap};
  for (const auto& [kind, weight] : kind_weights) rules.kind_weights[kind] = weight;
  std::vector<Diagnostic> warnings;
  rules = io::Coordinates(map.reading).rules_to_map(rules, warnings);
  return {rules, to_python(warnings)};
}

// A router or a job, with the map that it is on.
template <class Engine>
class OnMap {
 public:
  OnMap(std::shared_ptr<SharedMap> on, Engine made, const char* name, grid::Prepare prepare = grid::Prepare::never)
      : map(std::move(on)), engine_(std::move(made)), gate_(name), owes_an_index_(prepare == grid::Prepare::always) {}

  // Gives `work(engine)`, once it is this call's turn.
  auto in_turn(auto work) {
    const Claim own(gate_, Use::changes);
    const Claim of_map(map->gate, Use::searches);
    return work(engine_);
  }

  // Gives `work(engine, options)`, as a long call.
  auto query(const Limits& limits, Work kind, auto work) {
    return in_turn([&](Engine& engine) {
      return run(limits, kind, [&](const Options& options) { return work(engine, options); });
    });
  }

  // The same for the search for one route, whose answer is true once it has one. It has one thread, except that
  // Prepare::always builds an index on several.
  auto search(const Limits& limits, auto work) {
    auto answer = query(limits, owes_an_index_ ? work_for(limits) : Work::plain, work);
    if (answer) owes_an_index_ = false;
    return answer;
  }

  // For the calls without budgets, which may take a pass over the map.
  auto look(auto work) {
    return in_turn([&](Engine& engine) {
      const WithoutGil others_run;
      return work(engine);
    });
  }

  const std::shared_ptr<SharedMap> map;

 private:
  Engine engine_;
  Gate gate_;
  bool owes_an_index_;
};

template <class Job>
void bind_job(nb::module_& module, const char* name) {
  nb::class_<OnMap<Job>>(module, name)
      .def("result", [](OnMap<Job>& job) { return job.in_turn([](Job& engine) { return engine.result(); }); })
      .def("run",
           [](OnMap<Job>& job, const Limits& limits) {
             return job.search(limits, [](Job& engine, const Options& options) { return engine.run(options); });
           })
      .def("has_ended",
           [](OnMap<Job>& job) { return job.in_turn([](const Job& engine) { return engine.has_ended(); }); });
}

// A FieldJob whose field is shared, so that Python may keep and repair it.
struct SharedFieldJob {
  grid::FieldJob job;
  std::shared_ptr<SharedField> final_field{};

  bool run(const Options& options) { return job.run(options); }
  [[nodiscard]] bool has_ended() const { return job.has_ended(); }

  // Until the job has ended, it has only the status.
  std::shared_ptr<SharedField> result() {
    if (final_field) return final_field;
    auto shared = std::make_shared<SharedField>();
    grid::Field& field = job.result();
    shared->field.status = field.status;
    shared->field.stats = field.stats;
    shared->field.algorithm = field.algorithm;
    if (!job.has_ended()) return shared;
    shared->field = std::move(field);
    return final_field = shared;
  }
};

template <class Engine>
struct Router : OnMap<Engine> {
  static constexpr bool is_any_angle = std::is_same_v<Engine, grid::AnyAngleRouter>;
  using Place = std::conditional_t<is_any_angle, grid::Position, Cell>;
  using Query = std::conditional_t<is_any_angle, grid::AnyAngleQuery, grid::RouteQuery>;

  Router(std::shared_ptr<SharedMap> on, Engine made, const grid::Rules& its_rules)
      : OnMap<Engine>(std::move(on), std::move(made), "router", its_rules.prepare), rules(its_rules) {}

  const grid::Rules rules;

  auto route(nb::handle start, nb::handle goal, bool nearest, const Limits& limits) {
    const std::vector from = places_from<Place>(start);
    const std::vector to = places_from<Place>(goal);
    return this->search(limits, [&](Engine& engine, const Options& options) {
      return nearest ? engine.nearest(from, to, options) : engine.route(from, to, options);
    });
  }

  auto begin(nb::handle start, nb::handle goal, bool nearest) {
    const std::vector from = places_from<Place>(start);
    const std::vector to = places_from<Place>(goal);
    auto job = this->in_turn(
        [&](Engine& engine) { return nearest ? engine.begin_nearest(from, to) : engine.begin(from, to); });
    return std::make_shared<OnMap<decltype(job)>>(this->map, std::move(job), "job", rules.prepare);
  }

  // The routes, and an array of their costs.
  auto routes(const Pairs& starts, const Pairs& goals, bool nearest, const Limits& limits) {
    const std::vector queries = queries_of(starts, goals, nearest);
    auto found = this->query(limits, work_for(limits),
                             [&](Engine& engine, const Options& options) { return engine.routes(queries, options); });
    std::vector<double> costs(found.size());
    std::ranges::transform(found, costs.begin(), [](const auto& route) { return route ? route.cost : HUGE_VAL; });
    return std::pair(std::move(found), array_of(std::move(costs), {queries.size()}));
  }

  nb::object costs(const Pairs& starts, const Pairs& goals, const Limits& limits) {
    const std::vector queries = queries_of(starts, goals, false);
    grid::Costs found = this->query(limits, work_for(limits), [&](Engine& engine, const Options& options) {
      return engine.costs(queries, options);
    });
    require_not_stopped(found.status);
    return array_of(std::move(found.values), {queries.size()});
  }

  nb::object matrix(const Pairs& starts, const Pairs& goals, const Limits& limits) {
    const std::vector from = places_in<Place>(starts);
    const std::vector to = places_in<Place>(goals);
    grid::Costs found = this->query(limits, work_for(limits), [&](Engine& engine, const Options& options) {
      return engine.matrix(from, to, options);
    });
    require_not_stopped(found.status);
    return array_of(std::move(found.values), {found.rows, found.cols});
  }

  grid::Index prepare(const Limits& limits) {
    const auto build = is_any_angle ? grid::Index::build_any_angle : grid::Index::build;
    grid::Index index = this->query(limits, work_for(limits), [&](Engine& engine, const Options& options) {
      grid::Index built = build(this->map->reading.map, rules, options);
      engine.use(built);
      return built;
    });
    require_not_stopped(index.status);
    return index;
  }

  void use(const grid::Index& index) {
    this->look([&](Engine& engine) { engine.use(index); });
  }

  bool can_reach(nb::handle start, nb::handle goal) {
    const std::vector from = places_from<Place>(start);
    const std::vector to = places_from<Place>(goal);
    return this->look([&](Engine& engine) { return engine.can_reach(from, to); });
  }

  bool in_sight(nb::handle first, nb::handle second) {
    const Place from = place_from<Place>(first);
    const Place to = place_from<Place>(second);
    return this->look([&](Engine& engine) { return engine.in_sight(from, to); });
  }

  auto snap(nb::handle given) {
    const Place place = place_from<Place>(given);
    const std::optional<Place> usable = this->look([&](Engine& engine) { return engine.snap(place); });
    return usable ? std::optional(std::pair(usable->row, usable->col)) : std::nullopt;
  }

 private:
  static std::vector<Query> queries_of(const Pairs& starts, const Pairs& goals, bool nearest) {
    if (starts.shape(0) != goals.shape(0)) throw Error("there must be a goal for each start");
    std::vector<Query> queries(starts.shape(0));
    for (std::size_t i = 0; i < queries.size(); ++i)
      queries[i] = {place_at<Place>(starts(i, 0), starts(i, 1)), place_at<Place>(goals(i, 0), goals(i, 1)), nearest};
    return queries;
  }
};

using StepRouter = Router<grid::Router>;
using AngleRouter = Router<grid::AnyAngleRouter>;

template <class Engine>
std::shared_ptr<Router<Engine>> make_router(const std::shared_ptr<SharedMap>& map, const grid::Rules& rules,
                                            auto... method) {
  const Claim claim(map->gate, Use::reads);
  return std::make_shared<Router<Engine>>(map, Engine(map->reading.map, rules, method...), rules);
}

template <class Bound>
nb::class_<Bound> bind_router(nb::module_& module, const char* name) {
  return nb::class_<Bound>(module, name)
      .def("route", &Bound::route)
      .def("begin", &Bound::begin)
      .def("routes", &Bound::routes)
      .def("costs", &Bound::costs)
      .def("matrix", &Bound::matrix)
      .def("prepare", &Bound::prepare)
      .def("use", &Bound::use)
      .def("can_reach", &Bound::can_reach)
      .def("in_sight", &Bound::in_sight)
      .def("snap", &Bound::snap);
}

// The calls below are for routes by steps alone.

std::pair<grid::Route, draw::Recording> record_route(StepRouter& router, nb::handle start, nb::handle goal,
                                                     bool nearest, const Limits& limits) {
  const std::vector from = places_from<Cell>(start);
  const std::vector to = places_from<Cell>(goal);
  return router.query(limits, Work::plain, [&](grid::Router& engine, const Options& options) {
    const grid::Map& map = router.map->reading.map;
    const draw::Recording recording(map, router.rules, engine.method());
    grid::Router observed(map, router.rules, engine.method());
    observed.observe(recording);
    return std::pair(nearest ? observed.nearest(from, to, options) : observed.route(from, to, options), recording);
  });
}

nb::object cells_on_shortest(StepRouter& router, nb::handle start, nb::handle goal, const Limits& limits) {
  const std::vector from = places_from<Cell>(start);
  const std::vector to = places_from<Cell>(goal);
  const grid::ShortestCells found =
      router.query(limits, Work::plain,
                   [&](grid::Router& engine, const Options& options) { return engine.on_shortest(from, to, options); });
  require_not_stopped(found.status);
  return array_of(found.cells);
}

std::shared_ptr<SharedField> fill_field(StepRouter& router, nb::handle given, bool are_goals, double max_distance,
                                        const Limits& limits) {
  const std::vector ends = places_from<Cell>(given);
  return router.query(limits, Work::plain, [&](grid::Router& engine, const Options& options) {
    auto shared = std::make_shared<SharedField>();
    (engine.*(are_goals ? &grid::Router::field_to : &grid::Router::field))(ends, shared->field, options, max_distance);
    return shared;
  });
}

auto begin_field(StepRouter& router, nb::handle given, bool are_goals, double max_distance) {
  const std::vector ends = places_from<Cell>(given);
  grid::FieldJob job = router.in_turn([&](grid::Router& engine) {
    return are_goals ? engine.begin_field_to(ends, max_distance) : engine.begin_field(ends, max_distance);
  });
  return std::make_shared<OnMap<SharedFieldJob>>(router.map, SharedFieldJob{std::move(job)}, "job");
}

void repair_field(StepRouter& router, SharedField& shared, const Limits& limits) {
  router.in_turn([&](grid::Router& engine) {
    const Claim claim(shared.gate, Use::changes);
    run_call(limits, Work::plain, [&](const Options& options) { engine.repair(shared.field, options); });
  });
}

nb::tuple compare_routes(StepRouter& router, nb::handle start, nb::handle goal, bool record, const Limits& limits) {
  const std::vector from = places_from<Cell>(start);
  const std::vector to = places_from<Cell>(goal);
  const auto compare = [&](grid::Router& /*engine*/, const Options& options) {
    return draw::compare(router.map->reading, router.rules, from, to, {.budgets = options, .record = record});
  };
  return describe_comparison(router.query(limits, Work::threaded, compare), router.map);
}

}  // namespace

void bind_routers(nb::module_& module) {
  nb::class_<grid::Rules>(module, "Rules").def_static("make", make_rules);
  bind_job<grid::RouteJob>(module, "RouteJob");
  bind_job<grid::AnyAngleJob>(module, "AnyAngleJob");
  bind_job<SharedFieldJob>(module, "FieldJob");

  bind_router<AngleRouter>(module, "AnyAngleRouter")
      .def_static("make", [](const std::shared_ptr<SharedMap>& map, const grid::Rules& rules) {
        return make_router<grid::AnyAngleRouter>(map, rules);
      });
  bind_router<StepRouter>(module, "Router")
      .def_static("make",
                  [](const std::shared_ptr<SharedMap>& map, const grid::Rules& rules, std::string_view algorithm,
                     std::string_view visited) {
                    return make_router<grid::Router>(map, rules, method_named(algorithm, visited));
                  })
      .def("record", record_route)
      .def("on_shortest", cells_on_shortest)
      .def("field", fill_field)
      .def("begin_field", begin_field)
      .def("repair", repair_field)
      .def("compare", compare_routes);
}

}  // namespace fewest::python
