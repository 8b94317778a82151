#include "io/image/picture_maze.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "grid/map_data.hpp"
#include "io/image/arrows.hpp"
#include "io/image/fringes.hpp"
#include "io/image/moved_ends.hpp"
#include "io/image/original.hpp"
#include "io/image/picture_ends.hpp"
#include "io/image/seams.hpp"
#include "support/words.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

constexpr int widest_crisp_corridor = 4;  // So fine a maze was drawn pixel by pixel, and has no fringes.

// What the options say of a picture's colours.
struct NamedColours {
  std::optional<bool> floor_is_light;
  ByHue<HueRole> hues{};
};

// Where the two options disagree, `wall` has the last word.
NamedColours colours_named_in(const Source& source, const grid::ReadOptions& options) {
  NamedColours named;
  for (const bool is_wall : {false, true}) {
    const std::string list = text::lower_case(is_wall ? options.wall : options.open);
    for (const std::string_view name : text::words_of(list, ", ")) {
      if (const auto hue = std::ranges::find(hue_names, name); hue != hue_names.end()) {
        named.hues[hue - hue_names.begin()] = is_wall ? HueRole::wall : HueRole::open;
      } else if (name == "dark" || name == "light") {
        named.floor_is_light = is_wall == (name == "dark");
      } else if (is_wall || options.wall.empty()) {
        const std::string option = is_wall ? "wall" : "open";
        source.fail(ErrorCode::invalid_argument,
                    "a picture's walls and floor are named by their tones, and by red, green and blue",
                    {{option, "dark"}, {option, "light"}});
      }
    }
  }
  return named;
}

// What the picture is, if one of its tones is taken as the floor.
struct FloorChoice {
  bool is_light;
  Pixels floor;
  int corridor_width;
  int wall_width;
  std::optional<Outline> outline{};
  bool had_seams = false;
  std::optional<int> crack_width{};
  bool is_doubtful = false;  // The other tone could as well be the floor.

  [[nodiscard]] std::size_t gaps() const { return outline ? outline->gaps.size() : 0; }
};

class FloorChooser {
 public:
  // `is_literal` takes each pixel as it is: no seam is closed, and no outer wall is looked for.
  FloorChooser(const Tones& tones, bool is_literal, Budget& budget)
      : tones_(tones),
        is_literal_(is_literal),
        budget_(budget),
        light_(tones.light, budget),
        dark_(tones.of_tone(false), budget),
        light_tiles_(is_literal ? std::nullopt : tiling_of(light_, dark_)),
        dark_tiles_(is_literal ? std::nullopt : tiling_of(dark_, light_)) {}

  [[nodiscard]] FloorChoice with_floor(bool is_light) const {
    FloorChoice choice{is_light, with_marks(is_light), (is_light ? light_ : dark_).usual_width(),
                       (is_light ? dark_ : light_).usual_width()};
    Pixels& floor = choice.floor;
    if (tones_.coloured_walls) floor = difference_of(std::move(floor), *tones_.coloured_walls);

    const auto& wall_tiles = is_light ? dark_tiles_ : light_tiles_;
    const auto& floor_tiles = is_light ? light_tiles_ : dark_tiles_;
    if (wall_tiles) {
      floor = floor_between_wall_tiles(floor, *wall_tiles, budget_);
    } else if (floor_tiles) {
      floor = floor_of_joined_tiles(floor, *floor_tiles, budget_);
    } else if (!is_literal_) {
      choice.crack_width = is_light ? width_of_cracks(light_, dark_) : width_of_cracks(dark_, light_);
    }
    choice.had_seams = wall_tiles || floor_tiles;
    if (choice.had_seams || tones_.coloured_walls) choice.corridor_width = usual_width(floor, budget_);
    // Round a tile of floor, the fringe is part of the seam.
    if (choice.corridor_width > widest_crisp_corridor && !floor_tiles)
      settle_fringes(floor, tones_, is_light, choice.wall_width, budget_);
    if (!is_literal_) choice.outline = outline_despite_arrows(floor, choice.corridor_width, budget_);
    return choice;
  }

