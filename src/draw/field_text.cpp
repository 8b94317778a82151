#include "draw/field_text.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "draw/outcome.hpp"

namespace fewest::show {

using grid::Cell;

std::optional<double> FieldView::at(Cell place) const {
  const auto distance = field.at(units.reading.to_map(place));
  if (!distance) return std::nullopt;
  return units.world != nullptr ? *distance * units.world->resolution : units.scaled(*distance);
}

grid::Field::Summary FieldView::summary() const {
  if (!units.reading.in_rooms) return field.summary();
  grid::Field::Summary rooms;
  for (Cell room; room.row < rows(); ++room.row) {
    for (room.col = 0; room.col < cols(); ++room.col) {
      const auto distance = at(room);
      rooms.reachable += distance ? 1 : 0;
      if (!distance || *distance < rooms.radius) continue;
      if (std::exchange(rooms.radius, *distance) < *distance) rooms.farthest.clear();
      rooms.farthest.push_back(units.reading.to_map(room));
    }
  }
  return rooms;
}

void add_field(Record& record, const FieldView& view) {
  record.add_outcome(view.field.status, view.field.algorithm, view.field.stats);
  if (!view.field) {
    record.add("message", why_not(view.field.status));
    return;
  }
  const auto summary = view.summary();
  record.add("reachable", summary.reachable).add("radius", summary.radius).add_list("farthest", [&](auto add) {
    for (const Cell cell : summary.farthest) add(view.units.reading.to_file(cell));
  });
}

void print_summary(Output& out, const FieldView& view, const Style& style) {
  if (!view.field) return out.print("{}\n", sentence(why_not(view.field.status)));
  const auto summary = view.summary();
  const std::size_t others = summary.farthest.size() - 1;
  out.print("{} reached. The farthest is {} away: {}{}, as {}.\n",
            support::counted(summary.reachable, view.units.reading.in_rooms ? "room" : "cell"),
            style.paint(view.units.text_of(summary.radius / view.units.scaled(1.0)), "1"),
            view.units.text_of(summary.farthest[0]), others > 0 ? " and " + support::counted(others, "other") : "",
            view.units.axes());

  const bool metres = view.units.world != nullptr;
  const auto text_of = [&](double distance) {
    return fmt::format("{:.{}f}", distance, metres ? 2 : distance == std::floor(distance) ? 0 : 1);
  };
  const std::size_t width =
      text_of(summary.radius * (metres ? view.units.world->resolution : 1)).size() +
      (view.field.algorithm == "dijkstra" && summary.radius == std::floor(summary.radius) ? 3 : 1);
  if (width * view.cols() <= static_cast<std::size_t>(style.width) && view.rows() <= 120) {
    for (Cell place; place.row < view.rows(); ++place.row, out.write("\n")) {
      for (place.col = 0; place.col < view.cols(); ++place.col) {
        const auto distance = view.at(place);
        const bool open = view.units.reading.map.is_open(view.units.reading.to_map(place));
        out.print("{:>{}}", distance ? text_of(*distance) : std::string(open ? "." : "#"), width);
      }
    }
  } else {
    out.write("The field is too large to print here: -o saves it.\n");
  }
  out.print("{}\n", effort(view.field.algorithm, view.field.stats));
}

void write_csv(Output& out, const FieldView& view) {
  for (Cell place; place.row < view.rows(); ++place.row) {
    for (place.col = 0; place.col < view.cols(); ++place.col) {
      if (const auto distance = view.at(place)) out.print("{}", *distance);
      out.write(place.col + 1 < view.cols() ? "," : "\n");
    }
  }
}

void write_npy(Output& out, const FieldView& view) {
  using namespace std::string_view_literals;
  const std::string header =
      fmt::format("{{'descr': '<f8', 'fortran_order': False, 'shape': ({}, {}), }}", view.rows(), view.cols());
  out.write("\x93NUMPY\x01\x00\x76\x00"sv);  // Version 1.0, and a header of 118 bytes.
  out.print("{:<117}\n", header);
  for (Cell place; place.row < view.rows(); ++place.row) {
    for (place.col = 0; place.col < view.cols(); ++place.col) {
      const auto bytes =
          std::bit_cast<std::array<char, 8>>(view.at(place).value_or(std::numeric_limits<double>::infinity()));
      out.write({bytes.data(), bytes.size()});
    }
  }
}

}  // namespace fewest::show
