#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace fewest::tiles {

/// Rows by columns.
struct Shape {
  int rows = 0;
  int cols = 0;

  [[nodiscard]] constexpr int cells() const { return rows * cols; }
  bool operator==(const Shape&) const = default;
};

/// The usual goals: tiles in reading order with the blank last or first, or clockwise from the top
/// left with the blank at the spiral's end.
enum class Goal : std::uint8_t { last, first, spiral };

/// What counts as one move: a single tile, or any run of tiles in a line.
enum class Metric : std::uint8_t { single_tile, multi_tile };

/// Tiles 1 to cells - 1 and the blank, 0, each in a cell of its own.
class Board {
 public:
  static constexpr int max_cells = 10'000;

  /// The tiles row by row. Throws Error, naming any tile that is repeated or missing.
  Board(Shape shape, std::vector<int> tiles);

  /// The solved board.
  explicit Board(Shape shape, Goal goal = Goal::last);

  /// One board in any form that read() accepts, such as "8 6 7/2 5 4/3 0 1". Throws Error.
  static Board parse(std::string_view text);

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] const std::vector<int>& tiles() const { return tiles_; }  ///< Row by row.
  [[nodiscard]] int blank() const { return blank_; }                      ///< The blank's place in tiles().

  /// Moves the blank one cell: 'U', 'D', 'L' or 'R'. Returns the tile that slid, or 0, with nothing
  /// changed, if there is no such move.
  int slide(char move);

  /// Whether any sequence of moves leads from this board to `goal`.
  [[nodiscard]] bool can_reach(const Board& goal) const;

  bool operator==(const Board&) const = default;

 private:
  Shape shape_;
  std::vector<int> tiles_;
  int blank_ = 0;
};

}  // namespace fewest::tiles
