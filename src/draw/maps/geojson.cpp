#include "draw/maps/geojson.hpp"

#include <algorithm>
#include <cmath>

#include "draw/formats/markup.hpp"
#include "io/raster/georeference.hpp"
#include "text/diagnostics.hpp"

namespace fewest::draw {
namespace {

// RFC 7946 has only longitude and latitude in WGS 84. Anything else needs the "crs" member of GeoJSON's first
// edition, which GDAL and QGIS still follow. They take a null one as WGS 84, so an unknown system is named as a local
// one.
void write_crs_member(Sink& sink, const io::Georeference& reference) {
  constexpr int wgs_84 = 4326;
  if (reference.epsg_code == wgs_84) return;
  std::string name =
      reference.epsg_code != 0 ? fmt::format("urn:ogc:def:crs:EPSG::{}", reference.epsg_code) : reference.wkt;
  if (name.empty()) name = R"(LOCAL_CS["unknown"])";
  sink.print(R"("crs":{{"type":"name","properties":{{"name":{}}}}},)", json_of_text(name));
}

void write_steps_member(Sink& sink, const grid::Route& route) { sink.print(R"("length":{},)", route.length()); }
void write_steps_member(Sink& /*sink*/, const grid::AnyAngleRoute& /*route*/) {}

void for_each_position(const grid::Route& route, auto visit) { route.for_each_cell(visit); }
void for_each_position(const grid::AnyAngleRoute& route, auto visit) { std::ranges::for_each(route.waypoints, visit); }

void write_route_feature(Sink& sink, const io::Georeference& reference, const auto& route) {
  sink.write(R"({"type":"Feature","properties":{)");
  write_steps_member(sink, route);
  sink.print(R"("cost":{},"optimal":{})", route.cost, route.optimal);
  if (reference.world && std::isfinite(route.cost * reference.world->resolution))
    sink.print(R"(,"world_cost":{},"unit":"{}")", route.cost * reference.world->resolution, to_string(reference.unit));
  if (route.nearest) sink.write(R"(,"nearest":true)");

  sink.write(R"(},"geometry":{"type":"LineString","coordinates":[)");
  std::string_view comma;
  const auto write_position = [&](grid::Position position) {
    if (sink.stopped()) return;
    const grid::Point point = reference.transform->point_at(position.row + 0.5, position.col + 0.5);
    sink.print("{}[{},{}]", std::exchange(comma, ","), point.x, point.y);
  };
  for_each_position(route, write_position);
  if (route.cost == 0) write_position(route.waypoints.front());  // A line must have two.
  sink.write("]}}");
}

void write_collection(Sink& sink, const grid::Reading& reading, const auto& route) {
  const io::Georeference reference = io::georeference_of(reading);
  if (!reference.transform)
    text::refuse({.code = ErrorCode::unsupported,
                  .cause = "a route on this map cannot be written as GeoJSON: " + reference.why_no_world,
                  .file = reading.name});
  sink.write(R"({"type":"FeatureCollection",)");
  write_crs_member(sink, reference);
  sink.write(R"("features":[)");
  if (route) write_route_feature(sink, reference, route);
  sink.write("]}\n");
}

}  // namespace

void write_geojson(Sink& sink, const grid::Reading& reading, const grid::Route& route) {
  write_collection(sink, reading, route);
}

void write_geojson(Sink& sink, const grid::Reading& reading, const grid::AnyAngleRoute& route) {
  write_collection(sink, reading, route);
}

}  // namespace fewest::draw