  // The tone of the ground is the floor, unless its strokes are much the thinner and are not seams. Finding a
  // maze's two gaps overrules that.
  [[nodiscard]] FloorChoice likeliest() const {
    constexpr double least_ground_share = 0.4;  // Of the box round a floor of that tone.
    if (!tones_.has_two_tones) return with_floor(true);
    const bool ground_is_light = tones_.ground == Colour::full;
    const int ground_width = (ground_is_light ? light_ : dark_).usual_width();
    const int ink_width = (ground_is_light ? dark_ : light_).usual_width();
    const auto is_mostly_ink = [&] {
      const Pixels ground = tones_.of_tone(ground_is_light);
      return count_of(ground) < least_ground_share * box_of(ground).area();
    };
    const bool is_tiled = light_tiles_ || dark_tiles_;
    const bool ink_is_floor = !is_tiled && ink_width >= 2 * ground_width && ink_width > 2 && is_mostly_ink();
    FloorChoice likelier = with_floor(ground_is_light != ink_is_floor);
    const bool widths_leave_no_doubt =
        ink_is_floor ? ink_width >= 4 * ground_width : ground_width >= 2 * ink_width || ground_width == 1;
    if (likelier.gaps() > 0 || widths_leave_no_doubt || tones_.has_marks()) {
      const bool has_like_widths = ground_width < 2 * ink_width && ink_width < 2 * ground_width;
      likelier.is_doubtful = has_like_widths && is_walled_if_inverted(likelier);
      return likelier;
    }
    FloorChoice other = with_floor(!likelier.is_light);
    other.is_doubtful = !likelier.outline;
    return other.gaps() == 2 ? std::move(other) : std::move(likelier);
  }

 private:
  // Marks lie on the floor.
  [[nodiscard]] Pixels with_marks(bool is_light) const {
    Pixels floor = tones_.of_tone(is_light);
    for (const auto& marks : tones_.marks)
      if (marks) floor = union_of(std::move(floor), *marks);
    return floor;
  }

  // Whether the floor that runs round the picture would be an outer wall with two gaps, if it were wall.
  [[nodiscard]] bool is_walled_if_inverted(const FloorChoice& choice) const {
    const bool fills_picture = choice.outline && !choice.outline->outside;
    if (is_literal_ || fills_picture) return false;
    const std::optional<Outline> outline = outline_by_box_of_walls(with_marks(!choice.is_light));
    return outline && outline->gaps.size() == 2;
  }

  const Tones& tones_;
  bool is_literal_;
  Budget& budget_;
  RunLengths light_;
  RunLengths dark_;
  std::optional<Tiling> light_tiles_;
  std::optional<Tiling> dark_tiles_;
};

FloorChoice choose_floor(const Tones& tones, std::optional<bool> is_light, bool is_literal, Budget& budget) {
  const FloorChooser chooser(tones, is_literal, budget);
  return is_light ? chooser.with_floor(*is_light) : chooser.likeliest();
}

// Whether a maze of many corridors has a margin all round it, which is a way past them.
bool has_open_margin(const FloorChoice& choice) {
  constexpr int least_corridors = 8;  // Along the longer side. Fewer are obstacles in a field.
  const Box walls = box_of(complement_of(choice.floor));
  const Box picture{{0, 0}, {choice.floor.rows - 1, choice.floor.cols - 1}};
  const Box margin = walls.grown(1);
  return choice.corridor_width > 0 && walls.longer_side() > least_corridors * choice.corridor_width &&
         picture.contains(margin.low) && picture.contains(margin.high);
}

// Shrinking or cropping a picture can leave a stretch of its outer wall so pale that it passes for a gap. That
// shows in there being fewer gaps if every impure pixel is wall. If there are none, those pixels are a pattern.
void warn_of_faded_wall(std::vector<Diagnostic>& warnings, const Tones& tones, const FloorChoice& choice,
                        Budget& budget) {
  if (!tones.impure || choice.gaps() < 2 || choice.had_seams || choice.corridor_width <= widest_crisp_corridor) return;
  Pixels pure_floor = difference_of(choice.floor, *tones.impure);
  const std::optional<Outline> strict = outline_despite_arrows(pure_floor, choice.corridor_width, budget);
  if (!strict || strict->gaps.empty() || strict->gaps.size() >= choice.gaps()) return;
  const Cell faded = std::ranges::max(choice.outline->gaps, {}, [&](Cell gap) {
    const auto distance_to = [&](Cell other) { return std::hypot(gap.row - other.row, gap.col - other.col); };
    return distance_to(std::ranges::min(strict->gaps, {}, distance_to));
  });
  warnings.push_back({ErrorCode::ambiguous,
                      fmt::format("the gap at {} may be only a faded part of the outer wall", pixel_text(faded)),
                      {{"from", "ROW,COL", "for another start"}, {"to", "ROW,COL", "for another goal"}}});
}

