// Where a raster lies on the earth. Every raster format is brought to GeoTIFF's way of saying so, which
// is also what a field is written with.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fewest/grid/read.hpp>

namespace fewest::io {

// The six tags of GeoTIFF, as a file has them. One that is absent is empty.
struct GeoTags {
  std::vector<double> pixel_scale{};     // A cell's width, height and depth.
  std::vector<double> tie_points{};      // Six numbers each: column, row and 0, then x, y and z.
  std::vector<double> transformation{};  // A 4x4 matrix, row by row, which stands in for those two.
  std::vector<std::uint16_t> keys{};     // The geo keys, which name the coordinate reference system (CRS).
  std::vector<double> key_numbers{};     // Values that the keys point to.
  std::string key_texts{};

  [[nodiscard]] bool empty() const { return tie_points.empty() && transformation.empty() && keys.empty(); }
};

// The affine map from cells to coordinates.
struct GeoTransform {
  grid::Point corner;  // The outer one of row 0 and column 0.
  grid::Point across;  // From one column to the next.
  grid::Point down;    // From one row to the next.

  [[nodiscard]] grid::Point point_at(double row, double col) const {
    return {corner.x + col * across.x + row * down.x, corner.y + col * across.y + row * down.y};
  }
};

// What the tags come to.
struct Georeference {
  GeoTags tags{};
  std::optional<GeoTransform> transform{};
  std::optional<grid::World> world{};  // There is one if there is a transform with square cells.
  std::string why_no_world{};          // Words for a person.
  grid::WorldUnit unit = grid::WorldUnit::unknown;
  int epsg_code = 0;  // Of the CRS; 0 if it has none.
  std::string wkt{};  // The CRS as well-known text, if the file gives it so.
};

Georeference georeference_of(GeoTags tags, int rows, int cols);

// That of the raster that was read; or else one for the reading's World, if it has one.
Georeference georeference_of(const grid::Reading& reading);

// Tags without a CRS.
GeoTags tags_for(const GeoTransform& transform);

// Adds the CRS in the text of an ESRI .prj file, as far as it is understood.
void add_esri_projection(GeoTags& tags, std::string_view projection);

}  // namespace fewest::io
