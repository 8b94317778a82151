#include "io/tiled/tiled_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "grid/map_data.hpp"
#include "io/provenance.hpp"
#include "io/symbols/cell_list.hpp"
#include "io/tiled/block_tiles.hpp"
#include "io/tiled/layer_choice.hpp"
#include "text/quoting.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace tiled {
namespace {

// Whether any of the words is in the text.
bool has_any_key(const Source& source, std::initializer_list<std::string_view> words) {
  constexpr std::size_t overlap = 32;  // Longer than any of the words.
  const std::string_view bytes = source.bytes();
  for (std::size_t at = 0; at < bytes.size(); at += Budget::check_interval) {
    const std::string_view piece = bytes.substr(at, Budget::check_interval + overlap);
    // The words are quoted, and one byte is found far faster than a word. Most mazes have no quote.
    const auto is_in_piece = [&](std::string_view word) { return text::contains(piece, word); };
    if (text::contains(piece, '"') && std::ranges::any_of(words, is_in_piece)) return true;
    source.passed(piece.size());
  }
  return false;
}

// A maze may begin with '<' too, and a web page may hold one as an array.
bool looks_like_xml(std::string_view start) {
  if (start.starts_with("<?xml")) return true;
  const bool has_tiled_root = text::contains(start, "<map ") || text::contains(start, "<tileset ");
  return start.starts_with('<') && has_tiled_root && text::contains(start, "width=");
}

std::optional<Document> document_in(const Source& source, bool must_be_tiled) {
  constexpr std::size_t bytes_looked_at = 4096;
  const std::string_view start = text::trim(source.bytes().substr(0, bytes_looked_at));
  if (looks_like_xml(start)) {
    if (auto document = document_in_xml(source)) return document;
    if (start.starts_with("<?xml")) source.fail(ErrorCode::unsupported, "it is XML, but not a Tiled map");
    return std::nullopt;
  }
  if (start.starts_with('{') && has_any_key(source, {R"("tilelayer")", R"("objectgroup")", R"("tilewidth")"}))
    if (auto document = document_in_json(source)) return document;
  // Otherwise the tiles of its longest layer would be taken for an array.
  if (!must_be_tiled && text::contains(start, '{') && has_any_key(source, {R"("tilelayer")"}))
    source.fail(ErrorCode::unsupported,
                "it has Tiled layers, but is not a map in Tiled's XML or JSON: save it from Tiled as .tmx or .tmj");
  return std::nullopt;
}

// The part of Tiled's plane that becomes the map.
struct Extent {
  std::int64_t left = 0;
  std::int64_t top = 0;
  std::int64_t right = 0;  // Just past the last column.
  std::int64_t bottom = 0;

  [[nodiscard]] std::int64_t rows() const { return bottom - top; }
  [[nodiscard]] std::int64_t cols() const { return right - left; }
};

// An infinite map takes in the chunks of every layer, so that a cell is the same whichever layer is chosen.
// It takes in Tiled's origin too, so that a cell has Tiled's own coordinates unless some are negative.
Extent extent_of(const Document& document) {
  if (!document.is_infinite && document.width != 0 && document.height != 0)
    return {.right = document.width, .bottom = document.height};
  Extent extent;
  for (const Layer& layer : document.layers) {
    for (const Block& block : layer.blocks) {
      extent = {std::min(extent.left, block.x), std::min(extent.top, block.y),
                std::max(extent.right, block.x + block.width), std::max(extent.bottom, block.y + block.height)};
    }
  }
  return extent;
}

// Turns the tiles of the chosen layers into walls.
class WallFinder {
 public:
  WallFinder(const Extent& extent, const grid::ReadOptions& options)
      : extent_(extent),
        wall_(options.wall),
        open_(options.open),
        cells_(static_cast<int>(extent.rows()), static_cast<int>(extent.cols())) {
    if (wall_.has_number(0)) {
      walled_ = cells_;
    } else {
      for (int row = 0; row < cells_.rows; ++row) cells_.fill(row, 0, cells_.cols, true);
    }
  }

