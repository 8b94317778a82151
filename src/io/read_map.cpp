// Reading a map begins here: this opens the input, and chooses a reader by its content.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>
#include <variant>

#include <fewest/io/maps.hpp>

#include "io/array/npy.hpp"
#include "io/ends/default_ends.hpp"
#include "io/image/picture_maze.hpp"
#include "io/input/input_access.hpp"
#include "io/moving_ai/octile_map.hpp"
#include "io/provenance.hpp"
#include "io/raster/ascii_grid.hpp"
#include "io/raster/grey_weights.hpp"
#include "io/raster/tiff.hpp"
#include "io/ros/ros_map.hpp"
#include "io/text/array_literal.hpp"
#include "io/text/text_maze.hpp"
#include "io/tiled/tiled_map.hpp"
#include "text/diagnostics.hpp"
#include "text/encoding.hpp"
#include "text/quoting.hpp"

namespace fewest::io {
namespace {

// A format with one map has it read at once. A text may hold several mazes.
using FoundMaps = std::variant<grid::Reading, std::vector<PendingMaze>>;

void require_known_format(const std::string& format) {
  constexpr std::array<std::string_view, 10> names{"chars", "table", "rooms", "literal", "movingai",
                                                   "tiled", "npy",   "ros",   "picture", "pixels"};
  if (format.empty() || std::ranges::find(names, format) != names.end()) return;
  throw Error(ErrorCode::invalid_argument, fmt::format("{} is not a format", text::quote(format)),
              {{.option = "format", .purpose = fmt::format("as one of {}", fmt::join(names, ", "))}});
}

[[noreturn]] void refuse_as_format(const Source& source, std::string_view kind) {
  source.fail(ErrorCode::malformed, fmt::format("it is not {}", kind), {{.option = "format", .leave_out = true}});
}

FoundMaps find_in_text(Source& source, const std::filesystem::path& file, const grid::ReadOptions& options,
                       bool expects_several) {
  const std::string& format = options.format;
  text::decode(source, options.encoding);
  if (format == "tiled" || format.empty())
    if (auto reading = read_tiled_map(source, options)) return *std::move(reading);
  const text::Content as_written = source.content();
  text::use_plain_forms(source);
  if (format.empty())
    if (auto reading = read_ascii_grid(source, file, options)) return *std::move(reading);
  const TextLines lines = text::lines_of(source);
  if (format == "ros" || (format.empty() && looks_like_ros_map(lines)))
    return read_ros_map(source, as_written, file.parent_path(), options);
  if (format == "movingai" || (format.empty() && looks_like_moving_ai(lines)))
    return read_moving_ai(source, lines, options);
  if (format == "literal" || format.empty())
    if (auto mazes = find_array_mazes(source, options, expects_several); !mazes.empty()) return mazes;
  return find_text_mazes(source, lines, options, expects_several);
}

FoundMaps find_in_any_format(Source& source, const std::filesystem::path& file, const grid::ReadOptions& options,
                             bool expects_several) {
  const bool must_be_picture = options.format == "picture" || options.format == "pixels";
  if (must_be_picture || options.format.empty()) {
    if (is_tiff(source))
      if (auto reading = read_tiff_raster(source, file, options)) return *std::move(reading);
    if (const auto picture = picture_in(source))
      return options.weights ? read_grey_weights(source, *picture, options)
                             : read_picture_maze(source, file, *picture, options);
  }
  if (must_be_picture) refuse_as_format(source, "a PNG, JPEG, GIF, WebP, TIFF, BMP or Netpbm picture");
  if (source.bytes().starts_with("PK\x03\x04"))
    source.fail(ErrorCode::unsupported, "it is a zip archive, a workbook or an .npz: save the maze as CSV or .npy");
  if (source.bytes().starts_with("\xD0\xCF\x11\xE0"))
    source.fail(ErrorCode::unsupported, "it is an .xls workbook or another Office file: save the maze as CSV");
  if (options.format == "npy" && !is_npy(source)) refuse_as_format(source, "a .npy file");

  if (is_npy(source)) return read_npy(source, options);
  return find_in_text(source, file, options, expects_several);
}

std::size_t maps_in(const FoundMaps& found) {
  const auto* const mazes = std::get_if<std::vector<PendingMaze>>(&found);
  return mazes != nullptr ? mazes->size() : 1;
}

// Each may be taken once. `file` is empty unless the source's bytes are a named file's.
grid::Reading take_map(FoundMaps& found, std::size_t index, const Source& source, const std::filesystem::path& file,
                       const grid::ReadOptions& options) {
  auto* const mazes = std::get_if<std::vector<PendingMaze>>(&found);
  grid::Reading reading =
      mazes != nullptr ? std::exchange((*mazes)[index], {})(source) : std::get<grid::Reading>(std::move(found));
  Provenance provenance = provenance_of(reading);
  if (!options.layers.empty() && !provenance.has_layers)
    source.fail(ErrorCode::unsupported, "only a Tiled map or a TIFF has layers",
                {{.option = "layer", .leave_out = true}});
  provenance.asked_for_weights = options.weights;
  const bool may_have_default_ends = !reading.world && !provenance.picture && !provenance.georeference;
  set_provenance(reading, std::move(provenance));
  if (may_have_default_ends) add_default_ends(reading);
  reading.name = source.name();
  if (!file.empty()) reading.files.insert(reading.files.begin(), file);
  reading.warnings = text::file_warnings(reading.diagnostics, reading.name);
  return reading;
}

// `content_of(budget)` gives the bytes, so that waiting for them is within the budget too.
grid::Reading read_map_from(auto content_of, const std::string& name, const std::filesystem::path& file,
                            const grid::ReadOptions& options) {
  require_known_format(options.format);
  grid::Reading reading{.name = name};
  const Status status = text::within_budget(options.budgets, [&](Budget& budget) {
    Source source(content_of(budget), name, budget);
    FoundMaps found = find_in_any_format(source, file, options, false);
    reading = take_map(found, 0, source, file, options);
  });
  reading.status = status;
  return reading;
}

}  // namespace

grid::Reading read_map(const Input& input, const grid::ReadOptions& options) {
  const auto content_of = [&](Budget& budget) { return InputAccess(input).read_all(budget); };
  return read_map_from(content_of, input.name(), InputAccess::path_of(input), options);
}

struct MapReader::State {
  grid::ReadOptions options;
  std::string name;
  std::filesystem::path file;
  text::Content content{};  // As it was when the mazes were found in it.
  FoundMaps found{};
  std::size_t taken = 0;
  Status status = Status::complete;
};

MapReader::MapReader(const Input& input, const grid::ReadOptions& options)
    : state_(std::make_unique<State>(State{options, input.name(), InputAccess::path_of(input)})) {
  require_known_format(options.format);
  state_->status = text::within_budget(options.budgets, [&](Budget& budget) {
    Source source(InputAccess(input).read_all(budget), input.name(), budget);
    state_->found = find_in_any_format(source, state_->file, state_->options, true);
    state_->content = source.content();
  });
}

MapReader::MapReader(MapReader&&) noexcept = default;
MapReader& MapReader::operator=(MapReader&&) noexcept = default;
MapReader::~MapReader() = default;

std::optional<MapEntry> MapReader::next() {
  State& state = *state_;
  if (state.status != Status::complete || state.taken == maps_in(state.found)) return std::nullopt;
  std::optional<MapEntry> entry;
  try {
    state.status = text::within_budget(state.options.budgets, [&](Budget& budget) {
      const Source source(state.content, state.name, budget);
      entry = {.reading = take_map(state.found, state.taken++, source, state.file, state.options)};
    });
  } catch (const Error& error) {
    entry = {.error = error.diagnostic()};
  }
  return entry;
}

Status MapReader::status() const { return state_->status; }

}  // namespace fewest::io

namespace fewest::grid {

Reading read(const std::filesystem::path& file, const ReadOptions& options) {
  return io::read_map(io::Input::file(file), options);
}

Reading parse(std::string_view content, const ReadOptions& options) {
  return io::read_map_from([&](text::Budget&) { return text::Content{.bytes = content}; }, "", {}, options);
}

}  // namespace fewest::grid
