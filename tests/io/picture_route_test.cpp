// Mazes are drawn in many styles and read back. The route through the pixels must be one through the maze.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

#include <fewest/grid.hpp>
#include <fewest/io.hpp>

#include "io/pictures.hpp"
#include "io/refusals.hpp"
#include "support/random.hpp"

namespace fewest::test {
namespace {

using grid::Cell;

constexpr Colour start_colour{20, 180, 40}, goal_colour{230, 20, 20};

// A maze whose even rows and columns are drawn as thick as a wall, and whose odd ones as wide as a corridor.
struct MazeStyle {
  grid::Map maze;
  int wall = 1;
  int corridor = 12;
  int margin = 0;

  [[nodiscard]] int first_pixel_of(int cell) const { return margin + cell / 2 * (wall + corridor) + cell % 2 * wall; }
  [[nodiscard]] int middle_of(int cell) const { return (first_pixel_of(cell) + first_pixel_of(cell + 1) - 1) / 2; }
  [[nodiscard]] int index_of(int pixel) const {
    const int pitch = wall + corridor;
    return pixel < margin ? -1 : (pixel - margin) / pitch * 2 + ((pixel - margin) % pitch < wall ? 0 : 1);
  }
  [[nodiscard]] Cell cell_of(Cell pixel) const { return {index_of(pixel.row), index_of(pixel.col)}; }
  [[nodiscard]] Cell middle_of(Cell cell) const { return {middle_of(cell.row), middle_of(cell.col)}; }
  [[nodiscard]] Colour tone_at(Cell pixel) const {
    return maze.contains(cell_of(pixel)) && !maze.is_open(cell_of(pixel)) ? black : white;
  }
  [[nodiscard]] std::string drawn(const Paint& paint) const {
    return ppm(first_pixel_of(maze.rows()) + margin, first_pixel_of(maze.cols()) + margin, paint);
  }