  void add_tile(std::int64_t x, std::int64_t y, Gid id) {
    const bool is_on_map = x >= extent_.left && x < extent_.right && y >= extent_.top && y < extent_.bottom;
    if (!is_on_map) return;
    const Cell cell{static_cast<int>(y - extent_.top), static_cast<int>(x - extent_.left)};
    if (id != last_id_) judge(id);
    if (last_is_wall_) {
      cells_.set(cell, false);
      if (walled_) walled_->set(cell, true);
    } else if (walled_ && !walled_->at(cell)) {
      cells_.set(cell, true);
    }
  }

  // Why the ids that the options name, or their absence, may not be what the user meant.
  [[nodiscard]] std::optional<Diagnostic> doubt() const {
    const std::string ids = fmt::format("{}{}", fmt::join(ids_, ", "), has_more_ids_ ? " and more" : "");
    if (ids_.empty()) return Diagnostic{ErrorCode::ambiguous, "there is no tile on the layers that were read"};
    const bool wall_is_unused = !wall_.empty() && !has_used_wall_ && !wall_.has_number(0);
    const bool open_is_unused = !open_.empty() && !has_used_open_ && !open_.has_number(0);
    if (wall_is_unused || open_is_unused)
      return Diagnostic{
          ErrorCode::mismatch,
          "no tile has an id that was named; the ids, which count from 1 through all the tilesets, are " + ids,
          {{wall_is_unused ? "wall" : "open", "IDS", "from among them"}}};
    if (std::ranges::any_of(cells_.words(), [](std::uint64_t word) { return word != 0; })) return std::nullopt;
    return Diagnostic{ErrorCode::ambiguous,
                      "every cell has a tile that is taken for a wall; the ids are " + ids,
                      {{"wall", "IDS", "for the walls"}, {"open", "IDS", "for the floor"}}};
  }

  grid::Map finish() && { return grid::MapData::make(std::move(cells_)); }

 private:
  void judge(Gid id) {
    constexpr std::size_t most_ids_listed = 20;
    const bool is_named_wall = wall_.has_number(id);
    const bool is_named_open = open_.has_number(id);
    const bool others_are_walls = wall_.empty() || !open_.empty();
    last_id_ = id;
    last_is_wall_ = is_named_wall || (others_are_walls && !is_named_open);
    has_used_wall_ = has_used_wall_ || is_named_wall;
    has_used_open_ = has_used_open_ || is_named_open;
    ids_.insert(id);
    if (ids_.size() <= most_ids_listed) return;
    ids_.erase(*ids_.rbegin());
    has_more_ids_ = true;
  }

