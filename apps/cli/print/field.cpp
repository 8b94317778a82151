#include "cli/print/field.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "cli/print/map.hpp"
#include "cli/print/units.hpp"
#include "support/words.hpp"

namespace fewest::cli {
namespace {

using grid::Cell;

// Calls `visit(cell)` with the map's cell for each place that the file counts, in reading order.
void for_each_place(const io::Coordinates& coordinates, auto visit) {
  for (int row = 0; row < coordinates.rows(); ++row)
    for (int col = 0; col < coordinates.cols(); ++col) visit(coordinates.reading().to_map({row, col}));
}

// As Field::summary(), but without the doorways in a drawing of rooms.
grid::Field::Summary summary_of_places(const grid::Field& field, const io::Coordinates& coordinates) {
  if (!coordinates.reading().in_rooms) return field.summary();
  grid::Field::Summary rooms;
  for_each_place(coordinates, [&](Cell room) {
    const std::optional<double> distance = field.at(room);
    if (!distance) return;
    ++rooms.reachable;
    if (*distance > rooms.radius) rooms.farthest.clear();
    rooms.radius = std::max(rooms.radius, *distance);
    if (*distance == rooms.radius) rooms.farthest.push_back(room);
  });
  return rooms;
}

std::string entry_for(Cell cell, const FieldAnswer& answer, const Style& style) {
  const grid::Field& field = answer.field;
  const io::Coordinates& coordinates = answer.coordinates;
  if (!field.at(cell)) return coordinates.reading().map.is_open(cell) ? "." : "#";
  if (answer.values == FieldValues::sources) return std::to_string(field.source(cell).value());
  if (answer.values == FieldValues::directions) {
    const Cell next = field.next(cell).value_or(cell);
    return std::string(next != cell ? arrow_between(cell, next, style) : answer.are_goals ? "G" : "S");
  }
  const double distance = coordinates.distance_from_map(*field.at(cell));
  if (is_in_world(coordinates)) {
    const bool has_tiny_cells = coordinates.distance_from_map(1) < 0.01;  // As those in degrees are.
    return has_tiny_cells ? fmt::format("{:.3g}", distance) : fmt::format("{:.2f}", distance);
  }
  return fmt::format("{:.{}f}", distance, distance == std::floor(distance) ? 0 : 1);
}

// Returns false, and prints nothing, if they do not fit on the screen.
bool print_values(Output& out, const FieldAnswer& answer) {
  const io::Coordinates& coordinates = answer.coordinates;
  const auto cols = static_cast<std::size_t>(coordinates.cols());
  const auto room = static_cast<std::size_t>(out.style().width);
  if (coordinates.rows() > most_rows_printed || cols > room) return false;
  std::vector<std::string> entries;
  for_each_place(coordinates, [&](Cell cell) { entries.push_back(entry_for(cell, answer, out.style())); });
  const bool are_arrows = answer.values == FieldValues::directions;  // Each is one column, though several bytes.
  const std::size_t width = 1 + (are_arrows ? 1 : std::ranges::max(entries, {}, &std::string::size).size());
  if (width * cols > room) return false;
  for (std::size_t i = 0; i < entries.size(); ++i)
    out.print("{:>{}}{}", entries[i], width, i % cols == cols - 1 ? "\n" : "");
  return true;
}

// Says which end has which number, or where a snapped one now is.
void print_ends(Output& out, const FieldAnswer& answer) {
  constexpr std::size_t most_named = 20;
  out.print("The {} {}", answer.are_goals ? "goals" : "starts", answer.is_snapped ? "after snapping are" : "are");
  for (std::size_t i = 0; i < std::min(answer.ends.size(), most_named); ++i)
    out.print("{} {} at {}", i > 0 ? "," : "", i, answer.coordinates.text_of(answer.ends[i]));
  if (answer.ends.size() > most_named) out.print(", and {} more", support::grouped(answer.ends.size() - most_named));
  out.write(".\n");
}

}  // namespace

void add_field(Record& record, const FieldAnswer& answer) {
  const grid::Field& field = answer.field;
  const io::Coordinates& coordinates = answer.coordinates;
  record.add_outcome(field.status, field.algorithm, field.stats);
  if (!field) {
    record.add("message", why_not(field.status));
    return;
  }
  const grid::Reading& reading = coordinates.reading();
  const grid::Field::Summary summary = summary_of_places(field, coordinates);
  record.add("reachable", summary.reachable).add("radius", cost_in_file(reading, summary.radius));
  if (reading.world) record.add("world_radius", summary.radius * reading.world->resolution);
  record.add_places("farthest", summary.farthest, reading);
  record.add_places(answer.are_goals ? "goals" : "starts", answer.ends, reading);
  if (answer.is_snapped) record.add("snapped", true);
}

void print_summary(Output& out, const FieldAnswer& answer) {
  const grid::Field& field = answer.field;
  const io::Coordinates& coordinates = answer.coordinates;
  if (!field) return out.print("{}\n", sentence(why_not(field.status)));
  const grid::Field::Summary summary = summary_of_places(field, coordinates);
  out.print("{} reached.", support::counted(summary.reachable, coordinates.reading().in_rooms ? "room" : "cell"));
  if (!summary.farthest.empty()) {
    const std::size_t others = summary.farthest.size() - 1;
    const bool could_pass_for_a_length = answer.is_weighted && is_in_world(coordinates);
    out.write(could_pass_for_a_length ? " The farthest has a weighted cost of " : " The farthest is ");
    out.paint(cost_text(coordinates, summary.radius), ink::bold);
    out.print("{}: {}{}, as {}.", could_pass_for_a_length ? "" : " away", coordinates.text_of(summary.farthest[0]),
              others > 0 ? " and " + support::counted(others, "other") : "", axes_text(coordinates));
  }
  out.write("\n");
  if (answer.is_snapped || answer.values == FieldValues::sources) print_ends(out, answer);
  if (!print_values(out, answer)) out.write("The field is too large to print here: -o saves it.\n");
  out.print("{}\n", effort(field.algorithm, field.stats));
}

}  // namespace fewest::cli
