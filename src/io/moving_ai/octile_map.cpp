#include "io/moving_ai/octile_map.hpp"

#include <fmt/core.h>

#include <array>
#include <span>
#include <utility>

#include "grid/map_data.hpp"
#include "io/symbols/legend.hpp"
#include "support/words.hpp"
#include "text/numbers.hpp"
#include "text/quoting.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

enum class Passability : std::uint8_t { unknown, open, water, blocked };

struct MovingAiHeader {
  std::int64_t rows = 0;  // 0 until it has been read.
  std::int64_t cols = 0;
  std::size_t lines = 0;
};

// Only the line's start is split, in case it is a row of a million cells.
std::vector<std::string_view> header_words(const TextLine& line) {
  constexpr std::size_t longest_header_line = 200;
  return text::words_of(line.text.substr(0, longest_header_line));
}

MovingAiHeader moving_ai_header_of(const Source& source, const TextLines& lines) {
  MovingAiHeader header;
  const auto has_size = [&] { return header.rows > 0 && header.cols > 0; };
  for (const TextLine& line : lines) {
    ++header.lines;
    const auto words = header_words(line);
    if (words.empty()) continue;
    const std::string key = text::lower_case(words[0]);
    if (key == "type" && text::lower_case(words.back()) == "octile-corner")
      source.fail_at(line.number, ErrorCode::unsupported,
                     "a Moving AI map of this type has heights, and only the type 'octile' is read");
    if (key == "type") continue;
    if (key == "map" && has_size()) return header;
    const std::int64_t side = words.size() == 2 ? text::to_integer(words[1]).value_or(0) : 0;
    if ((key != "height" && key != "width") || side < 1)
      source.fail_at(
          line.number, ErrorCode::malformed,
          fmt::format("expected 'height N', 'width N' and then 'map', but found {}", text::quote(line.text)));
    (key == "height" ? header.rows : header.cols) = side;
    if (has_size()) require_readable_size(source, header.rows, header.cols, line.number);
  }
  source.fail(ErrorCode::malformed, "it is cut short: the header has no 'map' line");
}

// The lines after the header, trimmed, which must be of the size that it gives.
TextLines moving_ai_rows_of(const Source& source, const TextLines& lines, const MovingAiHeader& header) {
  TextLines rows;
  for (const TextLine& line : std::span(lines).subspan(header.lines)) {
    if (const std::string_view cells = text::trim(line.text); !cells.empty()) rows.push_back({cells, line.number});
    source.passed(line.text.size());
  }
  if (std::cmp_not_equal(rows.size(), header.rows))
    source.fail_at(
        lines.back().number, ErrorCode::malformed,
        fmt::format("the header says {}, but there are {}", support::counted(header.rows, "row"), rows.size()));
  for (const TextLine& row : rows)
    if (std::cmp_not_equal(row.text.size(), header.cols))
      source.fail_at(row.number, ErrorCode::malformed,
                     fmt::format("this row has {}, but the header says {}", support::counted(row.text.size(), "cell"),
                                 header.cols));
  return rows;
}

std::array<Passability, 256> passability_of_bytes(const grid::ReadOptions& options) {
  std::array<Passability, 256> passability{};
  const auto assign = [&](std::string_view letters, Passability kind) {
    for (const unsigned char letter : letters) passability[letter] = kind;
  };
  assign(".GSBgsb", Passability::open);  // Ground, grass, swamp and blight.
  assign("Ww", Passability::water);
  assign("@OTot", Passability::blocked);  // Out of bounds, and trees.
  NamedCells named(options);
  named.spell_out_numbers();
  for (char32_t letter = 0; letter < text::ascii_end; ++letter) {
    if (named.open.has_character(letter)) passability[letter] = Passability::open;
    if (named.wall.has_character(letter)) passability[letter] = Passability::blocked;
  }
  return passability;
}

}  // namespace

bool looks_like_moving_ai(const TextLines& lines) {
  for (const TextLine& line : lines)
    if (const auto words = header_words(line); !words.empty())
      return words.size() == 2 && text::lower_case(words[0]) == "type" && text::is_letter(words[1].front());
  return false;
}

grid::Reading read_moving_ai(const Source& source, const TextLines& lines, const grid::ReadOptions& options) {
  const MovingAiHeader header = moving_ai_header_of(source, lines);
  const TextLines rows = moving_ai_rows_of(source, lines, header);
  const std::array<Passability, 256> passability = passability_of_bytes(options);
  grid::BitGrid open(static_cast<int>(header.rows), static_cast<int>(header.cols));
  std::optional<grid::BitGrid> water;
  for (int row = 0; row < open.rows; ++row) {
    const std::string_view cells = rows[row].text;
    const std::span<std::uint64_t> words = open.words(row);
    for (std::size_t col = 0; col < cells.size(); ++col) {
      const Passability kind = passability[static_cast<unsigned char>(cells[col])];
      if (kind == Passability::unknown)
        source.fail_at(rows[row].number, ErrorCode::malformed,
                       fmt::format("{} in column {} is no Moving AI terrain", text::quote(cells.substr(col, 1)), col),
                       remedies_for_unknown_symbol(NamedCells(options), std::string(cells.substr(col, 1))));
      words[col / 64] |= std::uint64_t{kind == Passability::open} << (col % 64);
      if (kind != Passability::water) continue;
      if (!water) water.emplace(open.rows, open.cols);
      water->set(Cell{row, static_cast<int>(col)}, true);
    }
    source.passed(cells.size());
  }
  const char* const remark = water ? ", whose water is passable only from water" : "";
  return {.map = water ? grid::MapData::make_with_water(std::move(open), *std::move(water))
                       : grid::MapData::make(std::move(open)),
          .rules = {.diagonals = grid::Diagonals::strict},
          .description = fmt::format("a Moving AI map of {}{}", rows_and_columns(header.rows, header.cols), remark)};
}

std::optional<Diagnostic> advice_on_water(const grid::Map& map, Cell start, Cell goal) {
  const grid::MapData& data = grid::MapData::of(map);
  const bool goes_ashore = data.is_water(start) && map.is_open(goal);
  const bool goes_afloat = map.is_open(start) && data.is_water(goal);
  if (!goes_ashore && !goes_afloat) return std::nullopt;
  return Diagnostic{
      ErrorCode::no_answer,
      fmt::format("only the {} is in water, and no step joins water to land", goes_ashore ? "start" : "goal"),
      {{"open", "W", "to let a route use both"}}};
}

}  // namespace fewest::io
