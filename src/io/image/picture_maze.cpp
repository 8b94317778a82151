#include "io/image/picture_maze.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "grid/map_data.hpp"
#include "io/image/original.hpp"
#include "io/image/outline.hpp"
#include "io/image/picture_ends.hpp"
#include "io/image/tones.hpp"
#include "support/words.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

// What the picture is, if one of its tones is taken as the floor.
struct FloorChoice {
  bool is_light;
  Pixels floor;
  std::optional<Outline> outline;

  [[nodiscard]] std::size_t gaps() const { return outline ? outline->gaps.size() : 0; }
};

bool has_marks(const Tones& tones) {
  return std::ranges::any_of(tones.marks, [](const auto& marks) { return marks.has_value(); });
}

// Smoothing and JPEG leave a fringe round a mark, which must not wall it in. So what is near the mark
// becomes floor, unless it is about as near to a wall that lies beyond.
Pixels with_fringe_opened(Pixels floor, const Pixels& marks, Budget& budget) {
  constexpr double fringe_width = 2;
  constexpr double wall_reach = 2.5;
  Pixels near_marks = dilated(marks, fringe_width, budget);
  const Pixels true_walls = difference_of(complement_of(floor), near_marks);
  return union_of(std::move(floor), difference_of(std::move(near_marks), dilated(true_walls, wall_reach, budget)));
}

// Marks lie on the floor.
Pixels floor_of(const Tones& tones, bool is_light, Budget& budget) {
  constexpr int widest_crisp_corridor = 4;  // So fine a maze was drawn pixel by pixel, and has no fringes.
  Pixels floor = is_light ? tones.light : complement_of(tones.light);
  const bool has_fringes = has_marks(tones) && usual_width(floor, budget) > widest_crisp_corridor;
  for (const auto& marks : tones.marks) {
    if (!marks) continue;
    floor = union_of(std::move(floor), *marks);
    if (has_fringes) floor = with_fringe_opened(std::move(floor), *marks, budget);
  }
  return floor;
}

// Nothing unless the options say.
std::optional<bool> floor_is_given_as_light(const Source& source, const grid::ReadOptions& options) {
  if (!names_walls(options)) return std::nullopt;
  const bool names_wall = !options.wall.empty();
  const std::string tone = text::lower_case(names_wall ? options.wall : options.open);
  if (tone != "dark" && tone != "light") {
    const std::string option = names_wall ? "wall" : "open";
    source.fail(ErrorCode::invalid_argument, "a picture's walls and floor are named by their tones",
                {{option, "dark"}, {option, "light"}});
  }
  return tone == (names_wall ? "dark" : "light");
}

// Light is the floor, unless the light strokes are much the thinner. Finding a maze's two gaps overrules that.
FloorChoice choose_floor(const Source& source, const Tones& tones, const grid::ReadOptions& options) {
  Budget& budget = source.budget();
  const auto choice_of = [&](bool is_light) {
    FloorChoice choice{is_light, floor_of(tones, is_light, budget), std::nullopt};
    if (options.format != "pixels") choice.outline = outline_of(choice.floor, budget);
    return choice;
  };
  if (const auto is_light = floor_is_given_as_light(source, options)) return choice_of(*is_light);

  constexpr double least_light_share = 0.4;  // Of the box round a light floor.
  const int light_width = usual_width(tones.light, budget);
  const int dark_width = usual_width(complement_of(tones.light), budget);
  const bool is_mostly_dark = count_of(tones.light) < least_light_share * box_of(tones.light).area();
  const bool has_light_walls = is_mostly_dark && dark_width >= 2 * light_width && dark_width > 2;
  FloorChoice likelier = choice_of(!has_light_walls);
  const bool widths_leave_no_doubt =
      has_light_walls ? dark_width >= 4 * light_width : light_width >= 2 * dark_width || light_width == 1;
  if (likelier.gaps() > 0 || widths_leave_no_doubt || has_marks(tones)) return likelier;
  FloorChoice other = choice_of(has_light_walls);
  return other.gaps() == 2 ? std::move(other) : std::move(likelier);
}

}  // namespace

grid::Reading read_picture_maze(const Source& source, const std::filesystem::path& file, const Picture& picture,
                                const grid::ReadOptions& options) {
  if (options.weights)
    source.fail(ErrorCode::unsupported, "a picture has no weights", {{.option = "weights", .leave_out = true}});
  Tones tones = tones_of(picture, source.budget());
  FloorChoice choice = choose_floor(source, tones, options);
  tones.light = {};  // Its memory is needed for the map.

  grid::Reading reading{.picture = file};
  if (choice.outline) reading.gaps = choice.outline->gaps;
  // With fewer than two gaps no route can gain by going outside, and a mark may lie there.
  if (choice.gaps() >= 2 && choice.outline->outside) {
    choice.floor = difference_of(std::move(choice.floor), *choice.outline->outside);
    reading.outside = grid::MapData::make(*std::exchange(choice.outline->outside, std::nullopt));
  }
  reading.map = grid::MapData::make(std::move(choice.floor));
  reading.description =
      fmt::format("a {} picture, {} pixels high and {} wide; {} is wall", picture.format,
                  support::grouped(picture.rows), support::grouped(picture.cols), choice.is_light ? "dark" : "light");
  add_picture_ends(reading, tones.marks, choice.outline, source.budget());

  constexpr double most_blurred_share = 0.25;
  if (tones.blurred_share > most_blurred_share)
    reading.diagnostics.push_back(
        {ErrorCode::ambiguous, "much of the picture is neither light nor dark, so its walls may be misread"});
  set_provenance(reading, {.picture = original_of(source, file, Exif::obeyed)});
  return reading;
}

}  // namespace fewest::io
