// One function a format. read/maze.cpp chooses among them.
#pragma once

#include <optional>

#include <fewest/grid/read.hpp>

#include "io/pictures/picture.hpp"
#include "io/source.hpp"
#include "io/table.hpp"
#include "io/text.hpp"

namespace fewest::io {

// Any maze or map.
grid::Reading read_maze(Source& source, const grid::ReadOptions& options);

bool is_moving_ai(const Lines& lines);
grid::Reading read_moving_ai(const Source& source, const Lines& lines, const grid::ReadOptions& options);

bool is_ros_map(const Lines& lines);
grid::Reading read_ros_map(const Source& source, const grid::ReadOptions& options);

grid::Reading read_picture(const Source& source, const Picture& picture, const grid::ReadOptions& options);

// These two give nothing if the text is not of their kind.
std::optional<grid::Reading> read_literal(const Source& source, const grid::ReadOptions& options);
std::optional<grid::Reading> read_lattice(const Source& source, Lines lines);

// The rows of a drawing or a table, with nothing round them.
grid::Reading read_rows(const Source& source, Lines rows, const grid::ReadOptions& options);

Table npy_table(const Source& source);

// Rows of values, with separators between them or none.
Table separated_table(const Source& source, Lines rows, const grid::ReadOptions& options);

// Gives the symbols their meanings, or their weights.
grid::Reading read_table(const Source& source, const Table& table, const grid::ReadOptions& options);

// Fills in the ends that the file did not mark, from the corners or the gaps in the outer wall.
void find_ends(grid::Reading& reading);

// The runs of open cells in the outer wall, in reading order. Of more than two, the only one in the
// top row and the only one in the bottom row, if there are such.
std::vector<std::vector<grid::Cell>> outer_gaps(const grid::Map& map);

// Makes gaps the ends that are still missing, if there are just enough of them.
void take_gaps_as_ends(grid::Reading& reading, std::vector<std::vector<grid::Cell>> gaps);

// Fails if a map of this size is past the limits.
void require_readable_size(const Source& source, std::int64_t rows, std::int64_t cols, std::size_t line = 0);

}  // namespace fewest::io
