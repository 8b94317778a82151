#include "io/image/picture_ends.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "grid/map_data.hpp"

namespace fewest::io {
namespace {

constexpr ByHue<std::string_view> hue_names{"red", "green", "blue"};

using MarkedCells = ByHue<std::vector<Cell>>;

struct PictureEnds {
  Cell start;
  Cell goal;
  grid::EndsFrom from;
  std::string description;
};

// The middles of a hue's blobs, the largest first. There are none if it draws a long stroke, such as a solution.
std::vector<Cell> middles_of_blobs(const Pixels& marks, Budget& budget) {
  constexpr std::size_t most_blobs = 9;  // Each takes a pass to find its middle.
  constexpr int longest_dot = 6;         // In pixels. So small a blob is a mark, however small the picture.
  const int longest_mark = std::max(longest_dot, std::max(marks.rows, marks.cols) / 3);
  const Components blobs(marks, Joined::at_corners, budget);
  std::vector<Cell> middles;
  for (const Component& blob : blobs.largest_first()) {
    const bool is_speck = blob.pixels < blobs.largest_first().front().pixels / 3;
    if (is_speck || middles.size() == most_blobs) break;
    if (blob.box.longer_side() > longest_mark) return {};
    middles.push_back(blobs.middle_of(blob));
  }
  return middles;
}

// Three or more blobs may be lettering. Those outside the maze are dropped, unless they label a gap.
void drop_captions(std::vector<Cell>& blobs, const Outline& outline, const grid::Reading& reading) {
  if (blobs.size() < 3) return;
  const double reach_of_label = outline.box.longer_side() / 6.0;
  const auto is_caption = [&](Cell blob) {
    const bool is_outside = reading.outside.is_open(blob) || (outline.outside && outline.outside->at(blob));
    const auto is_near = [&](Cell gap) { return std::hypot(gap.row - blob.row, gap.col - blob.col) < reach_of_label; };
    return is_outside && std::ranges::none_of(reading.gaps, is_near);
  };
  std::erase_if(blobs, is_caption);
}

std::optional<PictureEnds> ends_at_two_hues(const MarkedCells& marked) {
  for (const auto& [start, goal] : {std::pair{green, red}, {red, blue}, {green, blue}}) {
    if (marked[start].empty() || marked[goal].empty() || marked[start].front() == marked[goal].front()) continue;
    return PictureEnds{marked[start].front(), marked[goal].front(), grid::EndsFrom::marks,
                       fmt::format("from the {} mark to the {}", hue_names[start], hue_names[goal])};
  }
  return std::nullopt;
}

// They are in reading order, unless green marks the second or red the first.
std::optional<PictureEnds> ends_at_two_gaps(const MarkedCells& marked, const std::vector<Cell>& gaps) {
  if (gaps.size() != 2) return std::nullopt;
  PictureEnds ends{gaps[0], gaps[1], grid::EndsFrom::gaps, "from gap to gap"};
  if (marked[green] == std::vector{gaps[1]} || marked[red] == std::vector{gaps[0]}) std::swap(ends.start, ends.goal);
  return ends;
}

// With one gap and one mark, a green mark is the start and any other is the goal.
std::optional<PictureEnds> ends_at_one_hue(const MarkedCells& marked, const std::vector<Cell>& gaps) {
  for (const Hue hue : mark_hues) {
    std::vector<Cell> places = marked[hue];
    if (places.size() == 1 && gaps.size() == 1) {
      places.insert(hue == green ? places.end() : places.begin(), gaps.front());
    } else {
      std::ranges::sort(places);
    }
    if (places.size() == 2 && places[0] != places[1])
      return PictureEnds{places[0], places[1], grid::EndsFrom::marks, fmt::format("{} marks an end", hue_names[hue])};
  }
  return std::nullopt;
}

// The very centre may be a wall, or a pocket inside an ornament, so the goal is the nearest pixel of a large floor.
PictureEnds ends_at_gap_and_centre(const grid::Map& map, const Outline& outline, Budget& budget) {
  const Components floors(grid::MapData::of(map).open, Joined::at_sides, budget);
  const Pixels large_floors =
      floors.where([&](const Component& floor) { return floor.pixels * 4 >= floors.largest_first().front().pixels; });
  return {outline.gaps.front(), nearest_in(large_floors, outline.centre, outline.box, budget), grid::EndsFrom::gaps,
          "from its one gap to the centre"};
}

}  // namespace

void add_picture_ends(grid::Reading& reading, const ByHue<std::optional<Pixels>>& marks,
                      const std::optional<Outline>& outline, Budget& budget) {
  MarkedCells marked;
  for (const Hue hue : mark_hues) {
    if (!marks[hue]) continue;
    marked[hue] = middles_of_blobs(*marks[hue], budget);
    if (outline) drop_captions(marked[hue], *outline, reading);
    for (Cell& cell : marked[hue]) cell = reading.to_map(cell);
    if (!marked[hue].empty()) reading.marks[std::string(hue_names[hue])] = marked[hue];
  }
  std::optional<PictureEnds> ends = ends_at_two_hues(marked);
  if (!ends) ends = ends_at_two_gaps(marked, reading.gaps);
  if (!ends) ends = ends_at_one_hue(marked, reading.gaps);
  if (!ends && outline && outline->gaps.size() == 1) ends = ends_at_gap_and_centre(reading.map, *outline, budget);
  if (!ends) return;
  reading.starts = {ends->start};
  reading.goals = {ends->goal};
  reading.ends_from = ends->from;
  reading.description += "; " + ends->description;
}

}  // namespace fewest::io
