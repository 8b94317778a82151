#include "grid/router/fill_field.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include <fewest/search/error.hpp>

#include "grid/field_data.hpp"
#include "grid/router/query.hpp"

namespace fewest::grid {
namespace {

using detail::FieldData;

// Returns the method that holds the distances.
FieldData::Source find_distances(const GridView& view, std::span<const Cell> ends, double max_distance, Field& field,
                                 Meter& meter) {
  FieldData& data = FieldData::of(field);
  if (choose_field_search(view.weights != nullptr, view.diagonals != Diagonals::none) == FieldSearch::dijkstra) {
    field.algorithm = "dijkstra";
    data.dijkstra.flood(view, ends, max_distance, meter);
    return FieldData::Source::dijkstra;
  }
  const auto most_steps = static_cast<std::uint32_t>(std::min(max_distance, static_cast<double>(Map::max_cells)));
  field.algorithm = "sweep";
  if (data.sweep.run(view.open, ends, {}, most_steps, meter) || meter.stopped()) return FieldData::Source::sweep;
  field.algorithm = "bfs";
  data.queue.run(view.open, ends, most_steps, meter);
  return FieldData::Source::queue;
}

}  // namespace

void fill_field(const Layout& map, SharedCache& cache, const FieldRequest& request, Field& field,
                const Options& options) {
  if (!(request.max_distance >= 0))
    throw Error(fmt::format("a field's distance must be zero or more, not {}", request.max_distance));
  require_ends(map, request.ends, request.are_goals ? "the goal" : "the start");

  FieldData& data = FieldData::of(field);
  data.layout = map;
  data.source = FieldData::Source::none;
  field.status = request.are_goals ? Status::blocked_goal : Status::blocked_start;
  field.algorithm = "none";
  Meter meter(options);
  meter.run(field, [&] {
    auto view = cache.view(meter);
    if (!view) return;
    view->backwards = request.are_goals;
    std::vector<Cell> ends;
    keep_open(view->open, request.ends, ends);
    if (ends.empty()) return;
    const FieldData::Source source = find_distances(*view, ends, request.max_distance, field, meter);
    if (meter.stopped()) return;
    data.source = source;
    field.status = Status::complete;
  });
}

}  // namespace fewest::grid
