#include "cli/watch/maze_film.hpp"

#include <algorithm>
#include <array>

#include "cli/print/map.hpp"
#include "support/words.hpp"

namespace fewest::cli {
namespace {

using grid::Cell;

int blocks_for(int cells, int cells_to_a_block) { return (cells + cells_to_a_block - 1) / cells_to_a_block; }

int lines_free(const Style& screen) { return std::max(1, screen.height - Projector::spare_lines); }
int columns_free(const Style& screen) { return std::max(1, screen.width - 1); }

bool fits_as_glyphs(const grid::Map& map, const Style& screen) {
  return map.cols() <= columns_free(screen) && map.rows() <= lines_free(screen);
}

// A terminal with 256 colours has a 6x6x6 cube from number 16, and 24 greys from number 232.
constexpr int cube_colour(int red, int green, int blue) { return 16 + 36 * red + 6 * green + blue; }

// From a wall's near black to the floor's near white.
int grey_for(double floor_share) { return 235 + static_cast<int>(20 * floor_share); }

int blue_for(double floor_share) {
  constexpr std::array blues{cube_colour(0, 1, 2), cube_colour(1, 2, 3), cube_colour(2, 3, 4), cube_colour(2, 4, 5)};
  return blues[static_cast<std::size_t>(floor_share * (blues.size() - 1))];
}

}  // namespace

MazeFilm::MazeFilm(const grid::Map& map, const Style& screen)
    : has_pixels_(screen.colour && screen.unicode && !fits_as_glyphs(map, screen)),
      shrink_(std::max(blocks_for(map.rows(), lines_free(screen) * (has_pixels_ ? 2 : 1)),
                       blocks_for(map.cols(), columns_free(screen)))),
      rows_(blocks_for(map.rows(), shrink_)),
      cols_(blocks_for(map.cols(), shrink_)),
      blocks_(static_cast<std::size_t>(rows_) * cols_) {}

std::size_t MazeFilm::block_of(Cell cell) const {
  return static_cast<std::size_t>(cell.row / shrink_) * cols_ + cell.col / shrink_;
}

void MazeFilm::operator()(EventKind kind, const event::Visit<Cell>& visit) {
  Block& block = blocks_[block_of(visit.state)];
  if (kind == EventKind::taken) block.taken = std::min(block.taken, ++now_);
  if (kind == EventKind::reached) block.reached = std::min(block.reached, now_);
}

// Notes each block's floor, and where the route passes.
void MazeFilm::survey(const Journey& journey) {
  const grid::Reading& reading = journey.coordinates.reading();
  for (Cell cell; cell.row < reading.map.rows() && !Task::was_cancelled(); ++cell.row) {
    for (cell.col = 0; cell.col < reading.map.cols(); ++cell.col) {
      Block& block = blocks_[block_of(cell)];
      ++block.cells;
      if (reading.map.is_open(cell) || reading.outside.is_open(cell)) ++block.floor_cells;
    }
  }
  auto steps_left = static_cast<std::uint64_t>(journey.route.length());
  journey.route.for_each_cell([&](Cell cell) { blocks_[block_of(cell)].steps_from_goal = steps_left--; });
}

std::vector<MazeFilm::Role> MazeFilm::roles_at(std::uint64_t time, std::uint64_t steps_traced,
                                               const Journey& journey) const {
  std::vector<Role> roles(blocks_.size());
  std::ranges::transform(blocks_, roles.begin(), [&](const Block& block) {
    if (block.steps_from_goal <= steps_traced) return Role::route;
    if (block.reached > time) return Role::ground;
    return block.taken > time ? Role::frontier : Role::done;
  });
  roles[block_of(journey.goal)] = Role::goal;
  roles[block_of(journey.start)] = Role::start;
  return roles;
}

void MazeFilm::print_glyphs(Output& out, const std::vector<Role>& roles) const {
  // In the order of Role.
  constexpr std::array<Glyph, 6> glyphs{
      {{}, {"o", ink::bold_cyan}, {".", ink::blue}, {"*", ink::bold_yellow}, start_glyph, goal_glyph}};
  // About half of a maze is floor, and it should not show as one solid wall.
  grid::Map floor(rows_, cols_);
  for (int block = 0; block < rows_ * cols_; ++block)
    floor.set_open({block / cols_, block % cols_}, 3 * blocks_[block].floor_cells > blocks_[block].cells);
  print_map(out, floor, [&](Cell at) { return glyphs[static_cast<std::size_t>(roles[at.row * cols_ + at.col])]; });
}

// The upper half block is drawn in the foreground colour, over the background colour.
void MazeFilm::print_pixels(Output& out, const std::vector<Role>& roles) const {
  const auto colour_at = [&](int row, int col) {
    const Block& block = blocks_[row * cols_ + col];
    const double floor_share = static_cast<double>(block.floor_cells) / static_cast<double>(block.cells);
    switch (roles[row * cols_ + col]) {
      case Role::frontier: return cube_colour(4, 3, 0);  // Orange.
      case Role::done: return blue_for(floor_share);
      case Role::route: return cube_colour(4, 1, 0);  // Vermilion.
      case Role::start: return cube_colour(0, 3, 2);  // Green.
      case Role::goal: return cube_colour(0, 1, 3);   // Blue.
      default: return grey_for(floor_share);
    }
  };
  for (int row = 0; row < rows_; row += 2) {
    for (int col = 0; col < cols_; ++col) {
      if (row + 1 < rows_) out.control(fmt::format("\x1B[48;5;{}m", colour_at(row + 1, col)));
      out.control(fmt::format("\x1B[38;5;{}m", colour_at(row, col)));
      out.write("▀");
    }
    out.control("\x1B[0m\n");
  }
}

// The film lasts about seven seconds, or less if the search was short.
void MazeFilm::play(const Journey& journey, Projector& projector) {
  using namespace std::chrono_literals;
  survey(journey);
  const auto length = static_cast<std::uint64_t>(journey.route.length());
  const int spreading = static_cast<int>(std::min<std::uint64_t>(now_, 90));  // These two are numbers of frames.
  const int tracing = static_cast<int>(std::min<std::uint64_t>(length, 30));
  const int last = spreading + tracing;
  for (int frame = 0; frame <= last; ++frame) {
    const std::uint64_t time = frame < spreading ? now_ * frame / spreading : now_;
    const std::uint64_t steps_traced = frame > spreading ? length * (frame - spreading) / tracing : 0;
    const std::vector<Role> roles = roles_at(time, steps_traced, journey);
    const auto print_picture = [&](Output& out) { has_pixels_ ? print_pixels(out, roles) : print_glyphs(out, roles); };
    const std::string caption =
        frame > spreading ? "Following the predecessors back" : support::counted(time, "cell") + " taken";
    const auto duration = frame == last ? 1000ms : std::clamp(7000ms / (last + 1), 50ms, 300ms);
    if (!projector.show(print_picture, caption, duration)) return;
  }
}

}  // namespace fewest::cli
