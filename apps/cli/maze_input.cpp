#include "cli/maze_input.hpp"

#include <unistd.h>

#include <fewest/search/error.hpp>

#include "io/formats.hpp"
#include "io/pictures/picture.hpp"
#include "support/words.hpp"

namespace fewest::cli {
namespace {

using grid::Cell;

// A mark as it is written, or else in the other case.
const std::vector<Cell>* find_mark(const grid::Reading& reading, const std::string& text) {
  if (const auto exact = reading.marks.find(text); exact != reading.marks.end()) return &exact->second;
  for (const auto& [mark, cells] : reading.marks)
    if (io::lower_case(mark) == io::lower_case(text)) return &cells;
  return nullptr;
}

}  // namespace

MazeInput::MazeInput(const std::string& file, const Arguments& arguments, Console& console)
    : name(file == "-" ? "standard input" : file),
      source(file == "-" ? io::Source(platform::InputFile(platform::InputFile::StandardInput{}), name)
                         : io::Source(std::filesystem::path(file))),
      reading(io::read_maze(source, arguments.reading)),
      rules(reading.rules),
      units{reading, arguments.xy},
      arguments_(arguments) {
  rules.diagonals = arguments.diagonals.value_or(rules.diagonals);
  rules.diagonal_cost = arguments.diagonal_cost.value_or(rules.diagonal_cost);
  if (arguments.world && !reading.world) throw Error(name + ": --world needs a ROS map, which gives the metres");
  if (arguments.world) units.world = &*reading.world;
  rules.radius = arguments.world ? arguments.radius / reading.world->resolution : arguments.radius;
  if (reading.in_rooms && (rules.diagonals != grid::Diagonals::none || rules.radius > 0))
    throw Error(name +
                ": a drawing of rooms has no diagonals or radius; --format chars takes each character as a cell");
  rules.prepare = arguments.prepare;
  if (reading.world && !arguments.world && rules.radius > 0 && rules.radius < 1)
    console.note("warning: a radius of less than a cell changes nothing; give --world for metres");
  for (const std::string& warning : reading.warnings) console.note(io::located(name, 0, "warning: " + warning));
}

std::vector<Cell> MazeInput::starts() const {
  return ends(arguments_.from, "--from", reading.starts, reading.to_map({0, 0}));
}

std::vector<Cell> MazeInput::goals() const {
  const Cell last{units.scaled(reading.map.rows()) - 1, units.scaled(reading.map.cols()) - 1};
  return ends(arguments_.to, "--to", reading.goals, reading.to_map(last));
}

std::vector<Cell> MazeInput::ends(const std::vector<std::string>& given, std::string_view flag,
                                  const std::vector<Cell>& in_file, Cell corner) const {
  std::vector<Cell> cells;
  for (const std::string& text : given) {
    try {
      if (const auto parts = io::words_of(text, ",()[] "); parts.size() == 2) {
        cells.push_back(cell_at(parts[0], parts[1]));
      } else if (const auto* const marked = find_mark(reading, text)) {
        cells.insert(cells.end(), marked->begin(), marked->end());
      } else {
        throw Error("it is neither a cell, such as 3,5, nor a mark in the file");
      }
    } catch (const Error& fault) {
      throw Error(fmt::format("{}: {} {}: {}", name, flag, text, fault.what()));
    }
  }
  if (!cells.empty()) return cells;
  if (arguments_.print == Print::textbook && (in_file.empty() || reading.ends_from != grid::EndsFrom::marks))
    return {corner};
  if (!in_file.empty()) return in_file;
  const bool other_known =
      flag == "--to" || !arguments_.to.empty() || !reading.goals.empty() || arguments_.command == "field";
  if (other_known && reading.picture.empty() && reading.ends_from != grid::EndsFrom::marks &&
      reading.map.is_open(corner) && arguments_.command != "field")
    return {corner};
  const std::string advice = floor_advice();
  throw Error(fmt::format("{}: it does not show where to {}: give {}{}{}", name, flag == "--to" ? "go" : "start",
                          other_known ? fmt::format("{} ROW,COL", flag) : "--from ROW,COL and --to ROW,COL",
                          advice.empty() ? "" : "; ", advice));
}

// Some courses write the floor as 1, and go from corner to corner.
std::string MazeInput::floor_advice() const {
  const grid::Map& map = reading.map;
  const bool guessed = arguments_.reading.wall.empty() && arguments_.reading.open.empty();
  const bool may_be_inverted = guessed && reading.description.find("; 1 is wall, 0 is open") != std::string::npos &&
                               !map.is_open({0, 0}) && !map.is_open({map.rows() - 1, map.cols() - 1});
  return may_be_inverted ? "if 1 is the floor, give --wall 0" : "";
}

void MazeInput::advise(const show::Journey& journey, Console& console) const {
  const Status status = journey.route.status;
  if (exit_code(status) != no_answer) return;
  if (const std::string advice = floor_advice(); !advice.empty()) return console.note(advice);
  if (status != Status::unreachable &&
      reading.map.is_open(status == Status::blocked_start ? journey.start : journey.goal))
    return console.note("that cell is open, but within --radius of a blocked one");
  if (reading.world && !arguments_.reading.unknown_is_open)
    console.note("unmapped cells are blocked; --unknown open lets a route use them");
}

Cell MazeInput::cell_at(std::string_view first, std::string_view second) const {
  if (units.world == nullptr) return units.xy ? cell_in_file(second, first) : cell_in_file(first, second);
  const auto x = io::to_number(first);
  const auto y = io::to_number(second);
  if (!x || !y) throw Error("a place is two numbers, x and y in metres");
  const Cell cell = units.world->cell_at({*x, *y});
  if (reading.map.contains(cell)) return cell;
  throw Error(fmt::format("it is outside the map, whose corners are at {} and {}",
                          units.text_of(Cell{reading.map.rows() - 1, 0}),
                          units.text_of(Cell{0, reading.map.cols() - 1})));
}

Cell MazeInput::cell_in_file(std::string_view row_text, std::string_view col_text) const {
  const auto row = io::to_integer(row_text);
  const auto col = io::to_integer(col_text);
  if (!row || !col)
    throw Error(reading.world ? "a cell is two whole numbers; give --world for metres" : "a cell is two whole numbers");
  const int rows = units.scaled(reading.map.rows());
  const int cols = units.scaled(reading.map.cols());
  if (*row >= 0 && *row < rows && *col >= 0 && *col < cols)
    return reading.to_map({static_cast<int>(*row), static_cast<int>(*col)});
  const bool fits_turned = !units.xy && *row >= 0 && *row < cols && *col >= 0 && *col < rows;
  throw Error(fmt::format("row {}, column {} is outside the map, whose rows are 0 to {} and columns 0 to {}{}", *row,
                          *col, rows - 1, cols - 1, fits_turned ? "; give --xy if it is x,y" : ""));
}

show::Maze MazeInput::maze() const {
  const std::string title = std::filesystem::path(name).filename().string();
  if (!reading.world && !io::picture_in(source)) return {title, reading};
  const auto original = [this](const show::PaintCell& paint) {
    std::optional<io::Source> image;  // A ROS map's is in a file of its own.
    if (reading.world) image.emplace(reading.picture);
    const auto picture = io::picture_in(image ? *image : source, !image);
    if (!picture || picture->rows != reading.map.rows() || picture->cols != reading.map.cols())
      throw Error(fmt::format("{}: the picture changed while it was in use", name));
    picture->for_each_pixel([&](Cell cell, io::Colour colour) {
      const io::Colour solid = colour.over_white();
      paint(cell, {solid.red, solid.green, solid.blue});
    });
  };
  return {title, reading, original};
}

void MazeInput::describe(Console& console) const {
  if (arguments_.print == Print::summary && !arguments_.json)
    return console.out.print("Read {} as {}.\n", name, reading.description);
  if (isatty(STDERR_FILENO) != 0) console.note(fmt::format("read {} as {}", name, reading.description));
}

}  // namespace fewest::cli
