#include "io/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace fewest::io {
namespace {

constexpr auto npos = std::string_view::npos;

std::string_view unquoted(std::string_view field) {
  field = trim(field);
  const bool in_quotes =
      field.size() >= 2 && (field.front() == '"' || field.front() == '\'') && field.back() == field.front();
  return in_quotes ? trim(field.substr(1, field.size() - 2)) : field;
}

void for_each_field(std::string_view text, char delimiter, auto visit) {
  for (std::size_t at = 0; at <= text.size();) {
    const std::size_t after_quote = at < text.size() && text[at] == '"' ? text.find('"', at + 1) : at;
    const std::size_t end = std::min(text.find(delimiter, after_quote == npos ? at : after_quote), text.size());
    visit(unquoted(text.substr(at, end - at)));
    at = end + 1;
  }
}

// One character, a number that is not a run of packed cells, or a word.
bool is_value(std::string_view field) {
  const std::u32string characters = characters_of(field);
  if (characters.size() <= 1) return true;
  if (to_number(field))
    return !(field[0] == '0' && is_digit(field[1])) && (field.size() < 8 || field.find_first_not_of("01") != npos);
  return std::ranges::all_of(characters, is_letter) && field.find_first_of("aeiuAEIU") != npos &&
         characters.size() >= 3 && characters.size() <= 8 && field[0] != field[1];
}

// A delimiter at the very end of a row may be only its terminator.
bool has_inner(char delimiter, std::string_view row) {
  const std::string_view inner = trim(row);
  return (delimiter == '\t' && inner.size() == 1 ? row : inner.substr(0, inner.size() - 1)).find(delimiter) != npos;
}

// Bars are also the walls of drawings, so between them only these are cells.
bool fits_between_bars(std::string_view field) {
  return field.empty() || is_digit(field[0]) || is_letter(field[0]) || field == "#";
}

bool counts_up(const Row& cells, Alphabet& alphabet) {
  const auto from = [&](Symbol first, auto symbol_for) {
    for (std::size_t i = 0; i < cells.size(); ++i)
      if (cells[i] != symbol_for(first + i)) return false;
    return cells.size() >= 3;
  };
  const auto number = [&](std::size_t value) { return alphabet.of_number(static_cast<double>(value)); };
  return from(0, number) || from(1, number) ||
         from('A', [](std::size_t letter) { return static_cast<Symbol>(letter); });
}

// A spreadsheet's empty margins, and its numbered heading row and index column, are not cells.
struct Sheet {
  char delimiter = 0;  // 0 for runs of spaces.
  std::size_t first_col = 0;
  bool trim_right = false;
  std::size_t spare_cols = 0;  // At the right, and empty in every row.
  std::vector<std::string> warnings{};

  void cut(std::string_view text, Alphabet& alphabet, Row& row) const {
    const auto add = [&](std::string_view field) {
      row.push_back(field.size() == 1 ? static_cast<Symbol>(field[0]) : alphabet.of_text(field));
    };
    if (delimiter != 0) {
      for_each_field(text, delimiter, add);
    } else {
      for (const std::string_view word : words_of(text)) add(word);
    }
    row.erase(row.begin(), row.begin() + static_cast<std::ptrdiff_t>(std::min(first_col, row.size())));
    for (std::size_t spare = spare_cols; spare > 0 && !row.empty() && row.back() == Alphabet::empty; --spare)
      row.pop_back();
    while (trim_right && !row.empty() && row.back() == Alphabet::empty) row.pop_back();
  }