void warn_of_doubtful_tones(std::vector<Diagnostic>& warnings, const Tones& tones, const FloorChoice& choice) {
  constexpr double most_blurred_share = 0.25;
  if (!tones.has_two_tones && !tones.coloured_walls) {
    warnings.push_back({ErrorCode::ambiguous, "the picture has only one tone, so no walls can be told from its floor"});
  } else if (tones.blurred_share > most_blurred_share) {
    warnings.push_back(
        {ErrorCode::ambiguous, "much of the picture is neither light nor dark, so its walls may be misread"});
  }
  if (choice.is_doubtful) {
    const std::string wall = choice.is_light ? "dark" : "light";
    const std::string floor = choice.is_light ? "light" : "dark";
    warnings.push_back({ErrorCode::ambiguous,
                        fmt::format("either tone could be the wall, and {} was taken", wall),
                        {{"wall", floor, "if that is wrong"}, {"wall", wall, "if it is right"}}});
  }
  if (choice.had_seams)
    warnings.push_back({ErrorCode::ambiguous,
                        "the picture is a grid of tiles, so the thin lines between them were taken as seams",
                        {{"format", "pixels", "if those lines are corridors or walls"}}});
  // Half of the width would close a straight crack, but not the place where two of them cross.
  if (choice.crack_width)
    warnings.push_back({ErrorCode::ambiguous,
                        "the walls have many narrow cracks, through which a route can slip",
                        {{"radius", std::to_string(*choice.crack_width), "to keep it out of them"}}});
}

}  // namespace

grid::Reading read_picture_maze(const Source& source, const std::filesystem::path& file, const Picture& picture,
                                const grid::ReadOptions& options) {
  if (options.weights)
    source.fail(ErrorCode::unsupported, "a picture has no weights", {{.option = "weights", .leave_out = true}});
  const NamedColours named = colours_named_in(source, options);
  Tones tones = tones_of(picture, named.hues, source.budget());
  const bool is_literal = options.format == "pixels";
  FloorChoice choice = choose_floor(tones, named.floor_is_light, is_literal, source.budget());
  tones.light = {};  // Their memory is needed for the map.
  tones.like_marks = {};

  grid::Reading reading{.picture = file};
  warn_of_doubtful_tones(reading.diagnostics, tones, choice);
  warn_of_faded_wall(reading.diagnostics, tones, choice, source.budget());
  if (!is_literal && !choice.outline && has_open_margin(choice))
    reading.diagnostics.push_back({ErrorCode::ambiguous,
                                   "no outer wall was found, so a route may go round the outside of the maze",
                                   {{"format", "pixels", "if that is meant"}}});
  if (choice.outline) reading.gaps = choice.outline->gaps;
  // With fewer than two gaps no route can gain by going outside, and a mark may lie there.
  if (choice.gaps() >= 2 && choice.outline->outside) {
    choice.floor = difference_of(std::move(choice.floor), *choice.outline->outside);
    reading.outside = grid::MapData::make(*std::exchange(choice.outline->outside, std::nullopt));
  }
  reading.map = grid::MapData::make(std::move(choice.floor));
  reading.description =
      fmt::format("a {} picture, {} pixels high and {} wide{}; {} is wall", picture.format,
                  support::grouped(picture.rows), support::grouped(picture.cols),
                  tones.ground == Colour::full ? "" : ", laid over black", choice.is_light ? "dark" : "light");
  add_picture_ends(reading, {tones, named.hues, choice.outline, choice.corridor_width, choice.wall_width},
                   source.budget());

  OriginalPicture original = original_of(source, file, Exif::obeyed);
  original.ground = tones.ground;
  set_provenance(reading, {.picture = std::move(original)});
  return reading;
}

}  // namespace fewest::io
