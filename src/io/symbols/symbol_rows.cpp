#include "io/symbols/symbol_rows.hpp"

#include <memory>
#include <utility>

namespace fewest::io {

SymbolRows rows_of_lines(const Source& source, std::string kind, TextLines lines, CutLine cut_line) {
  const auto shared_lines = std::make_shared<const TextLines>(std::move(lines));
  auto cut = [&source, shared_lines, cut_line = std::move(cut_line)](std::size_t row, Alphabet& alphabet,
                                                                     Symbols& cells) {
    const TextLine& line = (*shared_lines)[row];
    if (!cut_line(line.text, alphabet, cells))
      source.fail_at(line.number, ErrorCode::malformed, "this row is not spaced as the others are");
    source.passed(line.text.size() + 1);
  };
  return {.kind = std::move(kind),
          .count = shared_lines->size(),
          .cut = std::move(cut),
          .line_of = [shared_lines](std::size_t row) { return (*shared_lines)[row].number; }};
}

}  // namespace fewest::io
