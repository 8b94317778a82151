// What the copies of a Recording share.
#pragma once

#include <memory>
#include <optional>

#include <fewest/draw/recording.hpp>

#include "draw/maps/spread.hpp"
#include "draw/traces/trace.hpp"

namespace fewest::draw::detail {

struct RecordingData {
  bool is_of_a_map;
  int rows, cols;  // Of the map or the board.
  Method method;
  grid::Rules rules{};
  std::shared_ptr<Trace> trace{};  // For HTML and trace. A puzzle always has one.
  std::optional<Spread> spread{};  // For a map's GIF.

  [[nodiscard]] bool is_for(const grid::Map& map) const {
    return is_of_a_map && map.rows() == rows && map.cols() == cols;
  }
  [[nodiscard]] bool is_for(tiles::Shape shape) const { return !is_of_a_map && shape == tiles::Shape{rows, cols}; }

  static const RecordingData& of(const Recording& recording) { return *recording.data_; }
};

}  // namespace fewest::draw::detail
