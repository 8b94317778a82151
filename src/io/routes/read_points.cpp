// Files of points. What a line means is in query_parser.hpp.
#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include <fewest/grid/any_angle.hpp>
#include <fewest/grid/router.hpp>
#include <fewest/io/points.hpp>

#include "io/input/line_stream.hpp"
#include "io/routes/query_parser.hpp"
#include "support/words.hpp"
#include "text/diagnostics.hpp"

namespace fewest::io {
namespace {

// What differs between points for a Router and for an AnyAngleRouter.
struct AsCells {
  using Router = grid::Router;
  static constexpr bool has_fractions = false;
  static const std::vector<grid::Cell>& places_in(const Points& points) { return points.cells; }
  static std::string text_of(const Coordinates& coordinates, grid::Cell cell) { return coordinates.text_of(cell); }
};

struct AsPositions {
  using Router = grid::AnyAngleRouter;
  static constexpr bool has_fractions = true;
  static const std::vector<grid::Position>& places_in(const Points& points) { return points.positions; }
  static std::string text_of(const Coordinates& coordinates, grid::Position position) {
    return coordinates.text_of_position(position);
  }
};

template <class As>
class PointReader {
 public:
  PointReader(const Input& input, const Coordinates& coordinates)
      : name_(input.name()), coordinates_(coordinates), parser_(QueryParser::of_points(name_, coordinates)) {
    if (As::has_fractions) parser_.keep_fractions();
  }

  Points points;

  void add(const text::TextLine& line) {
    std::vector<QueryEntry> entries;
    parser_.parse(line, entries);
    for (QueryEntry& entry : entries) {
      if (entry.error) text::refuse(*std::move(entry.error));
      std::ranges::move(entry.diagnostics, std::back_inserter(points.diagnostics));
      points.cells.push_back(entry.start);
      points.positions.push_back(entry.start_position);
      lines_.push_back(line.number);
    }
  }

  void finish(const grid::Rules& rules, const Options& budgets, text::Budget& budget) {
    if (points.cells.empty()) text::refuse({ErrorCode::malformed, "it is empty: there are no points", {}, name_});
    for (const Diagnostic& warning : parser_.waiting_warnings()) points.diagnostics.push_back(warning);
    warn_of_blocked_points(rules, budgets, budget);
  }

 private:
  // Only a Router knows water from walls, and which cells a radius blocks. It tells by the route from a cell to itself.
  // With the caller's own rules, the clearance that it works out is kept for the caller's Router.
  void warn_of_blocked_points(grid::Rules rules, const Options& budgets, text::Budget& budget) {
    constexpr std::size_t most_named = 10;  // More would push everything else off the screen.
    const grid::Map& map = coordinates_.reading().map;
    rules.prepare = grid::Prepare::never;
    typename As::Router of_the_unit(map, rules);
    typename As::Router of_a_point(map, {.prepare = grid::Prepare::never, .kind_weights = rules.kind_weights});
    const bool forbids_kinds = rules.kind_weights != grid::KindWeights{};
    const Options options{.max_time = budgets.max_time, .cancel = budgets.cancel};

    std::size_t blocked = 0;
    for (std::size_t i = 0; i < points.cells.size(); ++i) {
      const auto place = As::places_in(points)[i];
      if (rules.radius == 0 && !forbids_kinds && map.is_open(points.cells[i])) continue;
      budget.check();
      const auto blocks = [&](auto& router) {
        const auto route = router.route(place, place, options);
        return route.status == Status::blocked_start || route.snapped;
      };
      if (!blocks(of_the_unit)) continue;
      if (++blocked > most_named) continue;
      const auto used = rules.snap ? of_the_unit.snap(place) : std::nullopt;
      const std::string cause =
          fmt::format("{} is {}, so {}", As::text_of(coordinates_, place),
                      blocks(of_a_point) ? "on a wall" : "within the radius of a wall",
                      used ? As::text_of(coordinates_, *used) + " stands for it" : "no route begins or ends there");
      points.diagnostics.push_back({ErrorCode::no_answer, cause, {}, name_, lines_[i]});
    }
    budget.check();
    if (blocked <= most_named) return;
    const std::string cause =
        fmt::format("{} of the {} are blocked, and only the first {} are named", support::grouped(blocked),
                    support::counted(lines_.size(), "point"), most_named);
    points.diagnostics.push_back({ErrorCode::no_answer, cause, {}, name_});
  }

  std::string name_;
  const Coordinates& coordinates_;
  QueryParser parser_;
  std::vector<std::size_t> lines_;  // Of each point.
};

template <class As>
Points read_as(const Input& input, const Coordinates& coordinates, const grid::Rules& rules, const Options& budgets) {
  LineStream lines(input);
  PointReader<As> reader(input, coordinates);
  const Status status = text::within_budget(budgets, [&](text::Budget& budget) {
    while (!lines.has_ended()) lines.read_some(budget, [&](const text::TextLine& line) { reader.add(line); });
    reader.finish(rules, budgets, budget);
  });
  return status == Status::complete ? std::move(reader.points) : Points{.status = status};
}

}  // namespace

Points read_points(const Input& input, const Coordinates& coordinates, const grid::Rules& rules,
                   const Options& budgets) {
  return read_as<AsCells>(input, coordinates, rules, budgets);
}

Points read_positions(const Input& input, const Coordinates& coordinates, const grid::Rules& rules,
                      const Options& budgets) {
  return read_as<AsPositions>(input, coordinates, rules, budgets);
}

}  // namespace fewest::io
