#include "grid/crossings/crossings.hpp"

#include <algorithm>

#include "grid/costs/surroundings.hpp"
#include "platform/memory.hpp"
#include "platform/threads.hpp"
#include "support/shared_meter.hpp"

namespace fewest::grid {
namespace {

void cross_tile(const CostKernel& kernel, const GridView& view, Cell tile, TileCrossings& crossings) {
  for (int from = 0; from < gates; ++from) {
    double* const row = &crossings.distances[std::size_t{gates} * from];
    const Cell cell = Tiling::cell_on(tile, from / Tiling::side, from % Tiling::side);
    if (!view.open.at(cell)) {
      std::fill_n(row, gates, infinity);
      continue;
    }
    const Surroundings around(kernel, view, cell, tile);
    for (int to = 0; to < gates; ++to) row[to] = around.borders()[to / Tiling::side][to % Tiling::side];
  }
}

}  // namespace

Crossings Crossings::build(const GridView& view, Meter& meter) {
  constexpr std::size_t tiles_between_checks = 8;
  const CostKernel kernel = cost_kernel();
  const auto across = static_cast<std::size_t>(Tiling(view.open).across);
  const auto memory = std::make_shared<platform::ZeroArray<TileCrossings>>(tiles_of(view.open), platform::Paging::huge);
  support::SharedMeter shared(meter);
  const auto cross_tiles = [&](std::size_t first, std::size_t last) {
    for (std::size_t tile = first; tile < last; ++tile)
      cross_tile(kernel, view, {static_cast<int>(tile / across), static_cast<int>(tile % across)}, (*memory)[tile]);
    return shared.alive(static_cast<double>(last) / static_cast<double>(memory->size()));
  };
  if (!platform::parallel_for(platform::thread_count(meter.options()), memory->size(), tiles_between_checks,
                              cross_tiles))
    return {};
  return {{memory, memory->data()}};
}

}  // namespace fewest::grid