  void fit(const Source& source, Lines& rows, const Lines& sample, bool weights) {
    Alphabet alphabet;
    const auto cells_of = [&](const Line& line) {
      Row row;
      cut(line.text, alphabet, row);
      return row;
    };
    const auto is_filled = [](Symbol symbol) { return symbol != Alphabet::empty; };
    bool holes = false;
    std::size_t margin = npos;
    std::size_t right_margin = npos;
    for (const Line& line : sample) {
      const Row row = cells_of(line);
      const auto first = std::ranges::find_if(row, is_filled);
      if (first == row.end()) continue;
      holes = holes || !std::all_of(first, std::find_if(row.rbegin(), row.rend(), is_filled).base(), is_filled);
      margin = std::min(margin, static_cast<std::size_t>(first - row.begin()));
      right_margin = std::min(
          right_margin, static_cast<std::size_t>(std::find_if(row.rbegin(), row.rend(), is_filled) - row.rbegin()));
    }
    const auto one_kind = std::ranges::all_of(sample, [](const Line& line) { return line.text.find('0') == npos; });
    const auto is_blank = [&](const Line& line) {
      source.passed(line.text.size());
      return line.text.find_first_not_of(delimiter == '|' ? "|-: " : " \t,;\"") == npos;
    };
    if (!holes && (!one_kind || weights || delimiter == '|')) {
      first_col = margin == npos ? 0 : margin;
      trim_right = true;
      std::erase_if(rows, is_blank);
    } else if (right_margin != npos) {
      // Here an empty cell is the floor, so a row or column of them may be either padding or open ground.
      spare_cols = right_margin;
      const std::size_t before = rows.size();
      while (!rows.empty() && is_blank(rows.back())) rows.pop_back();
      rows.erase(rows.begin(), std::ranges::find_if_not(rows, is_blank));
      if (spare_cols > 0 || rows.size() < before)
        warnings.emplace_back(
            "empty rows or columns at its edges were left out: write 0 in them if they are open ground");
      if (const auto blank = std::ranges::find_if(rows, is_blank); blank != rows.end())
        warnings.push_back(fmt::format("line {} has only empty cells, and was read as an open row", blank->number));
    }
    if (rows.size() < 4) return;

    Row heading = cells_of(rows[0]);
    const bool corner = !heading.empty() && heading[0] == Alphabet::empty;
    if (corner) heading.erase(heading.begin());
    const bool indexed = corner || heading.size() + 1 == cells_of(rows[1]).size();
    if ((indexed || !weights) && counts_up(heading, alphabet)) rows.erase(rows.begin());
    Row index;
    for (std::size_t row = 0; row < std::min<std::size_t>(rows.size(), 8); ++row)
      index.push_back(cells_of(rows[row]).empty() ? 0 : cells_of(rows[row])[0]);
    if ((indexed || !weights) && counts_up(index, alphabet)) ++first_col;
  }
};

}  // namespace

char delimiter_of(const Lines& sample) {
  char best = 0;
  std::size_t best_score = 0;
  for (const char delimiter : {'\t', ';', ',', '|'}) {
    std::size_t rows = 0;
    std::size_t fields = 0;
    std::size_t values = 0;
    for (const Line& line : sample) {
      if (has_inner(delimiter, line.text)) ++rows;
      for_each_field(line.text, delimiter, [&](std::string_view field) {
        ++fields;
        if (is_value(field) && (delimiter != '|' || fits_between_bars(field))) ++values;
      });
    }
    const std::size_t score = fields * (delimiter == ',' ? 1 : 2);  // A comma may be a decimal one.
    if (rows * 4 < sample.size() * 3 || values * 10 < fields * 9 || score <= best_score) continue;
    best = delimiter;
    best_score = score;
  }
  return best;
}

bool is_split_by_spaces(const Lines& sample) {
  std::map<std::size_t, std::size_t> widths;
  bool has_long_number = false;
  for (const Line& line : sample) {
    const auto words = words_of(line.text);
    if (!std::ranges::all_of(words, is_value)) return false;
    has_long_number = has_long_number || std::ranges::any_of(words, [](std::string_view word) {
                        return word.size() > 2 && word.find('.') != npos;
                      });
    ++widths[words.size()];
  }
  const auto usual = *std::ranges::max_element(widths, {}, &std::pair<const std::size_t, std::size_t>::second);
  return usual.first > 1 && (has_long_number || usual.second * 3 >= sample.size() * 2);
}

Table sheet_table(const Source& source, Lines rows, const Lines& sample, char delimiter, bool weights) {
  Sheet sheet{delimiter};
  sheet.fit(source, rows, sample, weights);
  Table table =
      table_of(source, "a table", std::move(rows), [sheet](std::string_view text, Alphabet& alphabet, Row& row) {
        sheet.cut(text, alphabet, row);
        return true;
      });
  table.warnings = sheet.warnings;
  return table;
}

}  // namespace fewest::io
