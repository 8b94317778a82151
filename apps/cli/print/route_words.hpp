// What is said alike of a route by steps and of one at any angle.
#pragma once

#include <optional>
#include <string>

#include "cli/print/map.hpp"
#include "cli/print/units.hpp"

namespace fewest::cli {

std::string ends_text(const io::Coordinates& coordinates, auto start, auto goal) {
  return fmt::format("from {} to {}, as {}", text_of(coordinates, start), text_of(coordinates, goal),
                     axes_text(coordinates));
}

// Says how the route differs from the one that was asked for. If there is none, it says why and returns false.
bool print_caveats(Output& out, const auto& route, const std::string& ends) {
  if (route.snapped) out.write("An end was blocked, so the nearest usable cell stands for it.\n");
  if (route.nearest) out.write("The goal cannot be reached, so this goes to the nearest cell that can.\n");
  if (route) return true;
  out.print("No route {}: {}.", ends,
            route.status == Status::unreachable ? "they are not connected" : why_not(route.status));
  return false;
}

void print_map_and_effort(Output& out, const auto& journey, auto print_the_map) {
  const auto& route = journey.route;
  const grid::Map& map = journey.coordinates.reading().map;
  if (map.cols() <= out.style().width && map.rows() <= most_rows_printed) {
    print_the_map();
  } else if (route) {
    out.write("The map is too large to draw here: -o route.png draws it, and --print path lists the route.\n");
  }
  const bool has_blocked_end = route.status == Status::blocked_start || route.status == Status::blocked_goal;
  if (!has_blocked_end || route.stats.expanded > 0) out.print("{}\n", effort(route.algorithm, route.stats));
}

// One line of a batch's summary. `scenario_cost` is given if the route does not match it.
void print_line(Output& out, const auto& journey, std::optional<double> scenario_cost) {
  const auto& route = journey.route;
  const io::Coordinates& coordinates = journey.coordinates;
  out.print("{} to {}{}{}: {}", text_of(coordinates, journey.start), text_of(coordinates, journey.goal),
            route.nearest ? ", the nearest" : "", route.snapped ? ", snapped" : "",
            route ? cost_text(coordinates, route.cost) : std::string(why_not(route.status)));
  if (scenario_cost) out.print(", but the scenario says {}", cost_text(*scenario_cost));
  out.write("\n");
}

}  // namespace fewest::cli
