// One route with its search, and many routes together.
#include <fmt/core.h>

#include <array>
#include <memory>

#include <fewest/draw/maps.hpp>
#include <fewest/search/error.hpp>

#include "draw/comparison/trial.hpp"
#include "draw/figure_data.hpp"
#include "draw/maps/geojson.hpp"
#include "draw/maps/scene.hpp"
#include "draw/maps/spread.hpp"
#include "draw/traces/page.hpp"
#include "draw/traces/posthoc.hpp"
#include "draw/traces/recording_data.hpp"

namespace fewest::draw {
namespace {

// With more routes than this, the marks at their ends would hide the map.
constexpr std::size_t most_routes_marked = 30;

void require_position_on(const grid::Map& map, grid::Position position) {
  const auto is_within = [](double at, int cells) { return at >= -0.5 && at <= cells - 0.5; };
  if (is_within(position.row, map.rows()) && is_within(position.col, map.cols())) return;
  throw Error(ErrorCode::outside_map,
              fmt::format("row {}, column {} is outside the map that is drawn", position.row, position.col));
}

void require_route_on(const grid::Map& map, const auto& route) {
  if (route && route.waypoints.empty()) throw Error(ErrorCode::invalid_argument, "the route has no waypoints");
  for (const grid::Position waypoint : route.waypoints) require_position_on(map, waypoint);
}

MarkedEnds ends_of(const grid::Route& route) { return {route.waypoints.front(), route.waypoints.back()}; }

// The formats that show the search.
void add_search(detail::FigureData& figure, const MapView& map, const std::shared_ptr<const grid::Route>& route,
                const MarkedEnds& ends, const Labels& labels, const Recording& recording) {
  const detail::RecordingData& recorded = detail::RecordingData::of(recording);
  if (!recorded.is_for(map.map())) throw Error(ErrorCode::mismatch, "the recording is for another problem");
  if (recorded.spread) {
    figure.writers[Format::gif] = [=](Sink& sink) {
      write_spread_gif(sink, map, *detail::RecordingData::of(recording).spread, *route, ends);
    };
  }
  if (!recorded.trace) return;
  const auto shown = [=, trace = recorded.trace, method = recorded.method](Meter& meter) {
    const std::string caption = labels.caption.empty() ? verdict_of(trial_of(map, *route)) : labels.caption;
    return show_search(trace, method, *route, caption, meter);
  };
  figure.writers[Format::html] = [=](Sink& sink) {
    write_page(sink, map, ends, labels.title, std::array{shown(sink.meter())});
  };
  figure.writers[Format::trace] = [=](Sink& sink) { write_posthoc(sink, shown(sink.meter()), ends.goal); };
}

template <class AnyRoute>
Figure of_many_routes(const MapView& map, std::vector<AnyRoute> routes, const Labels& labels) {
  static constexpr std::array colours{colour::vermilion, colour::sky,   colour::purple,
                                      colour::orange,    colour::green, colour::blue};
  require_cells(map.map());
  std::erase_if(routes, [](const AnyRoute& route) { return !route; });
  for (const AnyRoute& route : routes) require_route_on(map.map(), route);

  const auto kept = std::make_shared<const std::vector<AnyRoute>>(std::move(routes));
  detail::FigureData figure{"a list of routes"};
  figure.add_still([=](Meter& meter) {
    const Scene scene(map, Zoom::largest_still, meter);
    Drawing drawing = scene.drawing(labels.title);
    for (std::size_t i = 0; i < kept->size() && meter.alive(); ++i)
      scene.add_line(drawing, exact_line((*kept)[i]), 1, colours[i % colours.size()]);
    if (kept->size() <= most_routes_marked)
      for (const AnyRoute& route : *kept) scene.add_end_marks(drawing, route.waypoints.front(), route.waypoints.back());
    return drawing;
  });
  return detail::FigureData::make(std::move(figure));
}

}  // namespace

Figure of_route(const MapView& map, grid::Route route, const Labels& labels, const RouteSearch& search) {
  require_cells(map.map());
  require_route_on(map.map(), route);
  const MarkedEnds ends = route ? ends_of(route) : MarkedEnds{search.start, search.goal};
  for (const std::optional<grid::Cell>& end : {ends.start, ends.goal})
    if (end) require_on_map(map.map(), *end);
  for (const grid::Cell cell : search.on_shortest) require_on_map(map.map(), cell);

  const auto shaded = std::make_shared<const std::vector<grid::Cell>>(search.on_shortest);
  const auto kept = std::make_shared<const grid::Route>(std::move(route));
  detail::FigureData figure{search.recording ? "a route with this recording" : "a route without a recording"};
  figure.add_still([=](Meter& meter) {
    const Scene scene(map, Zoom::largest_still, meter, *shaded);
    const RouteLine line = scene.line_of(*kept, meter);
    Drawing drawing = scene.drawing(labels.title);
    scene.add_line(drawing, line);
    scene.add_ends(drawing, ends, line.corridor);
    return drawing;
  });
  if (const grid::Reading* const reading = reading_of(map))
    figure.writers[Format::geojson] = [=](Sink& sink) { write_geojson(sink, *reading, *kept); };
  if (search.recording) add_search(figure, map, kept, ends, labels, *search.recording);
  return detail::FigureData::make(std::move(figure));
}

Figure of_any_angle_route(const MapView& map, grid::AnyAngleRoute route, const Labels& labels,
                          std::optional<grid::AnyAngleQuery> query) {
  require_cells(map.map());
  require_route_on(map.map(), route);
  if (route) query = grid::AnyAngleQuery{route.waypoints.front(), route.waypoints.back()};
  if (query) require_position_on(map.map(), query->start);
  if (query) require_position_on(map.map(), query->goal);

  const auto kept = std::make_shared<const grid::AnyAngleRoute>(std::move(route));
  detail::FigureData figure{"an any-angle route"};
  figure.add_still([=](Meter& meter) {
    const Scene scene(map, Zoom::largest_still, meter);
    Drawing drawing = scene.drawing(labels.title);
    scene.add_line(drawing, exact_line(*kept));
    if (query) scene.add_end_marks(drawing, query->start, query->goal);
    return drawing;
  });
  if (const grid::Reading* const reading = reading_of(map))
    figure.writers[Format::geojson] = [=](Sink& sink) { write_geojson(sink, *reading, *kept); };
  return detail::FigureData::make(std::move(figure));
}

Figure of_routes(const MapView& map, std::vector<grid::Route> routes, const Labels& labels) {
  return of_many_routes(map, std::move(routes), labels);
}

Figure of_any_angle_routes(const MapView& map, std::vector<grid::AnyAngleRoute> routes, const Labels& labels) {
  return of_many_routes(map, std::move(routes), labels);
}

}  // namespace fewest::draw
