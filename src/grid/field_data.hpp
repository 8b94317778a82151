#pragma once

#include <cstdint>

#include <fewest/grid/field.hpp>

#include "grid/cost_search.hpp"
#include "grid/queue_field.hpp"
#include "grid/tile_sweep.hpp"

namespace fewest::grid::detail {

// Each method keeps its distances in the form that it computes them in, so nothing is copied out.
struct FieldData {
  enum class Source : std::uint8_t { none, sweep, queue, costs };

  Source source = Source::none;
  TileSweep sweep;
  QueueField queue;
  CostSearch costs;

  static FieldData& of(Field& field) {
    if (!field.data_) field.data_ = std::make_unique<FieldData>();
    return *field.data_;
  }
};

}  // namespace fewest::grid::detail
