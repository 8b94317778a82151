// A field as a heat map, and as a table of numbers.
#include <optional>

#include <fewest/draw/maps.hpp>
#include <fewest/search/error.hpp>

#include "draw/figure_data.hpp"
#include "draw/formats/number_tables.hpp"
#include "draw/maps/heat_map.hpp"
#include "draw/maps/scene.hpp"
#include "io/raster/tiff.hpp"

namespace fewest::draw {
namespace {

// The distances as the map's file counts them: one for each cell or room, in the user's unit.
class DistanceTable {
 public:
  DistanceTable(const MapView& view, const grid::Field& field)
      : rows(view.coordinates() ? view.coordinates()->rows() : view.map().rows()),
        cols(view.coordinates() ? view.coordinates()->cols() : view.map().cols()),
        coordinates_(view.coordinates()),
        field_(field) {}

  const int rows, cols;

  [[nodiscard]] std::optional<double> at(grid::Cell place) const {
    if (!coordinates_) return field_.at(place);
    const std::optional<double> distance = field_.at(coordinates_->reading().to_map(place));
    if (!distance) return std::nullopt;
    return coordinates_->distance_from_map(*distance);
  }

 private:
  std::optional<io::Coordinates> coordinates_;
  const grid::Field& field_;
};

void write_geotiff(Sink& sink, const DistanceTable& table, const grid::Reading* reading) {
  constexpr double no_data = -9999;  // No distance is negative, and unlike NaN every GIS knows it.
  const auto fill_row = [&](int row, std::span<double> distances) {
    for (int col = 0; col < table.cols; ++col) distances[col] = table.at({row, col}).value_or(no_data);
    return sink.meter().alive();
  };
  const std::string file =
      io::geotiff_of({.rows = table.rows,
                      .cols = table.cols,
                      .tags = reading != nullptr ? io::georeference_of(*reading).tags : io::GeoTags{},
                      .no_data = no_data,
                      .fill_row = fill_row});
  for (std::size_t at = 0; at < file.size() && !sink.stopped(); at += Sink::piece_bytes)
    sink.write(std::string_view(file).substr(at, Sink::piece_bytes));
}

}  // namespace

Figure of_field(const MapView& map, const grid::Field& field, const Labels& labels) {
  require_cells(map.map());
  if (!field) throw Error(ErrorCode::invalid_argument, "a field that is not complete cannot be drawn");
  if (field.rows() != map.map().rows() || field.cols() != map.map().cols())
    throw Error(ErrorCode::mismatch, "the field is for a map of another size");
  detail::FigureData figure{"a field"};
  figure.add_still([map, labels, &field](Meter& meter) { return lay_out_heat_map(map, field, labels.title, meter); });
  const DistanceTable table(map, field);
  figure.writers[Format::csv] = [table](Sink& sink) { write_csv(sink, table); };
  figure.writers[Format::npy] = [table](Sink& sink) { write_npy(sink, table); };
  figure.writers[Format::geotiff] = [table, map](Sink& sink) { write_geotiff(sink, table, reading_of(map)); };
  return detail::FigureData::make(std::move(figure));
}

}  // namespace fewest::draw
