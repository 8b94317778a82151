// The ends of a query on a map that has been read, and advice for when no route joins them.
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include <fewest/io/maps.hpp>

#include "io/moving_ai/octile_map.hpp"
#include "io/provenance.hpp"
#include "io/routes/places.hpp"
#include "io/symbols/zero_walls.hpp"
#include "text/diagnostics.hpp"
#include "text/numbers.hpp"
#include "text/quoting.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

using grid::Cell;

// Many courses write the floor as 1. That is offered only if it would join the ends.
std::optional<Remedy> remedy_if_1_is_floor(const grid::Reading& reading, Cell start, Cell goal) {
  if (!provenance_of(reading).guessed_that_1_is_wall || !ones_join(reading, start, goal)) return std::nullopt;
  return Remedy{"wall", "0", "if 1 is the floor"};
}

// What differs between looking for the starts and looking for the goals.
struct EndRequest {
  std::string_view role;  // "start" or "goal".
  const std::vector<std::string>& given;
  const std::vector<Cell>& in_file;
  Cell corner;  // As the file counts.
  bool other_end_is_known;
  std::string_view verb;  // "start" or "go".
  Remedy remedy;
};

// `places_named(text)` gives a list of cells, or of positions.
auto given_places(const Coordinates& coordinates, const EndRequest& request, auto places_named) {
  decltype(places_named("")) places;
  for (const std::string& name : request.given) {
    try {
      const auto named = places_named(name);
      places.insert(places.end(), named.begin(), named.end());
    } catch (const Error& error) {
      Diagnostic diagnostic = text::located(error, coordinates.reading().name, 0);
      diagnostic.cause = fmt::format("the {} {}: {}", request.role, text::quote(name), diagnostic.cause);
      diagnostic.remedies.push_back({.option = request.remedy.option, .purpose = "another place"});
      text::refuse(std::move(diagnostic));
    }
  }
  return places;
}

// A reader's doubt offers both ends, of which the user may have given one already.
void keep_remedies_for(const EndRequest& request, Diagnostic& doubt) {
  const auto is_for_this_end = [&](const Remedy& remedy) { return remedy.option == request.remedy.option; };
  const auto is_for_the_other = [&](const Remedy& remedy) {
    return (remedy.option == "from" || remedy.option == "to") && !is_for_this_end(remedy);
  };
  if (std::ranges::none_of(doubt.remedies, is_for_this_end) || std::erase_if(doubt.remedies, is_for_the_other) == 0)
    return;
  std::ranges::find_if(doubt.remedies, is_for_this_end)->purpose = fmt::format("for the {} too", request.role);
}

bool is_walled_in(const grid::Map& map) {
  for (int row = 0; row < map.rows(); ++row)
    if (map.is_open({row, 0}) || map.is_open({row, map.cols() - 1})) return false;
  for (int col = 0; col < map.cols(); ++col)
    if (map.is_open({0, col}) || map.is_open({map.rows() - 1, col})) return false;
  return true;
}

// Whether a unit with no radius would get through.
bool is_only_too_wide(const grid::Map& map, grid::Rules rules, Cell start, Cell goal) {
  if (rules.radius == 0) return false;
  rules.radius = 0;
  rules.inflate = {};
  return grid::Router(map, rules).can_reach(start, goal);
}

std::vector<Cell> cells_for(const Coordinates& coordinates, const EndRequest& request, DefaultEnds defaults) {
  if (!request.given.empty())
    return given_places(coordinates, request, [&](std::string_view name) { return coordinates.cells_named(name); });
  const grid::Reading& reading = coordinates.reading();
  const Cell corner = reading.to_map(request.corner);
  const bool file_has_marks = reading.ends_from == grid::EndsFrom::marks;
  if (defaults == DefaultEnds::textbook && (request.in_file.empty() || !file_has_marks)) return {corner};
  if (!request.in_file.empty()) return request.in_file;
  if (std::optional<Diagnostic> doubt = provenance_of(reading).doubt_of_ends) {
    doubt->file = reading.name;
    if (request.other_end_is_known) keep_remedies_for(request, *doubt);
    text::refuse(*std::move(doubt));
  }
  const bool corner_will_do = !file_has_marks && reading.picture.empty() && reading.map.is_open(corner);
  if (defaults == DefaultEnds::route && request.other_end_is_known && corner_will_do) return {corner};

  Diagnostic missing{ErrorCode::missing_ends,
                     fmt::format("it does not show where to {}", request.verb),
                     {request.remedy},
                     reading.name};
  if (defaults == DefaultEnds::route && !request.other_end_is_known) {
    missing.cause += ", or where to go";
    missing.remedies = {{"from", "ROW,COL", "for the start"}, {"to", "ROW,COL", "for the goal, or both"}};
  }
  const Cell start = reading.starts.empty() ? Cell{0, 0} : reading.starts.front();
  const Cell goal =
      reading.goals.empty() ? Cell{reading.map.rows() - 1, reading.map.cols() - 1} : reading.goals.front();
  if (const auto remedy = remedy_if_1_is_floor(reading, start, goal))
    missing.remedies.insert(is_walled_in(reading.map) ? missing.remedies.end() : missing.remedies.begin(), *remedy);
  text::refuse(std::move(missing));
}

