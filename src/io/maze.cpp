// Chooses a reader by the content.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include <fewest/io/maps.hpp>

#include "io/formats.hpp"
#include "io/input/input_access.hpp"
#include "io/page.hpp"
#include "io/provenance.hpp"

namespace fewest::io {
namespace {

constexpr std::array<std::string_view, 9> format_names{"chars", "table", "rooms",   "literal", "movingai",
                                                       "npy",   "ros",   "picture", "pixels"};

grid::Reading read_text(Source& source, const grid::ReadOptions& options) {
  const auto is = [&](std::string_view format, bool looks_like) {
    return options.format == format || (options.format.empty() && looks_like);
  };
  make_plain(source);
  Lines lines = lines_of(source);
  if (is("ros", is_ros_map(lines))) return read_ros_map(source, options);
  if (is("movingai", is_moving_ai(lines))) return read_moving_ai(source, lines, options);
  if (auto reading = is("literal", true) ? read_literal(source, options) : std::nullopt) return *std::move(reading);
  const Page page = page_of(source, std::move(lines));
  grid::Reading reading = read_rows(source, page.rows, options);
  apply_header(source, page, reading);
  return reading;
}

}  // namespace

grid::Reading read_rows(const Source& source, Lines rows, const grid::ReadOptions& options) {
  const bool may_be_rooms = options.format.empty() && options.wall.empty() && options.open.empty() && !options.weights;
  if (auto reading = may_be_rooms || options.format == "rooms" ? read_lattice(source, rows) : std::nullopt)
    return *std::move(reading);
  if (options.format == "rooms") source.fail("it is not a drawing of rooms with evenly spaced walls");
  return read_table(source, separated_table(source, std::move(rows), options), options);
}

grid::Reading read_maze(Source& source, const grid::ReadOptions& options) {
  const std::string& format = options.format;
  if (!format.empty() && std::ranges::find(format_names, format) == format_names.end())
    throw Error(fmt::format("--format: {} is not one of {}", quote(format), fmt::join(format_names, ", ")));
  if (format.empty() || format == "picture" || format == "pixels") {
    if (const auto picture = picture_in(source)) return read_picture(source, *picture, options);
    if (!format.empty()) source.fail("it is not a PNG, JPEG, GIF, BMP or Netpbm picture");
  }
  if (source.bytes().starts_with("PK\x03\x04"))
    source.fail("it is a zip archive, a workbook or an .npz: save the maze as CSV or .npy");
  const bool is_npy = source.bytes().starts_with("\x93NUMPY");
  if (format == "npy" && !is_npy) source.fail("it is not a .npy file");
  grid::Reading reading = is_npy ? read_table(source, npy_table(source), options) : read_text(source, options);
  if (!reading.world) find_ends(reading);
  return reading;
}

namespace {

grid::Reading read_map_from(auto content_of, const Input& input, const grid::ReadOptions& options) {
  grid::Reading reading;
  const std::filesystem::path& path = InputAccess::path_of(input);
  const Status status = text::within_budget(options.budgets, [&](text::Budget& budget) {
    const text::Content content = content_of(budget);
    Source source(content, input.name(), path);
    const bool is_picture = (options.format.empty() || options.format.starts_with("pi")) && picture_in(source);
    reading = read_maze(source, options);
    Provenance provenance{
        .guessed_that_1_is_wall = options.wall.empty() && options.open.empty() &&
                                  reading.description.find("; 1 is wall, 0 is open") != std::string::npos,
        .blocks_unknown_cells = reading.world && !options.unknown_is_open,
        .asked_for_weights = options.weights};
    if (!path.empty()) reading.files.push_back(path);
    if (reading.world) {
      reading.files.push_back(reading.picture);
      provenance.picture = {reading.picture.string(), std::filesystem::absolute(reading.picture), {}, false};
    } else if (is_picture) {
      provenance.picture = {
          input.name(), {}, content.owner ? content : text::content_owning(std::string(content.bytes))};
    }
    reading.provenance = std::make_shared<const Provenance>(std::move(provenance));
    for (const std::string& warning : reading.warnings)
      reading.diagnostics.push_back({ErrorCode::ambiguous, warning, {}, input.name()});
  });
  reading.status = status;
  reading.name = input.name();
  return reading;
}

}  // namespace

grid::Reading read_map(const Input& input, const grid::ReadOptions& options) {
  return read_map_from([&](text::Budget& budget) { return InputAccess(input).read_all(budget); }, input, options);
}

}  // namespace fewest::io

namespace fewest::grid {

Reading read(const std::filesystem::path& file, const ReadOptions& options) {
  return io::read_map(io::Input::file(file), options);
}

Reading parse(std::string_view content, const ReadOptions& options) {
  return io::read_map_from([&](text::Budget&) { return text::Content{.bytes = content}; }, io::Input::text({}),
                           options);
}

}  // namespace fewest::grid
