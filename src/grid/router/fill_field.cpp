#include "grid/router/fill_field.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include <fewest/search/error.hpp>

#include "grid/field_data.hpp"
#include "grid/router/query.hpp"
#include "platform/threads.hpp"

namespace fewest::grid {
namespace {

using detail::FieldData;

// Returns the method that holds the distances.
FieldData::Source find_distances(const GridView& view, std::span<const Cell> ends, const FieldRequest& request,
                                 Field& field, Meter& meter) {
  const double max_distance = request.max_distance;
  FieldData& data = FieldData::of(field);
  if (choose_field_search(view.weights != nullptr, view.diagonals != Diagonals::none) == FieldSearch::cost_sweep) {
    field.algorithm = "cost-sweep";
    const CostSweep::Flood how{.limit = max_distance,
                               .wants_directions = request.wants_directions,
                               .threads = platform::thread_count(meter.options())};
    const std::size_t room = meter.room();
    if (data.cost_sweep.flood(view, ends, how, meter)) return FieldData::Source::cost_sweep;
    data.cost_sweep = {};
    meter.release(room - meter.room());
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

Search search_like(FieldData::Source source) {
  switch (source) {
    case FieldData::Source::sweep: return Search::sweep;
    case FieldData::Source::queue: return Search::two_bit_bfs;
    case FieldData::Source::cost_sweep: return Search::cost_sweep;
    default: return Search::bucket_astar;
  }
}

}  // namespace

Work fill_field(const Layout& map, SharedCache& cache, const FieldRequest& request, Field& field,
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
    const FieldData::Source source = find_distances(*view, ends, request, field, meter);
    if (meter.stopped()) return;
    data.source = source;
    field.status = Status::complete;
  });
  return work_of(search_like(data.source), field.stats);
}

}  // namespace fewest::grid