// On a map that lies in the world, a place with decimals is as likely to be meant there.
std::vector<grid::Position> positions_for(const Coordinates& coordinates, const EndRequest& request,
                                          DefaultEnds defaults, std::vector<Diagnostic>& warnings) {
  const auto centres_of = [](const std::vector<Cell>& cells) {
    return std::vector<grid::Position>(cells.begin(), cells.end());
  };
  if (request.given.empty()) return centres_of(cells_for(coordinates, request, defaults));
  return given_places(coordinates, request, [&](std::string_view name) {
    const auto numbers = text::words_of(name, ",()[] ");
    if (numbers.size() != 2) return centres_of(coordinates.cells_named(name));
    const bool has_decimals = !text::to_integer(numbers[0]) || !text::to_integer(numbers[1]);
    if (has_decimals && coordinates.reading().world && coordinates.axes() == Axes::row_col && warnings.empty())
      warnings.push_back(doubt_of_decimals());
    return std::vector{position_written_as(coordinates, numbers[0], numbers[1])};
  });
}

EndRequest request_for_starts(const Coordinates& coordinates, const EndOptions& options) {
  const grid::Reading& reading = coordinates.reading();
  return {.role = "start",
          .given = options.from,
          .in_file = reading.starts,
          .corner = {0, 0},
          .other_end_is_known = !options.to.empty() || !reading.goals.empty(),
          .verb = "start",
          .remedy = {"from", "ROW,COL"}};
}

// If the start is not known, it is the other request that says so.
EndRequest request_for_goals(const Coordinates& coordinates, const EndOptions& options) {
  return {.role = "goal",
          .given = options.to,
          .in_file = coordinates.reading().goals,
          .corner = {coordinates.rows() - 1, coordinates.cols() - 1},
          .other_end_is_known = true,
          .verb = "go",
          .remedy = {"to", "ROW,COL"}};
}

}  // namespace

std::vector<Cell> starts_of(const Coordinates& coordinates, const EndOptions& options) {
  return cells_for(coordinates, request_for_starts(coordinates, options), options.defaults);
}

std::vector<Cell> goals_of(const Coordinates& coordinates, const EndOptions& options) {
  return cells_for(coordinates, request_for_goals(coordinates, options), options.defaults);
}

EndPositions end_positions_of(const Coordinates& coordinates, const EndOptions& options) {
  require_positions(coordinates.reading());
  EndPositions ends;
  ends.starts =
      positions_for(coordinates, request_for_starts(coordinates, options), options.defaults, ends.diagnostics);
  ends.goals = positions_for(coordinates, request_for_goals(coordinates, options), options.defaults, ends.diagnostics);
  return ends;
}

std::vector<Diagnostic> advice_for(const grid::Reading& reading, Status status, Cell start, Cell goal,
                                   const grid::Rules& rules) {
  const bool end_is_blocked = status == Status::blocked_start || status == Status::blocked_goal;
  if (!end_is_blocked && status != Status::unreachable) return {};
  if (rules.snap && status == Status::blocked_start && !grid::Router(reading.map, rules).snap(start))
    return {{ErrorCode::no_answer, "no cell of the map is usable, so there is none to snap to"}};
  const auto advice = [](std::string cause, Remedy remedy) {
    return std::vector{Diagnostic{ErrorCode::no_answer, std::move(cause), {std::move(remedy)}}};
  };
  if (const auto remedy = remedy_if_1_is_floor(reading, start, goal))
    return advice("1 was taken for the wall", *remedy);
  if (const auto of_water = advice_on_water(reading.map, start, goal)) return {*of_water};
  if (end_is_blocked && reading.map.is_open(status == Status::blocked_start ? start : goal))
    return {{ErrorCode::no_answer,
             "that cell is open, but within the radius of a blocked one",
             {{.option = "radius", .purpose = "a smaller value"},
              {.option = "snap", .purpose = "to use the nearest cell that is clear"}}}};
  if (!end_is_blocked && is_only_too_wide(reading.map, rules, start, goal))
    return advice("every way is too narrow for the radius", {.option = "radius", .purpose = "a smaller value"});
  if (!provenance_of(reading).blocks_unknown_cells) return {};
  if (!end_is_blocked) return advice("unmapped cells are blocked", {"unknown", "open", "to let a route use them"});
  return {{ErrorCode::no_answer,
           "that cell is occupied or unmapped",
           {{"unknown", "open", "to let a route use unmapped cells"},
            {.option = "snap", .purpose = "to use the nearest cell that is clear"}}}};
}

}  // namespace fewest::io
