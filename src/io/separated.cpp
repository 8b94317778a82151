// Works out how the rows of a text are cut into cells: at a delimiter, at spaces, or at every
// character. It decides on a sample of the rows, so that a huge file costs no extra pass.
#include <algorithm>

#include "io/formats.hpp"
#include "io/legend.hpp"
#include "io/sheet.hpp"

namespace fewest::io {
namespace {

Lines sample_of(const Source& source, const Lines& rows) {
  const std::size_t stride = 1 + rows.size() * rows[rows.size() / 2].text.size() / (1 << 20);
  Lines sample;
  for (std::size_t row = 0; row < rows.size(); row += stride | 1) {
    if (!trim(rows[row].text).empty()) sample.push_back(rows[row]);
    source.passed(rows[row].text.size() + (stride > 1 ? 1 << 20 : 0));
  }
  return sample;
}

// Takes off the margin that all rows share, or each row's own if a space cannot be the floor.
void remove_indentation(const Source& source, Lines& rows, const Lines& sample) {
  const bool inner_spaces =
      std::ranges::any_of(sample, [](const Line& line) { return trim(line.text).find(' ') != std::string_view::npos; });
  const bool same_width = std::ranges::all_of(
      sample, [&](const Line& line) { return trim(line.text).size() == trim(sample[0].text).size(); });
  std::size_t margin = std::string_view::npos;
  for (Line& line : rows) {
    line.text = !inner_spaces && same_width ? trim(line.text) : trim_end(line.text);
    margin = std::min(margin, line.text.find_first_not_of(" \t"));
    source.passed(line.text.size());
  }
  for (Line& line : rows) line.text.remove_prefix(std::min(margin, line.text.size()));
}

bool has_spaces_between(const Lines& sample) {
  bool wide = false;
  for (const Line& line : sample) {
    const std::u32string characters = characters_of(line.text);
    for (std::size_t at = 1; at < characters.size(); at += 2)
      if (characters[at] != ' ') return false;
    wide = wide || characters.size() > 2;
  }
  return wide;
}

// Takes a cell that is drawn two columns wide, to look square. Nothing if the columns disagree.
std::optional<Symbol> take_pair(std::string_view& text) {
  const char32_t first = take_character(text);
  if (is_wide(first)) return first;
  const char32_t second = text.empty() ? ' ' : take_character(text);
  if (first == second || (second == ' ' && as_mark(first) != Meaning::mark)) return first;
  if (first == ' ' && as_mark(second) != Meaning::mark) return second;
  return first == '[' && second == ']' ? std::optional<Symbol>('#') : std::nullopt;
}

bool is_drawn_double(const Lines& sample) {
  bool spaces = false;
  bool rows_doubled_too = sample.size() % 2 == 0;
  for (std::size_t row = 0; row < sample.size(); ++row) {
    for (std::string_view text = sample[row].text; !text.empty();)
      if (!take_pair(text)) return false;
    spaces = spaces || sample[row].text.find("  ") != std::string_view::npos;
    rows_doubled_too = rows_doubled_too && sample[row].text == sample[row ^ 1].text;
  }
  return spaces && !rows_doubled_too && sample.size() >= 5 && sample[0].text.size() >= 10;
}

// Where a space is the floor and there are no side walls, an empty line is an open row.
void drop_empty_lines(const Source& source, Lines& rows, const Lines& sample, bool spaces_are_cells) {
  const auto empty = [&](const Line& line) {
    source.passed(line.text.size());
    return line.text.find_first_not_of(' ') == std::string_view::npos;
  };
  const auto walled = std::ranges::count_if(sample, [](const Line& line) { return line.text[0] != ' '; });
  const bool double_spaced = static_cast<std::size_t>(std::ranges::count_if(rows, empty)) * 5 > rows.size() * 2;
  if (!spaces_are_cells || double_spaced || std::cmp_greater_equal(walled + 2, sample.size()))
    std::erase_if(rows, empty);
}

void cut_characters(std::string_view text, Row& row) {
  unsigned char all = 0;
  for (const char byte : text) all |= static_cast<unsigned char>(byte);
  if (all < 0x80) return row.assign(text.begin(), text.end());
  while (!text.empty()) row.push_back(take_character(text));
}

}  // namespace

Table separated_table(const Source& source, Lines rows, const grid::ReadOptions& options) {
  Lines sample = rows.empty() ? rows : sample_of(source, rows);
  if (sample.empty()) return {};
  const bool as_characters = options.format == "chars";
  const auto as_sheet = [&](char delimiter) {
    drop_empty_lines(source, rows, sample, false);
    return sheet_table(source, std::move(rows), sample, delimiter, options.weights);
  };
  if (const char delimiter = as_characters ? '\0' : delimiter_of(sample)) return as_sheet(delimiter);

  remove_indentation(source, rows, sample);
  sample = sample_of(source, rows);
  const bool spaced = !as_characters && has_spaces_between(sample);
  const bool numbered = sample[0].text.find("1 2 3") != std::string_view::npos;
  if (!as_characters && (!spaced || numbered) && is_split_by_spaces(sample)) return as_sheet(0);

  drop_empty_lines(source, rows, sample, std::ranges::any_of(sample, [&](const Line& line) {
                     return line.text.find(spaced ? "   " : " ") != std::string_view::npos;
                   }));
  if (spaced) {
    return table_of(source, "a table", std::move(rows), [](std::string_view text, Alphabet&, Row& row) {
      cut_characters(text, row);
      bool regular = true;
      for (std::size_t at = 1; at < row.size(); at += 2) regular = regular && row[at] == ' ';
      for (std::size_t at = 0; at < row.size(); at += 2) row[at / 2] = row[at];
      row.resize((row.size() + 1) / 2);
      return regular;
    });
  }
  if (!as_characters && is_drawn_double(sample)) {
    return table_of(source, "a double-width drawing", std::move(rows), [](std::string_view text, Alphabet&, Row& row) {
      for (std::optional<Symbol> cell; !text.empty(); row.push_back(*cell))
        if (cell = take_pair(text); !cell) return false;
      return true;
    });
  }
  return table_of(source, "a drawing", std::move(rows), [](std::string_view text, Alphabet&, Row& row) {
    cut_characters(text, row);
    return true;
  });
}

}  // namespace fewest::io
