// The snapshot of a Reading: its maps' own snapshots, and all else that its file said.
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <fewest/grid/snapshot.hpp>

#include "grid/transfer.hpp"
#include "io/provenance.hpp"

namespace fewest::support {

// Transfers a value in another form, which `to_form` makes of it and `from_form` turns back.
template <class Archive, class T>
void transfer_as(Archive& archive, T& value, auto to_form, auto from_form) {
  auto form = to_form(std::as_const(value));
  archive(form);
  if constexpr (std::is_same_v<Archive, Unpacker>) value = from_form(std::move(form));
}

void transfer(auto& archive, grid::Map& map) {
  transfer_as(
      archive, map, [](const grid::Map& whole) { return grid::detail::snapshot_of(whole); },
      grid::detail::map_from_snapshot);
}

void transfer(auto& archive, std::filesystem::path& path) {
  transfer_as(archive, path, [](const std::filesystem::path& name) { return name.string(); }, std::identity());
}

void transfer(auto& archive, text::Content& content) {
  transfer_as(
      archive, content, [](const text::Content& kept) { return std::string(kept.bytes); }, text::content_owning);
}

template <class Key, class Value>
void transfer(auto& archive, std::map<Key, Value>& map) {
  using List = std::vector<std::pair<Key, Value>>;
  transfer_as(
      archive, map, [](const auto& entries) { return List(entries.begin(), entries.end()); },
      [](const List& list) { return std::map<Key, Value>(list.begin(), list.end()); });
}

void transfer(auto& archive, Remedy& remedy) { archive(remedy.option, remedy.value, remedy.purpose, remedy.leave_out); }

void transfer(auto& archive, Diagnostic& diagnostic) {
  archive(diagnostic.code, diagnostic.cause, diagnostic.remedies, diagnostic.file, diagnostic.line);
}

void transfer(auto& archive, grid::Point& point) { archive(point.x, point.y); }

void transfer(auto& archive, grid::World& world) {
  archive(world.resolution, world.origin, world.yaw, world.rows, world.unit, world.origin_is_top_left,
          world.is_south_up);
}

void transfer(auto& archive, io::GeoTransform& affine) { archive(affine.corner, affine.across, affine.down); }

void transfer(auto& archive, io::Georeference& place) {
  io::GeoTags& tags = place.tags;
  archive(tags.pixel_scale, tags.tie_points, tags.transformation, tags.keys, tags.key_numbers, tags.key_texts);
  archive(place.transform, place.world, place.why_no_world, place.unit, place.epsg_code, place.wkt);
}

void transfer(auto& archive, io::OriginalPicture& picture) {
  archive(picture.name, picture.file, picture.kept, picture.obeys_exif, picture.ground);
}

void transfer(auto& archive, std::shared_ptr<const io::Provenance>& shared) {
  io::Provenance known = shared ? *shared : io::Provenance{};
  archive(known.guessed_that_1_is_wall, known.blocks_unknown_cells, known.has_layers, known.asked_for_weights,
          known.picture, known.georeference, known.doubt_of_ends);
  if constexpr (std::is_same_v<decltype(archive), Unpacker&>)
    shared = std::make_shared<const io::Provenance>(std::move(known));
}

// Of the rules, a file sets only the diagonals.
void transfer(auto& archive, grid::Reading& reading) {
  archive(reading.map, reading.rules.diagonals, reading.starts, reading.goals, reading.ends_from, reading.marks,
          reading.description, reading.warnings, reading.in_rooms, reading.world, reading.outside, reading.gaps,
          reading.picture, reading.diagnostics, reading.status, reading.name, reading.files, reading.provenance);
}

}  // namespace fewest::support

namespace fewest::grid::detail {

std::string snapshot_of(const Reading& reading) {
  support::Packer pack("reading", support::snapshot_version);
  pack(reading);
  return std::move(pack).finish();
}

Reading reading_from_snapshot(std::string_view bytes) {
  Reading reading;
  support::Unpacker(bytes, "reading", support::snapshot_version)(reading);
  return reading;
}

}  // namespace fewest::grid::detail
