// Figures of routes, fields and costs.
#pragma once

#include <optional>
#include <vector>

#include <fewest/draw/figure.hpp>
#include <fewest/draw/recording.hpp>
#include <fewest/grid/any_angle.hpp>
#include <fewest/grid/field.hpp>
#include <fewest/grid/map.hpp>
#include <fewest/grid/read.hpp>
#include <fewest/grid/router.hpp>
#include <fewest/io/coordinates.hpp>

namespace fewest::draw {

/// The map to draw on. It refers to the Map or Reading, which must outlive whatever is made from the view.
class MapView {
 public:
  // NOLINTBEGIN(google-explicit-constructor): converting is this type's purpose.
  MapView(const grid::Map& map) : map_(&map) {}

  /// A map that was read from a picture is drawn over that picture. A drawing of rooms is measured in rooms.
  MapView(const grid::Reading& reading) : MapView(io::Coordinates(reading)) {}

  /// The same, with places and distances as the user writes them.
  MapView(const io::Coordinates& coordinates) : map_(&coordinates.reading().map), coordinates_(coordinates) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] const grid::Map& map() const { return *map_; }
  [[nodiscard]] const std::optional<io::Coordinates>& coordinates() const { return coordinates_; }  ///< None for a Map.

 private:
  const grid::Map* map_;
  std::optional<io::Coordinates> coordinates_;
};

/// What is known of the query behind a route.
struct RouteSearch {
  std::vector<grid::Cell> starts{};  ///< These are marked besides the route's own ends.
  std::vector<grid::Cell> goals{};
  std::optional<Recording> recording{};
  std::vector<grid::Cell> on_shortest{};  ///< These are shaded.
};

// Each of these throws Error if the map is empty, or if the answer does not fit it.

/// A route, as PNG or SVG. With a recording it also has the formats that were recorded for: GIF, HTML and trace.
/// On a Reading that says where its cells lie, it has GeoJSON too.
Figure of_route(const MapView& map, grid::Route route, const Labels& labels = {}, const RouteSearch& search = {});

/// Those of the routes that were found, in several colours, as PNG or SVG.
Figure of_routes(const MapView& map, std::vector<grid::Route> routes, const Labels& labels = {});

/// The same two for any-angle routes, which have no recording. `query` has the ends to mark if there is no route.
Figure of_any_angle_route(const MapView& map, grid::AnyAngleRoute route, const Labels& labels = {},
                          std::optional<grid::AnyAngleQuery> query = {});
Figure of_any_angle_routes(const MapView& map, std::vector<grid::AnyAngleRoute> routes, const Labels& labels = {});

/// A complete field: a heat map as PNG or SVG, or the distances as CSV, NPY or GeoTIFF. The field must outlive the
/// figure.
Figure of_field(const MapView& map, const grid::Field& field, const Labels& labels = {});

/// The same for its sources or its directions, as Field::copy_sources() and copy_directions() number them.
Figure of_sources(const MapView& map, const grid::Field& field, const Labels& labels = {});
Figure of_directions(const MapView& map, const grid::Field& field, const Labels& labels = {});

/// Complete costs, in the view's unit, as CSV or NPY. They must outlive the figure.
Figure of_costs(const MapView& map, const grid::Costs& costs);

}  // namespace fewest::draw
