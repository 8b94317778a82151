#pragma once

#include <cstdint>

#include <fewest/grid/field.hpp>

#include "grid/astar/bucket_astar.hpp"
#include "grid/bfs/queue_field.hpp"
#include "grid/costs/cost_sweep.hpp"
#include "grid/sweep/tile_sweep.hpp"

namespace fewest::grid::detail {

// Each method keeps its distances in the form that it computes them in, so nothing is copied out.
struct FieldData {
  enum class Source : std::uint8_t { none, sweep, queue, cost_sweep, dijkstra };

  Layout layout;
  Source source = Source::none;  // The method that holds the distances.
  TileSweep sweep;
  QueueField queue;
  CostSweep cost_sweep;
  BucketAStar dijkstra;

  static FieldData& of(Field& field) {
    if (!field.data_) field.data_ = std::make_unique<FieldData>();
    return *field.data_;
  }
};

}  // namespace fewest::grid::detail
