// One route with its search, and many routes together.
#include <fmt/core.h>

#include <array>
#include <memory>

#include <fewest/draw/maps.hpp>
#include <fewest/search/error.hpp>

#include "draw/figure_data.hpp"
#include "draw/maps/geojson.hpp"
#include "draw/maps/scene.hpp"
#include "draw/maps/spread.hpp"
#include "draw/page/page.hpp"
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

// A route with all that is drawn beside it.
struct ShownRoute {
  MapView map;
  grid::Route route;
  MarkedEnds ends;
  std::vector<grid::Cell> shaded;
};

// The formats that show the search.
void add_search(detail::FigureData& figure, const std::shared_ptr<const ShownRoute>& shown, const Labels& labels,
                const Recording& recording) {
  const detail::RecordingData& recorded = detail::RecordingData::of(recording);
  if (!recorded.is_for(shown->map.map())) throw Error(ErrorCode::mismatch, "the recording is for another problem");
  if (recorded.spread) {
    figure.writers[Format::gif] = [=](Sink& sink) {
      const Spread& spread = *detail::RecordingData::of(recording).spread;
      write_spread_gif(sink, shown->map, spread, shown->route, shown->ends, shown->shaded);
    };
  }
  if (!recorded.trace) return;
  figure.writers[Format::html] = [=](Sink& sink) {
    const detail::RecordingData& data = detail::RecordingData::of(recording);
    Page page = page_of_route({shown->map, data.rules, shown->ends, shown->shaded}, shown->route, data.trace,
                              data.method, sink.meter());
    if (!labels.caption.empty()) page.verdict = labels.caption;
    write_html(sink, page, labels.title);
  };
  figure.writers[Format::trace] = [=](Sink& sink) {
    const detail::RecordingData& data = detail::RecordingData::of(recording);
    write_posthoc(sink, show_search(data.trace, data.method, shown->route, sink.meter()), shown->ends.goals);
  };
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
    const bool is_marked = !kept->empty() && kept->size() <= most_routes_marked;
    if (is_marked)
      for (const AnyRoute& route : *kept) {
        scene.add_mark(drawing, goal_key, route.waypoints.back());
        scene.add_mark(drawing, start_key, route.waypoints.front());
      }
    scene.add_legend(drawing, is_marked ? std::vector{start_key, goal_key} : std::vector<Key>());
    return drawing;
  });
  return detail::FigureData::make(std::move(figure));
}

}  // namespace

Figure of_route(const MapView& map, grid::Route route, const Labels& labels, const RouteSearch& search) {
  require_cells(map.map());
  require_route_on(map.map(), route);
  for (const std::vector<grid::Cell>* const cells : {&search.starts, &search.goals, &search.on_shortest})
    for (const grid::Cell cell : *cells) require_position_on(map.map(), cell);

  MarkedEnds ends(route, search.starts, search.goals);
  const auto shown =
      std::make_shared<const ShownRoute>(ShownRoute{map, std::move(route), std::move(ends), search.on_shortest});
  detail::FigureData figure{search.recording ? "a route with this recording" : "a route without a recording"};
  figure.add_still([=](Meter& meter) {
    const Scene scene(map, Zoom::largest_still, meter, shown->shaded);
    const RouteLine line = line_of(map, shown->route, meter);
    Drawing drawing = scene.drawing(labels.title);
    scene.add_line(drawing, line);
    scene.add_ends(drawing, shown->ends, line.corridor);
    scene.add_legend(drawing, keys_for(shown->ends, static_cast<bool>(shown->route)));
    return drawing;
  });
  if (const grid::Reading* const reading = reading_of(map))
    figure.writers[Format::geojson] = [=](Sink& sink) { write_geojson(sink, *reading, shown->route); };
  if (search.recording) add_search(figure, shown, labels, *search.recording);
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
    std::vector<Key> keys;
    if (query) {
      keys = {start_key, kept->nearest ? nearest_key : goal_key};
      scene.add_mark(drawing, keys[1], query->goal);
      scene.add_mark(drawing, start_key, query->start);
    }
    if (*kept) keys.push_back(route_key);
    scene.add_legend(drawing, keys);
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
