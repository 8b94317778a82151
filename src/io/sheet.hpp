// Rows of values with a delimiter or spaces between them, as spreadsheets and NumPy export them.
#pragma once

#include "io/table.hpp"
#include "io/text.hpp"

namespace fewest::io {

// The character that separates the values in a sample of the rows; 0 if none does.
char delimiter_of(const Lines& sample);

bool is_split_by_spaces(const Lines& sample);

// A delimiter of 0 means runs of spaces.
Table sheet_table(const Source& source, Lines rows, const Lines& sample, char delimiter, bool weights);

}  // namespace fewest::io
