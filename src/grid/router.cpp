// Chooses a method for each query.
#include <fmt/core.h>

#include <fewest/search/error.hpp>

#include "grid/field_data.hpp"
#include "grid/flood.hpp"
#include "grid/map_data.hpp"
#include "grid/query.hpp"

namespace fewest::grid {
namespace {

using fewest::detail::Meter;
using Source = detail::FieldData::Source;

constexpr std::size_t most_cells_for_sweeping_a_route = std::size_t{4} << 20;

}  // namespace

class Router::Impl {
 public:
  Impl(const Map& map, const Rules& rules) : map_(map), rules_(rules) { require_valid(rules); }

  Route route(const Ends& from, const Ends& to, const Options& options) {
    Meter meter(options);
    const Ground ground = this->ground();
    keep_open(ground.open, from, "the start", starts_);
    keep_open(ground.open, to, "the goal", goals_);
    Route route{.algorithm = "none"};
    meter.run(route, [&] {
      if (starts_.empty() || goals_.empty()) {
        route.status = starts_.empty() ? Status::blocked_start : Status::blocked_goal;
      } else {
        set_waypoints(route, search(ground, meter, route.algorithm), ground);
      }
    });
    return route;
  }

  void field(const Ends& from, Field& field, const Options& options, double max_distance) {
    if (!(max_distance >= 0)) throw Error(fmt::format("a field's distance must be zero or more, not {}", max_distance));
    Meter meter(options);
    const Ground ground = this->ground();
    keep_open(ground.open, from, "the start", starts_);
    detail::FieldData& data = detail::FieldData::of(field);
    data.source = Source::none;
    field.status = Status::blocked_start;
    field.algorithm = "none";
    meter.run(field, [&] {
      if (starts_.empty()) return;
      const Source source = spread(ground, data, max_distance, meter, field.algorithm);
      if (meter.stopped()) return;
      data.source = source;
      field.status = Status::complete;
    });
  }

 private:
  [[nodiscard]] Ground ground() const {
    const MapData& data = MapData::of(map_);
    return {data.open, data.weights.empty() ? nullptr : data.weights.data(), data.least_weight, rules_.diagonals,
            rules_.diagonal_cost};
  }

  Waypoints search(const Ground& ground, Meter& meter, std::string_view& algorithm) {
    if (ground.weights != nullptr || ground.diagonals != Diagonals::none) {
      algorithm = "astar";
      return costs_.route(ground, starts_, goals_, meter);
    }
    algorithm = "sweep";
    if (ground.open.cells() <= most_cells_for_sweeping_a_route &&
        sweep_.run(ground.open, starts_, goals_, Tile::far, meter)) {
      const auto goal = std::ranges::find_if(goals_, [&](Cell cell) { return sweep_.at(cell).has_value(); });
      if (goal == goals_.end()) return {};
      return trace_back(*goal, sweep_.at(*goal).value_or(0),
                        [&](Cell cell, std::int64_t distance) { return sweep_.at(cell) == distance; });
    }
    if (meter.stopped()) return {};
    algorithm = "bfs";
    return flood_.route(ground.open, starts_, goals_, meter);
  }

  Source spread(const Ground& ground, detail::FieldData& data, double max_distance, Meter& meter,
                std::string_view& algorithm) {
    if (ground.weights != nullptr || ground.diagonals != Diagonals::none) {
      algorithm = "dijkstra";
      data.costs.spread(ground, starts_, max_distance, meter);
      return Source::costs;
    }
    const auto limit = static_cast<std::uint32_t>(std::min(max_distance, static_cast<double>(Map::max_cells)));
    algorithm = "sweep";
    if (data.sweep.run(ground.open, starts_, {}, limit, meter) || meter.stopped()) return Source::sweep;
    algorithm = "bfs";
    data.queue.run(ground.open, starts_, limit, meter);
    return Source::queue;
  }

  const Map& map_;
  Rules rules_;
  std::vector<Cell> starts_, goals_;
  TileSweep sweep_;
  Flood flood_;
  CostSearch costs_;
};

Router::Router(const Map& map, const Rules& rules) : impl_(std::make_unique<Impl>(map, rules)) {}
Router::Router(Router&&) noexcept = default;
Router& Router::operator=(Router&&) noexcept = default;
Router::~Router() = default;

Route Router::route(const Ends& from, const Ends& to, const Options& options) {
  return impl_->route(from, to, options);
}

void Router::field(const Ends& from, Field& field, const Options& options, double max_distance) {
  impl_->field(from, field, options, max_distance);
}

}  // namespace fewest::grid
