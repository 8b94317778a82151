// What most of a text's lines look like, which tells a maze's rows from the titles and numbers round them.
// It is learnt from a sample of the lines, so that a huge file costs no extra pass.
#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <vector>

#include "io/map_reader.hpp"

namespace fewest::io {

using HeaderNumbers = std::vector<std::int64_t>;

class RowProfile {
 public:
  RowProfile(const Source& source, const TextLines& lines);

  [[nodiscard]] bool has_digits() const { return common_.contains('0'); }

  // Whether a line is prose, or is made of characters that the rows do not have.
  [[nodiscard]] bool is_title(std::string_view line) const;

  // The numbers of a line that has only a few, and that does not pass for a row. Otherwise it is empty.
  [[nodiscard]] HeaderNumbers header_numbers_of(std::string_view line) const;

 private:
  struct Strangeness;

  [[nodiscard]] Strangeness strangeness_of(const std::vector<std::string_view>& words) const;
  [[nodiscard]] bool is_column_heading(const HeaderNumbers& numbers) const;
  [[nodiscard]] bool is_row_of_numbers(std::string_view line, std::size_t words) const;

  std::set<char32_t> common_;  // The families of characters that many lines have.
  std::size_t usual_words_ = 0;
  std::size_t longest_line_ = 0;  // In bytes, when trimmed.
};

}  // namespace fewest::io
