// What a Figure holds: a function for each format that it has.
#pragma once

#include <functional>
#include <map>
#include <string_view>

#include <fewest/draw/figure.hpp>

#include "draw/canvas/drawing.hpp"
#include "draw/sink.hpp"

namespace fewest::draw::detail {

struct FigureData {
  std::string_view subject;  // For messages: "a census".
  std::map<Format, std::function<void(Sink&)>> writers{};

  // Gives the figure PNG and SVG, both from one list of shapes.
  void add_still(const std::function<Drawing(Meter&)>& lay_out);

  // Passes a file's bytes to `take`. Throws Error if there is no writer for the format.
  Status write(Format format, const Options& options, const std::function<void(std::string_view)>& take) const;

  static Figure make(FigureData data);
  static const FigureData& of(const Figure& figure) { return *figure.data_; }
};

}  // namespace fewest::draw::detail
