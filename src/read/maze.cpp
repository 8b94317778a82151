// Chooses a reader by the content.
#include <fmt/core.h>

#include <fewest/search/error.hpp>

#include "read/formats.hpp"

namespace fewest::read {

grid::Reading read_maze(Source& source, const grid::ReadOptions& options) {
  make_plain(source);
  Lines lines = lines_of(source);
  grid::Reading reading = is_moving_ai(lines)
                              ? read_moving_ai(source, lines, options)
                              : read_table(source, separated_table(source, std::move(lines), options), options);
  find_ends(reading);
  return reading;
}

}  // namespace fewest::read

namespace fewest::grid {

Reading read(const std::filesystem::path& file, const ReadOptions& options) {
  read::Source source(file);
  return read::read_maze(source, options);
}

Reading parse(std::string_view content, const ReadOptions& options) {
  read::Source source(content, "");
  return read::read_maze(source, options);
}

}  // namespace fewest::grid
