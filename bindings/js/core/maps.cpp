// Making, reading, editing and copying maps.
#include <fmt/core.h>

#include <cassert>
#include <cmath>
#include <cstdint>

#include <fewest/grid.hpp>
#include <fewest/grid/snapshot.hpp>
#include <fewest/io.hpp>

#include "core/call.hpp"
#include "core/words.hpp"
#include "support/choices.hpp"

namespace fewest::js {
namespace {

using grid::Cell;
using grid::Map;

Map& map_of(const Call& call) { return *kept_as<Map>(call.subject); }

void reply_with(const Call& call, Map map) {
  call.reply.json["rows"] = map.rows();
  call.reply.json["cols"] = map.cols();
  call.reply.json["number"] = keep(std::make_shared<Map>(std::move(map)));
}

// The numbers are its rows and columns.
template <class T>
grid::ArrayView<const T> array_in(const Call& call) {
  const auto [rows, cols] = place_from<Cell>(call.numbers[0], call.numbers[1]);
  assert(call.bytes.size() == sizeof(T) * rows * cols);
  return {reinterpret_cast<const T*>(call.bytes.data()), rows, cols};
}

void open_map(const Call& call) {
  const auto [rows, cols] = place_from<Cell>(call.numbers[0], call.numbers[1]);
  reply_with(call, Map(rows, cols));
}

void generate_map(const Call& call) {
  const auto [rows, cols] = place_from<Cell>(call.numbers[0], call.numbers[1]);
  grid::Recipe recipe{rows, cols, choice<grid::MapKind>(support::map_kind_names, call, "kind"), call.json.at("seed")};
  if (call.json.contains("density")) recipe.density = call.option("density", 0.0);
  reply_with(call, grid::generate(recipe));
}

Json json_of_cells(std::span<const Cell> cells) {
  Json all = Json::array();
  for (const Cell cell : cells) all.push_back({cell.row, cell.col});
  return all;
}

// A map need not say where its ends are, so that is a warning here.
Json default_ends(grid::Reading& reading, auto ends_of) {
  try {
    return json_of_cells(ends_of(io::Coordinates(reading), {}));
  } catch (const Error& error) {
    if (reading.diagnostics.empty() || reading.diagnostics.back().code != error.diagnostic().code)
      reading.diagnostics.push_back(error.diagnostic());
    return Json::array();
  }
}

void parse_map(const Call& call) {
  const grid::ReadOptions options{.wall = call.text("wall"),
                                  .open = call.text("open"),
                                  .format = call.text("format"),
                                  .weights = call.option("weights", false),
                                  .encoding = call.text("encoding"),
                                  .layers = call.option("layer", std::vector<std::string>())};
  grid::Reading reading = io::read_map(io::Input::text(std::string(call.bytes), call.text("name")), options);
  Json& facts = call.reply.json;
  facts["starts"] = default_ends(reading, io::starts_of);
  facts["goals"] = default_ends(reading, io::goals_of);
  facts["marks"] = Json::object();
  for (const auto& [mark, cells] : reading.marks) facts["marks"][mark] = json_of_cells(cells);
  facts["description"] = reading.description;
  facts["diagonals"] = support::diagonals_names.at(static_cast<std::size_t>(reading.rules.diagonals));
  facts["inRooms"] = reading.in_rooms;
  facts["diagnostics"] = json_of(reading.diagnostics);
  reply_with(call, std::move(reading.map));
}

// The numbers are a row, a column, the rows and the columns; and then the value.
grid::CellRect area_in(const Call& call) {
  const auto [rows, cols] = place_from<Cell>(call.numbers[2], call.numbers[3]);
  return {place_from<Cell>(call.numbers[0], call.numbers[1]), rows, cols};
}

void fill_kind(const Call& call) {
  const double kind = call.numbers[4];
  if (kind != std::floor(kind) || kind < 0 || kind > std::numeric_limits<grid::GroundKind>::max())
    throw Error(fmt::format("a kind of ground is a whole number from 0 to 255, and not {}", kind));
  map_of(call).fill_kind(area_in(call), static_cast<grid::GroundKind>(kind));
}

double weight_or_infinity(const Map& map, Cell cell) { return map.is_open(cell) ? map.weight(cell) : HUGE_VAL; }
std::uint8_t wall_at(const Map& map, Cell cell) { return map.is_open(cell) ? 0 : 1; }
std::uint8_t kind_at(const Map& map, Cell cell) { return map.kind(cell); }

void describe_cell(const Call& call) {
  const Cell cell = place_from<Cell>(call.numbers[0], call.numbers[1]);
  call.reply.numbers = {weight_or_infinity(map_of(call), cell), static_cast<double>(kind_at(map_of(call), cell))};
}

template <class T, T (*ValueAt)(const Map&, Cell)>
void copy_cells(const Call& call) {
  const Map& map = map_of(call);
  T* next = call.reply.array_of<T>(static_cast<std::size_t>(map.rows()) * map.cols());
  for (int row = 0, rows = map.rows(), cols = map.cols(); row < rows; ++row)
    for (int col = 0; col < cols; ++col) *next++ = ValueAt(map, {row, col});
}

[[maybe_unused]] const bool are_maps_offered = offer({
    {"openMap", open_map},
    {"mapOfWalls", [](const Call& call) { reply_with(call, Map::from_walls(array_in<std::uint8_t>(call))); }},
    {"mapOfWeights", [](const Call& call) { reply_with(call, Map::from_weights(array_in<double>(call))); }},
    {"generateMap", generate_map},
    {"parseMap", parse_map},
    {"setKinds", [](const Call& call) { map_of(call).set_kinds(array_in<double>(call)); }},
    {"setOpen", [](const Call& call) { map_of(call).fill_open(area_in(call), call.numbers[4] != 0); }},
    {"setWeight", [](const Call& call) { map_of(call).fill_weight(area_in(call), call.numbers[4]); }},
    {"setKind", fill_kind},
    {"cell", describe_cell},
    {"walls", copy_cells<std::uint8_t, wall_at>},
    {"weights", copy_cells<double, weight_or_infinity>},
    {"kinds", copy_cells<std::uint8_t, kind_at>},
    {"saveMap", [](const Call& call) { call.reply.bytes = grid::detail::snapshot_of(map_of(call)); }},
    {"restoreMap", [](const Call& call) { reply_with(call, grid::detail::map_from_snapshot(call.bytes)); }},
});

}  // namespace
}  // namespace fewest::js
