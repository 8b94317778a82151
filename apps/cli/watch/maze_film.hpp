// A maze's search, played in the terminal: the frontier spreads, and the route is then traced back.
//
// A map that is too large for the screen is shown in square blocks of cells. With colour and Unicode, a character then
// holds two blocks, one above the other. Time is counted in cells taken from the frontier.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include <fewest/grid/map.hpp>
#include <fewest/search/method.hpp>

#include "cli/print/route.hpp"
#include "cli/watch/projector.hpp"

namespace fewest::cli {

class MazeFilm {
 public:
  MazeFilm(const grid::Map& map, const Style& screen);

  void operator()(EventKind kind, const event::Visit<grid::Cell>& visit);

  void play(const Journey& journey, Projector& projector);

 private:
  static constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();

  enum class Role : std::uint8_t { ground, frontier, done, route, start, goal };

  struct Block {
    std::uint64_t reached = never;  // These two are times.
    std::uint64_t taken = never;
    std::uint64_t steps_from_goal = never;  // Along the route.
    std::uint64_t cells = 0;
    std::uint64_t floor_cells = 0;
  };

  [[nodiscard]] std::size_t block_of(grid::Cell cell) const;
  void survey(const Journey& journey);
  [[nodiscard]] std::vector<Role> roles_at(std::uint64_t time, std::uint64_t steps_traced,
                                           const Journey& journey) const;
  void print_glyphs(Output& out, const std::vector<Role>& roles) const;
  void print_pixels(Output& out, const std::vector<Role>& roles) const;

  bool has_pixels_;
  int shrink_;  // Cells to the side of a block.
  int rows_, cols_;
  std::vector<Block> blocks_;
  std::uint64_t now_ = 0;
};

}  // namespace fewest::cli