  // The ends must be in these cells, and each pixel of the route in an open one, or within `slack` pixels
  // above or to the left of one.
  void expect_route(const grid::Reading& reading, Cell start, Cell goal, const grid::Rules& rules = {},
                    int slack = 0) const {
    ASSERT_EQ(reading.starts.size(), 1U) << reading.description;
    for (const auto& [pixel, cell] : {std::pair{reading.starts[0], start}, {reading.goals[0], goal}}) {
      const Cell middle = middle_of(cell);
      EXPECT_LE(std::hypot(pixel.row - middle.row, pixel.col - middle.col), (wall + corridor) / 2.0 + 1);
    }
    const grid::Route route = grid::Router(reading.map, rules).route(reading.starts, reading.goals);
    ASSERT_TRUE(route);
    for (const Cell pixel : route.cells()) {
      const std::array shifts{Cell{0, 0}, Cell{slack, 0}, Cell{0, slack}, Cell{slack, slack}};
      ASSERT_TRUE(std::ranges::any_of(
          shifts, [&](Cell shift) { return maze.is_open(cell_of({pixel.row + shift.row, pixel.col + shift.col})); }))
          << pixel.row << "," << pixel.col;
    }
  }
};

// A perfect maze with no gap in its outer wall.
grid::Map closed_maze(support::Random& random) {
  grid::Map maze = grid::generate(
      {9 + 2 * random.below(4), 9 + 2 * random.below(4), grid::MapKind::perfect, random.below(std::uint64_t{1000})});
  for (const int row : {0, maze.rows() - 1}) maze.fill_open({{row, 0}, 1, maze.cols()}, false);
  return maze;
}

MazeStyle random_style(support::Random& random) {
  return {closed_maze(random), 1 + random.below(2) * random.below(6), 9 + random.below(12), random.below(3) * 20};
}

// One in the top row of rooms, and one in the bottom row.
std::pair<Cell, Cell> random_rooms(const grid::Map& maze, support::Random& random) {
  const auto column = [&] { return 1 + 2 * random.below(maze.cols() / 2); };
  return {{1, column()}, {maze.rows() - 2, column()}};
}

// What JPEG does to a picture: each square of four pixels shares one colour, and only their greys differ.
Paint with_blurred_colour(const Paint& paint) {
  return [paint](int row, int col) {
    const auto channel = [&](std::uint8_t Colour::* which) {
      int tint = 0;
      for (const int corner : {0, 1, 2, 3}) {
        const Colour other = paint((row & ~1) + corner / 2, (col & ~1) + corner % 2);
        tint += other.*which - other.grey();
      }
      return static_cast<std::uint8_t>(std::clamp(paint(row, col).grey() + tint / 4, 0, 255));
    };
    return Colour{channel(&Colour::red), channel(&Colour::green), channel(&Colour::blue)};
  };
}

TEST(PictureRoute, NeverCrossesAWallBesideAMark) {
  enum Shape { filled_room, dot, outlined_dot };
  support::Random random(1);
  for (int round = 0; round < 60; ++round) {
    SCOPED_TRACE(round);
    const MazeStyle style = random_style(random);
    const std::pair<Cell, Cell> rooms = random_rooms(style.maze, random);
    const auto shape = static_cast<Shape>(round % 3);
    const double radius = (style.corridor - 1) / 2.0 - (shape == outlined_dot ? 2.5 : random.below(2));
    const Paint paint = [&](int row, int col) {
      for (const auto& [room, colour] : {std::pair{rooms.first, start_colour}, {rooms.second, goal_colour}}) {
        if (style.cell_of({row, col}) != room) continue;
        const double distance = std::hypot(row - style.middle_of(room.row), col - style.middle_of(room.col));
        if (shape == filled_room || distance <= radius) return colour;
        if (shape == outlined_dot && distance <= radius + 1 && style.corridor > 14) return black;
      }
      return style.tone_at({row, col});
    };
    const bool is_blurred = random.chance(0.5);
    style.expect_route(grid::parse(style.drawn(is_blurred ? with_blurred_colour(paint) : paint)), rooms.first,
                       rooms.second);
  }
}

TEST(PictureRoute, FindsGapsThatHaveArrowsInThem) {
  support::Random random(2);
  for (int round = 0; round < 60; ++round) {
    SCOPED_TRACE(round);
    MazeStyle style = random_style(random);
    style.margin = 3 * style.corridor;
    std::pair<Cell, Cell> gaps = random_rooms(style.maze, random);
    --gaps.first.row;
    ++gaps.second.row;
    style.maze.set_open(gaps.first, true);
    style.maze.set_open(gaps.second, true);
    // They point down. The first has its tip in the maze, and the second its tail.
    const int head = (style.corridor - 1) / 2 - 1;
    const int length = 2 * head + random.below(style.corridor);
    const int depth = random.below(style.corridor - 2);
    const Cell first_tip{style.first_pixel_of(1) + depth, style.middle_of(gaps.first.col)};
    const Cell second_tip{style.first_pixel_of(gaps.second.row) - depth + length, style.middle_of(gaps.second.col)};
    const std::string picture = style.drawn([&](int row, int col) {
      for (const Cell tip : {first_tip, second_tip}) {
        const int behind = tip.row - row;
        if (behind >= 0 && behind < length && std::abs(col - tip.col) <= (behind <= head ? behind : head / 4))
          return black;
      }
      return style.tone_at({row, col});
    });
    style.expect_route(grid::parse(picture), gaps.first, gaps.second);
  }
}

TEST(PictureRoute, NeitherFollowsNorIsStoppedByTheSeamsBetweenTiles) {
  support::Random random(3);
  for (int round = 0; round < 40; ++round) {
    SCOPED_TRACE(round);
    const int side = 20 + random.below(6);
    MazeStyle style{closed_maze(random), side, side, round % 4 == 3 ? side : 0};
    const std::pair<Cell, Cell> rooms = random_rooms(style.maze, random);
    // Walls that meet only at a corner must hold too.
    for (int row = 2; row < style.maze.rows() - 1; row += 2) {
      const auto is_wall = [&](int down, int across) { return !style.maze.is_open({row + down, 2 + across}); };
      if (is_wall(-1, 0) && is_wall(0, 1) && is_wall(1, 0) && is_wall(0, -1)) style.maze.set_open({row, 2}, true);
    }
    const int seam = style.margin > 0 ? 4 : 1 + random.below(3);
    const Colour seam_colour = round % 2 == 0 ? white : black;
    const std::string picture = style.drawn([&](int row, int col) {
      if (!style.maze.contains(style.cell_of({row, col}))) return white;
      if ((row + seam / 2) % side < seam || (col + seam / 2) % side < seam) return seam_colour;
      const Cell cell = style.cell_of({row, col});
      if (cell == rooms.first) return start_colour;
      return cell == rooms.second ? goal_colour : style.tone_at({row, col});
    });
    const grid::Reading reading = grid::parse(picture);
    ASSERT_EQ(reading.diagnostics.size(), 1U);
    EXPECT_EQ(data_of(reading.diagnostics[0]), "ambiguous format=pixels");
    style.expect_route(reading, rooms.first, rooms.second);
    EXPECT_EQ(
        grid::parse(picture, {.format = "pixels"}).map.is_open({style.margin + side, style.margin + side + side / 2}),
        round % 2 == 0);
  }
}

TEST(PictureRoute, TheRadiusThatItAdvisesClosesIrregularCracks) {
  support::Random random(5);
  for (int round = 0; round < 10; ++round) {
    SCOPED_TRACE(round);
    const MazeStyle style{closed_maze(random), 16, 24};  // So the wall blocks are of three shapes.
    const std::pair<Cell, Cell> rooms = random_rooms(style.maze, random);
    const int crack = 1 + round % 2;
    const grid::Reading reading = grid::parse(style.drawn([&](int row, int col) {
      const Cell cell = style.cell_of({row, col});
      if (cell == rooms.first) return start_colour;
      if (cell == rooms.second) return goal_colour;
      return style.cell_of({row + crack, col + crack}) != cell ? white : style.tone_at({row, col});
    }));
    const Remedy advice = reading.diagnostics.at(0).remedies.at(0);
    ASSERT_EQ(advice.option, "radius");
    style.expect_route(reading, rooms.first, rooms.second, {.radius = std::stod(advice.value)}, crack);
  }
}

TEST(PictureRoute, StartsAndEndsAtTheMarksWhereThereIsNoOuterWall) {
  support::Random random(4);
  for (int round = 0; round < 100; ++round) {
    SCOPED_TRACE(round);
    const int side = 6 + random.below(6);
    const int cells = 7 + random.below(8);
    MazeStyle style{grid::Map(cells, cells), side, side};
    for (int cell = 0; cell < cells * cells; ++cell)
      style.maze.set_open({cell / cells, cell % cells}, random.chance(0.62));
    const Cell start{0, random.below(cells)};
    const Cell goal{cells - 1 - random.below(3), random.below(cells)};
    for (const Cell end : {start, goal}) style.maze.set_open(end, true);
    const grid::Reading reading = grid::parse(style.drawn([&](int row, int col) {
      const Cell cell = style.cell_of({row, col});
      if (cell == start) return start_colour;
      return cell == goal ? goal_colour : style.tone_at({row, col});
    }));
    EXPECT_EQ(reading.starts, std::vector{style.middle_of(start)});
    EXPECT_EQ(reading.goals, std::vector{style.middle_of(goal)});
    for (int cell = 0; cell < cells * cells; ++cell) {
      const Cell at{cell / cells, cell % cells};
      ASSERT_EQ(reading.map.is_open(style.middle_of(at)), style.maze.is_open(at));
    }
  }
}

MazeStyle maze_with_gaps() { return {grid::generate({11, 11, grid::MapKind::perfect, 3}), 2, 12, 30}; }

std::vector<std::string> data_of_each(const std::vector<Diagnostic>& diagnostics) {
  std::vector<std::string> data(diagnostics.size());
  std::ranges::transform(diagnostics, data.begin(), data_of);
  return data;
}

using Warnings = std::vector<std::string>;

TEST(PictureRoute, SaysSoWhenItMovesAnEndToAGap) {
  const MazeStyle style = maze_with_gaps();
  const std::string picture = style.drawn([&](int row, int col) {
    if (std::hypot(row - 15, col - 38) < 4) return start_colour;
    return style.cell_of({row, col}) == Cell{5, 5} ? goal_colour : style.tone_at({row, col});
  });
  const grid::Reading reading = grid::parse(picture);
  EXPECT_EQ(reading.starts, std::vector{reading.gaps.at(0)});
  EXPECT_EQ(data_of_each(reading.diagnostics), Warnings{"ambiguous format=pixels"});

  const io::EndOptions ends{.from = {"2,100", "38,38"}, .to = {"red", "900,2"}};
  const std::vector<Diagnostic> moved = io::warnings_for(io::Coordinates(reading, io::Axes::xy), ends);
  ASSERT_EQ(data_of_each(moved), Warnings{"ambiguous format=pixels"});
  EXPECT_NE(moved[0].cause.find("row 100, column 2"), std::string::npos) << moved[0].cause;

  const std::string lines = "38,38 66,66\n38,38 2,100\n2,100 38,38\n";
  const std::vector<io::QueryEntry> queries = io::QueryReader(io::Input::text(lines), io::Coordinates(reading)).next();
  ASSERT_EQ(queries.size(), 3U);
  EXPECT_TRUE(queries[0].diagnostics.empty() && queries[2].diagnostics.empty());
  EXPECT_EQ(queries[1].diagnostics.at(0).line, 2U);

  const grid::Reading literal = grid::parse(picture, {.format = "pixels"});
  EXPECT_EQ(literal.starts, (std::vector{Cell{15, 38}}));
  EXPECT_TRUE(literal.diagnostics.empty());
  EXPECT_TRUE(io::warnings_for(io::Coordinates(literal), ends).empty());
}

TEST(PictureRoute, WarnsOfEachGuessAtItsEnds) {
  MazeStyle style = maze_with_gaps();
  const auto warnings_with = [&](const std::vector<std::pair<Cell, Colour>>& dots, double radius) {
    const Paint paint = [&](int row, int col) {
      for (const auto& [middle, colour] : dots)
        if (std::hypot(row - middle.row, col - middle.col) < radius) return colour;
      return style.tone_at({row, col});
    };
    return data_of_each(grid::parse(style.drawn(paint)).diagnostics);
  };
  EXPECT_EQ(warnings_with({}, 0), Warnings{});
  EXPECT_EQ(warnings_with({{{37, 37}, start_colour}, {{65, 65}, goal_colour}, {{93, 93}, goal_colour}}, 4),
            Warnings{"ambiguous to=red"});
  EXPECT_EQ(warnings_with({{{65, 65}, goal_colour}}, 11), Warnings{"ambiguous"});
  EXPECT_EQ(warnings_with({{{37, 37}, start_colour}, {{65, 65}, goal_colour}, {{93, 93}, {0, 0, 255}}}, 4),
            Warnings{"ambiguous from=blue to=blue"});
  style.maze.fill_open({{10, 0}, 1, 11}, false);
  EXPECT_EQ(warnings_with({}, 0), Warnings{"ambiguous to=ROW,COL"});
  EXPECT_EQ(warnings_with({{{65, 10}, start_colour}, {{65, 120}, goal_colour}}, 4),
            Warnings{"ambiguous from=ROW,COL to=ROW,COL"});
}

TEST(PictureRoute, WarnsOfAGapThatIsAFadedWall) {
  MazeStyle style = maze_with_gaps();
  const auto reading_with = [&](Colour in_lower_gap) {
    return grid::parse(style.drawn([&](int row, int col) {
      return style.cell_of({row, col}) == Cell{10, 9} ? in_lower_gap : style.tone_at({row, col});
    }));
  };
  EXPECT_EQ(data_of_each(reading_with({240, 240, 240}).diagnostics), Warnings{});
  const grid::Reading faded = reading_with({190, 190, 190});
  ASSERT_EQ(data_of_each(faded.diagnostics), Warnings{"ambiguous from=ROW,COL to=ROW,COL"});
  EXPECT_NE(faded.diagnostics[0].cause.find("row 101"), std::string::npos) << faded.diagnostics[0].cause;
}

TEST(PictureRoute, WarnsOfABlurredMarkBetweenThinWalls) {
  const MazeStyle style{maze_with_gaps().maze, 1, 12};
  const Paint paint = [&](int row, int col) {
    return style.cell_of({row, col}) == Cell{5, 5} ? goal_colour : style.tone_at({row, col});
  };
  const Paint with_noise = [&](int row, int col) {
    Colour colour = paint(row, col);
    if (colour.red != colour.green) colour.red = static_cast<std::uint8_t>(colour.red - 8 * (col % 3));
    return colour;
  };
  EXPECT_EQ(data_of_each(grid::parse(style.drawn(paint)).diagnostics), Warnings{});
  EXPECT_EQ(data_of_each(grid::parse(style.drawn(with_noise)).diagnostics), Warnings{"ambiguous"});
}

TEST(PictureRoute, StartsAndEndsAtTheMarksOfAMazeWhoseBorderIsCutOff) {
  support::Random random(6);
  for (int round = 0; round < 100; ++round) {
    SCOPED_TRACE(round);
    const MazeStyle style{closed_maze(random), round % 2 == 0 ? 12 : 1 + random.below(3), 12};
    const std::pair<Cell, Cell> rooms = random_rooms(style.maze, random);
    const auto uncut = [&](Cell pixel) { return Cell{pixel.row + style.wall, pixel.col + style.wall}; };
    const auto side_for = [&](int cells) { return style.first_pixel_of(cells) - 2 * style.wall; };
    const grid::Reading reading =
        grid::parse(ppm(side_for(style.maze.rows()), side_for(style.maze.cols()), [&](int row, int col) {
          const Cell cell = style.cell_of(uncut({row, col}));
          if (cell == rooms.first) return start_colour;
          return cell == rooms.second ? goal_colour : style.tone_at(uncut({row, col}));
        }));
    EXPECT_EQ(uncut(reading.starts.at(0)), style.middle_of(rooms.first));
    EXPECT_EQ(uncut(reading.goals.at(0)), style.middle_of(rooms.second));
    EXPECT_TRUE(grid::Router(reading.map).route(reading.starts, reading.goals));
  }
}

TEST(PictureRoute, WarnsOfAMarginRoundAMazeWithNoOuterWall) {
  MazeStyle style{grid::generate({25, 25, grid::MapKind::perfect, 3}), 2, 6, 10};
  for (const int side : {0, 24}) style.maze.fill_open({{0, side}, 25, 1}, true);
  const std::string picture = style.drawn([&](int row, int col) { return style.tone_at({row, col}); });
  EXPECT_EQ(data_of_each(grid::parse(picture).diagnostics), Warnings{"ambiguous format=pixels"});
  EXPECT_TRUE(grid::parse(picture, {.format = "pixels"}).diagnostics.empty());
}

TEST(PictureRoute, ColouredWallsCanBeNamed) {
  const MazeStyle style = maze_with_gaps();
  const std::string picture = style.drawn([&](int row, int col) {
    const Colour tone = style.tone_at({row, col});
    return tone.grey() == 0 && row < 46 ? goal_colour : tone;
  });
  EXPECT_EQ(data_of(grid::parse(picture).diagnostics.at(0)), "ambiguous wall=red open=red");
  const grid::Reading reading = grid::parse(picture, {.wall = "red"});
  EXPECT_TRUE(reading.diagnostics.empty());
  style.expect_route(reading, {0, 1}, {10, 9});
  EXPECT_TRUE(grid::parse(picture, {.wall = "dark", .open = "red"}).map.is_open({30, 60}));
  EXPECT_EQ(refusal_data([&] { grid::parse(picture, {.wall = "mauve"}); }), "invalid_argument wall=dark wall=light");
}

TEST(PictureRoute, WarnsIfMarksLieInABorderThatMayBeTheOuterWall) {
  const MazeStyle style{maze_with_gaps().maze, 6, 6};
  const std::string picture = style.drawn([&](int row, int col) {
    const Cell cell = style.cell_of({row, col});
    if (cell == Cell{0, 1}) return start_colour;
    if (cell == Cell{10, 9}) return goal_colour;
    return style.maze.is_open(cell) ? black : white;
  });
  EXPECT_EQ(data_of(grid::parse(picture).diagnostics.at(0)), "ambiguous wall=light wall=dark");
  style.expect_route(grid::parse(picture, {.wall = "light"}), {0, 1}, {10, 9});
}

}  // namespace
}  // namespace fewest::test
