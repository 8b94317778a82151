#include <fewest/grid/generate.hpp>

#include <fmt/core.h>

#include <array>
#include <vector>

#include <fewest/search/error.hpp>

#include "grid/map_data.hpp"
#include "grid/steps.hpp"
#include "support/random.hpp"

namespace fewest::grid {
namespace {

using support::Random;

// A maze's rooms are inside its outer wall.
bool is_room(const BitGrid& open, Cell cell) {
  return cell.row > 0 && cell.col > 0 && cell.row < open.rows - 1 && cell.col < open.cols - 1;
}

// One of the straight steps for which `allowed` holds, or -1.
int pick_direction(Random& random, auto allowed) {
  std::array<int, straight_steps> directions{};
  int count = 0;
  for (int direction = 0; direction < straight_steps; ++direction)
    if (allowed(steps[direction])) directions[count++] = direction;
  return count == 0 ? -1 : directions[random.below(count)];
}

// A depth-first walk over the cells at odd rows and columns.
void carve(BitGrid& open, Random& random, Meter& meter) {
  if (open.rows < 3 || open.cols < 3) throw Error("a maze needs at least 3 rows and 3 columns");
  Cell room{1, 1};
  open.set(room, true);
  for (std::vector<std::uint8_t> trail; meter.expand();) {
    const int direction =
        pick_direction(random, [&](Cell step) { return is_room(open, room + step * 2) && !open.at(room + step * 2); });
    if (direction >= 0) {
      for (int i = 0; i < 2; ++i) open.set(room = room + steps[direction], true);
      trail.push_back(static_cast<std::uint8_t>(direction));
    } else if (trail.empty()) {
      break;
    } else {
      room = room - steps[trail.back()] * 2;
      trail.pop_back();
    }
  }
  // The way in is above the first room, and the way out is below the last.
  const Cell last_room{(open.rows - 3) | 1, (open.cols - 3) | 1};
  open.set({0, 1}, true);
  for (int row = last_room.row; row < open.rows; ++row) open.set({row, last_room.col}, true);
}

// Opens a wall at this share of the dead ends.
void braid(BitGrid& open, Random& random, double share, Meter& meter) {
  for (int row = 1; row < open.rows - 1 && meter.alive(); row += 2) {
    for (Cell room{row, 1}; room.col < open.cols - 1; room.col += 2) {
      int exits = 0;
      for (int direction = 0; direction < straight_steps; ++direction)
        exits += open.at(room + steps[direction]) ? 1 : 0;
      if (exits != 1 || !random.chance(share)) continue;
      const int direction =
          pick_direction(random, [&](Cell step) { return is_room(open, room + step * 2) && !open.at(room + step); });
      if (direction >= 0) open.set(room + steps[direction], true);
    }
  }
}

void build_rooms(BitGrid& open, Random& random, double shut) {
  // From one wall to the next: at least three rooms across if they fit, each 2 to 15 cells wide.
  const int pitch = std::clamp(std::min(open.rows, open.cols) / 3, 3, 16);
  for (int top = 0; top < open.rows; top += pitch) {
    for (int left = 0; left < open.cols; left += pitch) {
      const int bottom = open.rows - top <= pitch ? open.rows : top + pitch - 1;
      const int right = open.cols - left <= pitch ? open.cols : left + pitch - 1;
      for (int row = top; row < bottom; ++row) open.fill(row, left, right, true);
      if (bottom < open.rows && !random.chance(shut)) open.set({bottom, left + random.below(right - left)}, true);
      if (right < open.cols && !random.chance(shut)) open.set({top + random.below(bottom - top), right}, true);
    }
  }
}

void scatter(BitGrid& open, Random& random, double blocked, Meter& meter) {
  for (Cell cell; cell.row < open.rows && meter.alive(); ++cell.row)
    for (cell.col = 0; cell.col < open.cols; ++cell.col) open.set(cell, !random.chance(blocked));
  open.set({0, 0}, true);
  open.set({open.rows - 1, open.cols - 1}, true);
}

}  // namespace

Map generate(const Recipe& recipe, const Options& options) {
  require_within_limits(recipe.rows, recipe.cols);
  if (recipe.rows == 0 || recipe.cols == 0) throw Error("a generated map needs at least one row and one column");
  if (recipe.density && !(*recipe.density >= 0 && *recipe.density <= 1))
    throw Error(fmt::format("a density must be from 0 to 1, not {}", *recipe.density));
  BitGrid open(recipe.rows, recipe.cols);
  Random random(recipe.seed);
  Meter meter(options);
  meter.progress.phase = "generating";
  if (recipe.kind == MapKind::perfect || recipe.kind == MapKind::braided) carve(open, random, meter);
  if (recipe.kind == MapKind::braided) braid(open, random, recipe.density.value_or(0.5), meter);
  if (recipe.kind == MapKind::rooms) build_rooms(open, random, recipe.density.value_or(0.2));
  if (recipe.kind == MapKind::random) scatter(open, random, recipe.density.value_or(0.25), meter);
  return meter.stopped() ? Map() : MapData::make(std::move(open));
}

}  // namespace fewest::grid
