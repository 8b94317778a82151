// From a picture's tones to a map: which tone is the floor, what is outside, and where the ends are.
#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "grid/map_data.hpp"
#include "io/formats.hpp"
#include "io/pictures/ink.hpp"
#include "io/pictures/outline.hpp"
#include "support/words.hpp"

namespace fewest::io {
namespace {

using grid::Cell;

constexpr std::array<std::string_view, 3> hue_names{"red", "green", "blue"};

struct Guess {
  bool light_floor;
  Pixels floor;
  std::optional<Outline> outline;

  [[nodiscard]] bool has_two_gaps() const { return outline && outline->gaps.size() == 2; }
};

// Marks lie on the floor. Smoothing and JPEG leave a fringe round them, which must not wall them in.
Pixels floor_of(const Ink& ink, bool light, bool has_fringes) {
  Pixels floor = light ? ink.light : inverse_of(ink.light);
  for (const auto& marks : ink.marks) {
    if (!marks) continue;
    floor = either(std::move(floor), *marks);
    if (!has_fringes) continue;
    const Pixels walls_apart = both(inverse_of(floor), inverse_of(grown(*marks, 2)));
    floor = either(std::move(floor), both(grown(*marks, 2), inverse_of(grown(walls_apart, 2.5))));
  }
  return floor;
}

// Light is the floor, unless the light strokes are much the thinner. Finding a maze's two gaps overrules that.
Guess best_guess(const Ink& ink, const Source& source, const grid::ReadOptions& options) {
  const bool has_marks = std::ranges::any_of(ink.marks, [](const auto& marks) { return marks.has_value(); });
  const auto guess = [&](bool light) {
    Pixels floor = floor_of(ink, light, has_marks && usual_width(light ? ink.light : inverse_of(ink.light)) > 4);
    auto outline = options.format == "pixels" ? std::nullopt : outline_of(floor);
    return Guess{light, std::move(floor), std::move(outline)};
  };
  if (const std::string tone = lower_case(options.wall.empty() ? options.open : options.wall); !tone.empty()) {
    if (tone != "dark" && tone != "light") source.fail("for a picture, --wall and --open take 'dark' or 'light'");
    return guess((tone == "dark") != options.wall.empty());
  }
  const int light_width = usual_width(ink.light);
  const int dark_width = usual_width(inverse_of(ink.light));
  const bool mostly_dark = count_of(ink.light) < 0.4 * box_of(ink.light).area();
  Guess first = guess(!(mostly_dark && dark_width >= 2 * light_width && dark_width > 2));
  const bool plainly =
      first.light_floor ? light_width >= 2 * dark_width || light_width == 1 : dark_width >= 4 * light_width;
  if ((first.outline && !first.outline->gaps.empty()) || plainly || has_marks) return first;
  Guess second = guess(!first.light_floor);
  return second.has_two_gaps() ? std::move(second) : std::move(first);
}

// The middles of a hue's blobs, the largest first. A long stroke, such as a drawn solution, is no mark.
std::vector<Cell> blobs_of(const std::optional<Pixels>& marks) {
  if (!marks) return {};
  const Pieces pieces(*marks, true);
  std::vector<Cell> middles;
  for (const Pieces::Piece& piece : pieces.all) {
    if (piece.pixels < pieces.all.front().pixels / 3 || middles.size() > 8) break;
    if (std::max(piece.box.rows(), piece.box.cols()) > std::max(6, std::max(marks->rows, marks->cols) / 3)) return {};
    middles.push_back(pieces.middle_of(piece));
  }
  return middles;
}

// Lettering outside the maze, unless it labels a gap.
void drop_captions(std::vector<Cell>& blobs, const Guess& guess, const grid::Reading& reading) {
  if (blobs.size() < 3 || !guess.outline) return;
  const Box& box = guess.outline->box;
  const double near = std::max(box.rows(), box.cols()) / 6.0;
  const auto is_outside = [&](Cell cell) {
    return reading.outside.is_open(cell) || (guess.outline->outside && guess.outline->outside->at(cell));
  };
  const auto is_by_a_gap = [&](Cell cell) {
    return std::ranges::any_of(reading.gaps,
                               [&](Cell gap) { return std::hypot(gap.row - cell.row, gap.col - cell.col) < near; });
  };
  std::erase_if(blobs, [&](Cell cell) { return is_outside(cell) && !is_by_a_gap(cell); });
}

std::string take_ends(const Ink& ink, const Guess& guess, grid::Reading& reading) {
  std::array<std::vector<Cell>, 3> blobs;
  for (const Hue hue : {red, green, blue}) {
    blobs[hue] = blobs_of(ink.marks[hue]);
    drop_captions(blobs[hue], guess, reading);
    for (Cell& cell : blobs[hue]) cell = reading.to_map(cell);
    if (!blobs[hue].empty()) reading.marks[std::string(hue_names[hue])] = blobs[hue];
  }
  const auto use = [&](Cell start, Cell goal, grid::EndsFrom from) {
    reading.starts = {start};
    reading.goals = {goal};
    reading.ends_from = from;
  };
  for (const auto& [start, goal] : {std::pair{green, red}, {red, blue}, {green, blue}}) {
    if (blobs[start].empty() || blobs[goal].empty() || blobs[start][0] == blobs[goal][0]) continue;
    use(blobs[start][0], blobs[goal][0], grid::EndsFrom::marks);
    return fmt::format("; from the {} mark to the {}", hue_names[start], hue_names[goal]);
  }
  const std::vector<Cell>& gaps = reading.gaps;
  if (gaps.size() == 2) {
    const auto marked = [&](Hue hue, Cell gap) { return blobs[hue] == std::vector{gap}; };
    const bool reversed = marked(green, gaps[1]) || marked(red, gaps[0]);
    use(gaps[reversed ? 1 : 0], gaps[reversed ? 0 : 1], grid::EndsFrom::gaps);
    return "; from gap to gap";
  }
  for (const Hue hue : {red, green, blue}) {
    std::vector<Cell> places = blobs[hue];
    if (gaps.size() == 1 && places.size() == 1 && places[0] != gaps[0])
      places.insert(hue == green ? places.end() : places.begin(), gaps[0]);
    if (places.size() != 2 || places[0] == places[1]) continue;
    if (blobs[hue].size() == 2) std::ranges::sort(places);
    use(places[0], places[1], grid::EndsFrom::marks);
    return fmt::format("; {} marks an end", hue_names[hue]);
  }
  if (gaps.size() != 1 || !guess.outline) return {};
  const Pixels& open = grid::MapData::of(reading.map).open;
  const Pieces floors(open, false);
  const Pixels main =
      floors.where([&](const Pieces::Piece& piece) { return piece.pixels * 4 >= floors.all.front().pixels; });
  use(gaps[0], nearest_in(main, guess.outline->centre, guess.outline->box), grid::EndsFrom::gaps);
  return "; from its one gap to the centre";
}

}  // namespace

grid::Reading read_picture(const Source& source, const Picture& picture, const grid::ReadOptions& options) {
  if (options.weights) source.fail("a picture has no weights: leave out --weights");
  Ink ink = ink_of(picture);
  Guess guess = best_guess(ink, source, options);
  ink.light = {};
  grid::Reading reading{.picture = source.path()};
  if (guess.outline) reading.gaps = guess.outline->gaps;
  // With fewer than two gaps no route can gain by going outside, and a mark may lie there.
  if (guess.outline && guess.outline->outside && reading.gaps.size() >= 2) {
    guess.floor = both(std::move(guess.floor), inverse_of(*guess.outline->outside));
    reading.outside = grid::MapData::make(*std::exchange(guess.outline->outside, std::nullopt));
  }
  reading.map = grid::MapData::make(std::move(guess.floor));
  reading.description =
      fmt::format("a {} picture, {} pixels high and {} wide; {} is wall", picture.format,
                  support::grouped(picture.rows), support::grouped(picture.cols), guess.light_floor ? "dark" : "light");
  reading.description += take_ends(ink, guess, reading);
  if (ink.blurred > 0.25)
    reading.warnings.emplace_back("much of the picture is neither light nor dark, so its walls may be misread");
  return reading;
}

}  // namespace fewest::io
