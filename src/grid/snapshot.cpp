// Snapshots of maps and fields. They hold cells row by row, and so do not depend on any layout in memory.
#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <fewest/grid/snapshot.hpp>

#include "grid/fields/field_data.hpp"
#include "grid/map_data.hpp"
#include "grid/transfer.hpp"

namespace fewest::grid::detail {
namespace {

using support::Packer;
using support::snapshot_version;
using support::Unpacker;

void transfer_bits(auto& archive, auto& bits) {
  for (int row = 0; row < bits.rows; ++row) archive.raw(bits.words(row).first((bits.cols + 63) / 64));
}

void transfer_cells(auto& archive, const Layout& layout, auto by_index) {
  for (int row = 0; row < layout.rows && !by_index.empty(); ++row)
    archive.raw(by_index.subspan(layout.index({row, 0}), layout.cols));
}

void transfer_field(auto& archive, auto& field, auto& data) {
  auto& stats = field.stats;
  archive(field.status, stats.expanded, stats.generated, stats.probes, stats.peak_bytes, stats.seconds,
          stats.setup_seconds, data.ends, data.are_goals, data.max_distance, data.numbered_starts);
}

}  // namespace

std::string snapshot_of(const Map& map) {
  const MapData& data = MapData::of(map);
  Packer pack("map", snapshot_version);
  pack(map.rows(), map.cols(), data.water != nullptr, !data.weights.of_every_cell().empty(), !data.kinds.empty());
  transfer_bits(pack, data.open);
  if (data.water) transfer_bits(pack, MapData::of(*data.water).open);
  transfer_cells(pack, data.open, data.weights.of_every_cell());
  transfer_cells(pack, data.open, std::span(data.kinds));
  return std::move(pack).finish();
}

Map map_from_snapshot(std::string_view bytes) {
  Unpacker unpack(bytes, "map", snapshot_version);
  int rows = 0, cols = 0;
  bool has_water = false, has_weights = false, has_kinds = false;
  unpack(rows, cols, has_water, has_weights, has_kinds);
  require_within_limits(rows, cols);
  const Layout layout(rows, cols);
  BitGrid open(rows, cols);
  BitGrid water = has_water ? open : BitGrid();
  std::vector<double> weights(has_weights ? layout.size() : 0, 1);
  std::vector<GroundKind> kinds(has_kinds ? layout.size() : 0);
  transfer_bits(unpack, open);
  transfer_bits(unpack, water);
  transfer_cells(unpack, layout, std::span(weights));
  transfer_cells(unpack, layout, std::span(kinds));

  Map map = has_water ? MapData::make_with_water(std::move(open), std::move(water), std::move(weights))
                      : MapData::make(std::move(open), std::move(weights));
  if (has_kinds) map.set_kinds(ArrayView(&kinds[layout.index({0, 0})], rows, cols, layout.stride));
  return map;
}

std::string snapshot_of(const Field& field) {
  const FieldData never_filled;
  const FieldData& data = FieldData::find(field) != nullptr ? *FieldData::find(field) : never_filled;
  CopiedField copy;
  if (data.is_complete) copy = CopiedField(field);
  Packer pack("field", snapshot_version);
  transfer_field(pack, field, data);
  pack(std::string(field.algorithm), field.rows(), field.cols(), copy.distances, copy.directions);
  return std::move(pack).finish();
}

Field field_from_snapshot(std::string_view bytes) {
  Unpacker unpack(bytes, "field", snapshot_version);
  Field field;
  FieldData& data = FieldData::of(field);
  CopiedField& copy = data.copied;
  std::string algorithm;
  transfer_field(unpack, field, data);
  unpack(algorithm, copy.rows, copy.cols, copy.distances, copy.directions);
  data.layout = Layout(copy.rows, copy.cols);
  data.store = FieldData::Store::copied;
  data.is_complete = !copy.distances.empty();
  const auto name = std::ranges::find(FieldData::store_names, algorithm);
  field.algorithm = name != FieldData::store_names.end() ? *name : FieldData::store_names.front();
  return field;
}

}  // namespace fewest::grid::detail
