// The benchmark maps of the Moving AI Lab (Sturtevant, 2012).
#include <fmt/core.h>

#include <array>

#include "grid/map_data.hpp"
#include "io/formats.hpp"
#include "support/words.hpp"

namespace fewest::io {
namespace {

enum class Terrain : std::uint8_t { unknown, open, blocked };

struct Header {
  std::int64_t rows = -1;
  std::int64_t cols = -1;
  std::size_t lines = 0;
};

Header header_of(const Source& source, const Lines& lines) {
  Header header;
  for (const Line& line : lines) {
    ++header.lines;
    const auto words = words_of(line.text.substr(0, 200));
    const std::string key = words.empty() ? "type" : lower_case(words[0]);
    if (key == "type") continue;
    if (key == "map" && header.rows >= 0 && header.cols >= 0) return header;
    const std::int64_t size = words.size() == 2 ? to_integer(words[1]).value_or(0) : 0;
    if ((key != "height" && key != "width") || size < 1)
      source.fail(line.number,
                  fmt::format("expected 'height N', 'width N' and then 'map', but found {}", quote(line.text)));
    (key == "height" ? header.rows : header.cols) = size;
    if (header.rows > 0 && header.cols > 0) require_readable_size(source, header.rows, header.cols, line.number);
  }
  source.fail("it is cut short: the header has no 'map' line");
}

std::array<Terrain, 256> terrain_of(const grid::ReadOptions& options) {
  std::array<Terrain, 256> terrain{};
  const auto assign = [&](std::string_view letters, Terrain kind) {
    for (const unsigned char letter : letters) terrain[letter] = kind;
  };
  assign(".GSgs", Terrain::open);
  assign("@OTWotw", Terrain::blocked);
  assign(options.open, Terrain::open);
  assign(options.wall, Terrain::blocked);
  return terrain;
}

}  // namespace

bool is_moving_ai(const Lines& lines) {
  for (const Line& line : lines)
    if (const auto words = words_of(line.text.substr(0, 200)); !words.empty())
      return words.size() == 2 && lower_case(words[0]) == "type" && is_letter(words[1][0]);
  return false;
}

grid::Reading read_moving_ai(const Source& source, const Lines& lines, const grid::ReadOptions& options) {
  const Header header = header_of(source, lines);
  Lines rows(lines.begin() + static_cast<std::ptrdiff_t>(header.lines), lines.end());
  std::erase_if(rows, [&](Line& line) {
    source.passed(line.text.size());
    return (line.text = trim(line.text)).empty();
  });
  if (std::cmp_not_equal(rows.size(), header.rows))
    source.fail(lines.back().number,
                fmt::format("the header says {}, but there are {}", support::counted(header.rows, "row"), rows.size()));
  for (const Line& line : rows)
    if (std::cmp_not_equal(line.text.size(), header.cols))
      source.fail(line.number, fmt::format("this row has {}, but the header says {}",
                                           support::counted(line.text.size(), "cell"), header.cols));

  const std::array<Terrain, 256> terrain = terrain_of(options);
  grid::BitGrid open(static_cast<int>(header.rows), static_cast<int>(header.cols));
  for (int row = 0; row < open.rows; ++row) {
    const std::string_view text = rows[row].text;
    const std::span<std::uint64_t> words = open.words(row);
    for (std::size_t col = 0; col < text.size(); ++col) {
      const Terrain kind = terrain[static_cast<unsigned char>(text[col])];
      if (kind == Terrain::unknown)
        source.fail(rows[row].number,
                    fmt::format("{} in column {} is no Moving AI terrain: --wall or --open can give it a meaning",
                                quote(text.substr(col, 1)), col));
      words[col / 64] |= std::uint64_t{kind == Terrain::open} << col % 64;
    }
    source.passed(text.size());
  }
  return {.map = grid::MapData::make(std::move(open)),
          .rules = {.diagonals = grid::Diagonals::strict},
          .description = fmt::format("a Moving AI map of {} and {}", support::counted(header.rows, "row"),
                                     support::counted(header.cols, "column"))};
}

}  // namespace fewest::io