  Extent extent_;
  CellList wall_;
  CellList open_;
  grid::BitGrid cells_;  // The open ones.
  // Kept only if empty cells are walls. A tile of floor then opens its cell, unless another layer has a wall there.
  std::optional<grid::BitGrid> walled_;
  Gid last_id_ = 0;  // Tiles come in runs, so each run is judged once.
  bool last_is_wall_ = true;
  std::set<Gid> ids_;  // The lowest, for a message.
  bool has_more_ids_ = false;
  bool has_used_wall_ = false;
  bool has_used_open_ = false;
};

void require_grid(const Source& source, const Document& document, const grid::ReadOptions& options) {
  if (document.is_tileset)
    source.fail(ErrorCode::unsupported, "it is a Tiled tileset, which has no tile layers: give the map that uses it");
  if (!document.orientation.empty() && document.orientation != "orthogonal")
    source.fail(ErrorCode::unsupported, fmt::format("the Tiled map is {}, and only orthogonal maps are read",
                                                    text::quote(document.orientation)));
  if (options.weights)
    source.fail(ErrorCode::unsupported, "a Tiled map's tile ids are not weights",
                {{.option = "weights", .leave_out = true}});
}

// Half a tile or more, with the offsets of its groups. Its tiles then look as if they were in other cells.
bool is_drawn_elsewhere(const Document& document, const Layer& layer) {
  double x = layer.offset_x;
  double y = layer.offset_y;
  for (auto group = layer.group; group; group = document.layers[*group].group) {
    x += document.layers[*group].offset_x;
    y += document.layers[*group].offset_y;
  }
  return (x != 0 && 2 * std::abs(x) >= document.tile_width) || (y != 0 && 2 * std::abs(y) >= document.tile_height);
}

void warn_of_what_is_not_read(const Document& document, const Layers& chosen, grid::Reading& reading) {
  Layers moved;
  for (const Layer* const layer : chosen)
    if (is_drawn_elsewhere(document, *layer)) moved.push_back(layer);
  if (!moved.empty())
    reading.diagnostics.push_back(
        {ErrorCode::ambiguous,
         fmt::format("Tiled draws {} with an offset, which was not applied", list_of(document, moved))});

  Layers shapes;
  for (const Layer& layer : document.layers)
    if (layer.has_objects && is_named_like_walls(layer.name)) shapes.push_back(&layer);
  if (!shapes.empty())
    reading.diagnostics.push_back(
        {ErrorCode::unsupported,
         fmt::format("the objects of {} are not read, so they block nothing", list_of(document, shapes))});
}

std::string_view walls_in_words(const grid::ReadOptions& options) {
  if (!names_walls(options)) return "any tile";
  return options.open.empty() ? "the named tiles" : "all but the open tiles";
}

grid::Reading reading_of(const Source& source, const Document& document, const grid::ReadOptions& options) {
  require_grid(source, document, options);
  const Layers chosen = chosen_layers(source, document, options.layers);
  const Extent extent = extent_of(document);
  require_readable_size(source, extent.rows(), extent.cols());
  if (extent.rows() == 0 || extent.cols() == 0)
    source.fail(ErrorCode::malformed, "it is empty: the Tiled map has no cells");

  WallFinder walls(extent, options);
  for (const Layer* const layer : chosen)
    for (const Block& block : layer->blocks)
      for_each_tile(source, *layer, block, [&](std::int64_t x, std::int64_t y, Gid id) { walls.add_tile(x, y, id); });

  grid::Reading reading;
  if (auto doubt = walls.doubt()) reading.diagnostics.push_back(*std::move(doubt));
  reading.map = std::move(walls).finish();
  reading.description = fmt::format(
      "{} Tiled map of {}, with {} of {} as walls", document.is_infinite ? "an infinite" : "a",
      rows_and_columns(static_cast<std::uint64_t>(extent.rows()), static_cast<std::uint64_t>(extent.cols())),
      walls_in_words(options), list_of(document, chosen));
  const std::string origin = fmt::format("cell 0,0 is Tiled's x = {}, y = {}", extent.left, extent.top);
  if (document.is_infinite) reading.description += "; " + origin;
  if (extent.left != 0 || extent.top != 0)
    reading.diagnostics.push_back({ErrorCode::ambiguous, "the map has negative coordinates, so " + origin});
  warn_of_what_is_not_read(document, chosen, reading);
  set_provenance(reading, {.has_layers = true});
  if (std::ranges::any_of(document.layers, &Layer::has_objects))
    doubt_ends(reading, {ErrorCode::missing_ends,
                         "its objects may mark the ends, but objects are not read",
                         {{"from", "ROW,COL", "for the start"}, {"to", "ROW,COL", "for the goal, or both"}}});
  return reading;
}

}  // namespace
}  // namespace tiled

std::optional<grid::Reading> read_tiled_map(const Source& source, const grid::ReadOptions& options) {
  const bool must_be_tiled = options.format == "tiled";
  if (const auto document = tiled::document_in(source, must_be_tiled))
    return tiled::reading_of(source, *document, options);
  if (must_be_tiled)
    source.fail(ErrorCode::malformed, "it is not a Tiled map", {{.option = "format", .leave_out = true}});
  return std::nullopt;
}

}  // namespace fewest::io
