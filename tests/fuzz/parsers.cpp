// A libFuzzer target for each parser, chosen by $FEWEST_FUZZ. Any input must give either a reading
// whose ends are on its map, or fewest::Error.
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>

#include <fewest/grid.hpp>
#include <fewest/tiles.hpp>

#include "io/boards.hpp"
#include "io/moves.hpp"
#include "io/pictures/picture.hpp"
#include "io/queries.hpp"

namespace {

using namespace fewest;
using namespace std::string_literals;

void read_maze(const std::string& content, const grid::ReadOptions& options = {}) {
  const grid::Reading reading = grid::parse(content, options);
  for (const auto& ends : {reading.starts, reading.goals})
    for (const grid::Cell cell : ends)
      if (!reading.map.contains(cell)) std::abort();
}

// A few bytes can describe a huge picture, which is slow but no fault.
void read_picture(const std::string& content) {
  const io::Source source(content, "");
  const auto picture = io::picture_in(source);
  if (picture && picture->rows + picture->cols < 300) read_maze(content);
}

void for_each_line(const std::string& content, const std::function<void(const io::Line&)>& take) {
  io::Source source(content, "");
  io::make_plain(source);
  for (const io::Line& line : io::lines_of(source)) take(line);
}

void read_batch(const std::string& input) {
  io::BoardStream stream("", {.size = input.size() % 2 == 0 ? std::optional(tiles::Shape{3, 3}) : std::nullopt});
  for_each_line(input, [&](const io::Line& line) { stream.add(line); });
  stream.finish();
}

// A byte a pixel, in the colours that the picture reader tells apart.
void read_shapes(const std::string& input) {
  const std::size_t cols = input.empty() ? 1 : static_cast<unsigned char>(input[0]) % 40 + 1;
  std::string picture = "P6 " + std::to_string(cols) + " " + std::to_string(input.size() / cols) + " 1\n";
  for (const char byte : input)
    for (const int channel : {0, 1, 2})
      picture += static_cast<char>((byte & 0xF0) == 0xF0 ? byte >> channel & 1 : byte & 1);
  read_maze(picture);
}

std::string npy_of(const std::string& input) {
  const std::string header = "{'descr': '" + input.substr(0, 3) +
                             "', 'fortran_order': " + (input.size() % 2 == 0 ? "True" : "False") +
                             ", 'shape': (3, 4), }";
  return input.size() % 3 == 0 ? "\x93NUMPY" + input
                               : "\x93NUMPY\x01\x00"s + static_cast<char>(header.size()) + '\0' + header + input;
}

const std::map<std::string, std::function<void(const std::string&)>> targets{
    {"text", [](const std::string& input) { read_maze("\n" + input, {.weights = input.size() % 8 == 0}); }},
    {"literal", [](const std::string& input) { read_maze(input, {.format = "literal"}); }},
    {"movingai", [](const std::string& input) { read_maze("type octile\nheight 2\n" + input); }},
    {"npy", [](const std::string& input) { read_maze(npy_of(input)); }},
    {"ros", [](const std::string& input) { read_maze("image: absent.pgm\n" + input, {.format = "ros"}); }},
    {"bmp", [](const std::string& input) { read_picture("BM\0\0\0\0\0\0\0\0"s + input); }},
    {"netpbm", [](const std::string& input) { read_picture("P" + input); }},
    {"exif", [](const std::string& input) { io::exif_orientation(input); }},
    {"shapes", read_shapes},
    {"boards", [](const std::string& input) { tiles::parse(input); }},
    {"batch", read_batch},
    {"moves",
     [](const std::string& input) {
       io::Source source(input, "");
       io::read_moves(source, static_cast<tiles::Notation>(input.size() % 3));
     }},
    {"queries",
     [](const std::string& input) {
       for_each_line(input, [](const io::Line& line) { io::query_in(line, line.number == 1); });
     }},
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("FEWEST_FUZZ");
  static const auto& target = targets.at(name == nullptr ? "text" : name);
  try {
    target({data, data + size});
  } catch (const fewest::Error&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer.
  }
  return 0;
}
