// A field's distances, sources or directions, as a picture and as a table of numbers.
#include <concepts>
#include <optional>

#include <fewest/draw/maps.hpp>
#include <fewest/search/error.hpp>

#include "draw/figure_data.hpp"
#include "draw/formats/number_tables.hpp"
#include "draw/maps/code_map.hpp"
#include "draw/maps/heat_map.hpp"
#include "draw/maps/scene.hpp"
#include "io/raster/tiff.hpp"

namespace fewest::draw {
namespace {

// Numbers as the map's file counts them: one for each cell or room. `number_at(cell)` takes a cell of the map.
template <class NumberAt>
struct PlaceTable {
  PlaceTable(const MapView& view, NumberAt number_at)
      : rows(view.coordinates() ? view.coordinates()->rows() : view.map().rows()),
        cols(view.coordinates() ? view.coordinates()->cols() : view.map().cols()),
        reading(reading_of(view)),
        number_at_cell(std::move(number_at)) {}

  [[nodiscard]] auto at(grid::Cell place) const {
    return number_at_cell(reading != nullptr ? reading->to_map(place) : place);
  }

  int rows, cols;
  const grid::Reading* reading;
  NumberAt number_at_cell;
};

// In the user's unit.
auto table_of_distances(const MapView& view, const grid::Field& field) {
  return PlaceTable(view, [&field, coordinates = view.coordinates()](grid::Cell cell) {
    const std::optional<double> distance = field.at(cell);
    return distance && coordinates ? coordinates->distance_from_map(*distance) : distance;
  });
}

template <class Code>
auto table_of_codes(const MapView& view, CellCodes<Code> codes) {
  return PlaceTable(view, [all = std::move(codes)](grid::Cell cell) {
    return all.at(cell) >= 0 ? std::optional<std::int32_t>(all.at(cell)) : std::nullopt;
  });
}

void write_geotiff(Sink& sink, const auto& table) {
  constexpr double no_data = -9999;  // No number in a table is negative, and unlike NaN every GIS knows it.
  const auto fill_row = [&](int row, std::span<double> numbers) {
    for (int col = 0; col < table.cols; ++col) numbers[col] = table.at({row, col}).value_or(no_data);
    return sink.meter().alive();
  };
  const std::string file =
      io::geotiff_of({.rows = table.rows,
                      .cols = table.cols,
                      .tags = table.reading != nullptr ? io::georeference_of(*table.reading).tags : io::GeoTags{},
                      .no_data = no_data,
                      .fill_row = fill_row,
                      .is_whole = std::integral<typename decltype(table.at({}))::value_type>});
  for (std::size_t at = 0; at < file.size() && !sink.stopped(); at += Sink::piece_bytes)
    sink.write(std::string_view(file).substr(at, Sink::piece_bytes));
}

Figure figure_of(const MapView& map, const grid::Field& field, const Labels& labels, auto lay_out, auto make_table) {
  require_cells(map.map());
  if (!field) throw Error(ErrorCode::invalid_argument, "a field that is not complete cannot be drawn");
  if (field.rows() != map.map().rows() || field.cols() != map.map().cols())
    throw Error(ErrorCode::mismatch, "the field is for a map of another size");
  detail::FigureData figure{"a field"};
  figure.add_still([=, &field](Meter& meter) { return lay_out(map, field, labels.title, meter); });
  figure.writers[Format::csv] = [=](Sink& sink) { write_csv(sink, make_table()); };
  figure.writers[Format::npy] = [=](Sink& sink) { write_npy(sink, make_table()); };
  figure.writers[Format::geotiff] = [=](Sink& sink) { write_geotiff(sink, make_table()); };
  return detail::FigureData::make(std::move(figure));
}

}  // namespace

Figure of_field(const MapView& map, const grid::Field& field, const Labels& labels) {
  return figure_of(map, field, labels, lay_out_heat_map, [map, &field] { return table_of_distances(map, field); });
}

Figure of_sources(const MapView& map, const grid::Field& field, const Labels& labels) {
  return figure_of(map, field, labels, lay_out_sources,
                   [map, &field] { return table_of_codes(map, sources_of(field)); });
}

Figure of_directions(const MapView& map, const grid::Field& field, const Labels& labels) {
  return figure_of(map, field, labels, lay_out_directions,
                   [map, &field] { return table_of_codes(map, directions_of(field)); });
}

}  // namespace fewest::draw
