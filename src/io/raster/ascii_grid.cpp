#include "io/raster/ascii_grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>
#include <vector>

#include "io/array/samples.hpp"
#include "io/raster/ascii_header.hpp"
#include "io/raster/raster_map.hpp"
#include "support/words.hpp"
#include "text/numbers.hpp"
#include "text/quoting.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

// How the values are spread over lines. The formats do not care, but it shows where a faulty grid went wrong.
class LineTally {
 public:
  struct Line {
    std::size_t number = 0;
    std::uint64_t values = 0;
  };

  void add_value(std::size_t line) {
    if (line != last.number) {
      end_line();
      last = {line, 0};
    }
    ++last.values;
  }

  // To be called after the last value too.
  void end_line() {
    if (last.values == 0) return;
    if (++lines == 1) first = last;
    if (!first_unlike && last.values != first.values) first_unlike = last;
  }

  std::uint64_t lines = 0;
  Line first, last;
  std::optional<Line> first_unlike;  // The first line whose length is not that of `first`.
};

// A program that follows its user's locale writes decimal commas. But "1,200" may also be twelve hundred, so some
// number must show which it is.
class DecimalMarks {
 public:
  DecimalMarks(const Source& source, bool header_has_commas)
      : source_(source), commas_are_decimal_(header_has_commas) {}

  void add(std::string_view number, std::size_t line) {
    const std::size_t mark = number.find_first_of(".,");
    if (mark == std::string_view::npos) return;
    if (number[mark] == '.') {
      has_points_ = true;
    } else {
      if (first_with_comma_.empty()) std::tie(first_with_comma_, line_of_first_) = std::pair{number, line};
      commas_are_decimal_ = commas_are_decimal_ || !text::has_thousands_marks(number, ',');
    }
    if (has_points_ && !first_with_comma_.empty())
      source_.fail_at(line, ErrorCode::malformed,
                      fmt::format("its numbers have both points and commas, so {} is unclear", text::quote(number)));
  }

  void require_clear() const {
    if (first_with_comma_.empty() || commas_are_decimal_) return;
    source_.fail_at(line_of_first_, ErrorCode::ambiguous,
                    fmt::format("the comma in {} may be a decimal mark or may group thousands: save the grid with "
                                "decimal points and no grouping",
                                text::quote(first_with_comma_)));
  }

 private:
  const Source& source_;
  bool commas_are_decimal_;
  bool has_points_ = false;
  std::string_view first_with_comma_;
  std::size_t line_of_first_ = 0;
};

// For one pass through the values.
class AsciiCells {
 public:
  AsciiCells(const Source& source, const AsciiHeader& header, WordCursor cursor)
      : source_(source),
        header_(header),
        cursor_(cursor),
        no_data_(NoData::number_written_as(header.no_data).value_or(NAN)),
        marks_(source, header.has_decimal_commas) {}

  // Returns a warning if the lines suggest another shape.
  std::optional<Diagnostic> scan(const NumberRowVisitor& visit) {
    std::vector<double> numbers;
    std::uint64_t values = 0;
    for (std::string_view word = take(); !word.empty(); word = take()) {
      if (++values == wanted() + 1) first_spare_line_ = cursor_.line();
      numbers.push_back(value_of(word));
      if (std::ssize(numbers) < header_.cols) continue;
      finish_row(numbers);
      if (values <= wanted()) visit(numbers, cursor_.line());
      numbers.clear();
    }
    tally_.end_line();
    require_right_count(values);
    marks_.require_clear();

    const bool seems_transposed = header_.rows != header_.cols && std::cmp_equal(tally_.lines, header_.cols) &&
                                  !tally_.first_unlike && header_.rows > 1 && header_.cols > 1;
    if (!seems_transposed) return std::nullopt;
    return Diagnostic{.code = ErrorCode::ambiguous,
                      .cause = fmt::format("it was read as its header says, but it has {} lines of {} values, as if "
                                           "the numbers of rows and columns were swapped",
                                           tally_.lines, tally_.first.values),
                      .line = tally_.first.number};
  }

  [[nodiscard]] std::uint64_t wanted() const { return static_cast<std::uint64_t>(header_.rows) * header_.cols; }

 private:
  std::string_view take() {
    const std::size_t bytes_before = cursor_.bytes_left();
    const std::string_view word = cursor_.take_word();
    source_.passed(bytes_before - cursor_.bytes_left());
    if (!word.empty()) tally_.add_value(cursor_.line());
    return word;
  }

  double value_of(std::string_view word) {
    if (word == header_.no_data) return NAN;
    const std::optional<double> number = NoData::number_written_as(word);
    if (!number)
      source_.fail_at(cursor_.line(), ErrorCode::malformed,
                      fmt::format("it is {}, but {} is not a number", header_.kind, text::quote(word)));
    marks_.add(word, cursor_.line());
    return *number;
  }

  // The header may give no-data with fewer digits than the cells do, if both were printed from one float.
  void finish_row(std::span<double> numbers) const {
    constexpr SampleType single{SampleType::Kind::real, 32};
    const bool has_fraction = no_data_ != std::floor(no_data_) && !std::isnan(no_data_);
    NoData(no_data_).blank(numbers);
    for (double& number : numbers) {
      if (has_fraction && single.rounded(number) == single.rounded(no_data_)) number = NAN;
      number *= header_.multiplier;
    }
  }

  // A grid that has a line for each row must have a whole row on each, even if the values add up.
  void require_right_count(std::uint64_t values) const {
    const bool has_line_for_each_row = std::cmp_equal(tally_.lines, header_.rows);
    const bool begins_with_whole_row = std::cmp_equal(tally_.first.values, header_.cols);
    const auto odd = begins_with_whole_row ? tally_.first_unlike : std::optional(tally_.first);
    if (odd && (has_line_for_each_row || (begins_with_whole_row && values != wanted())))
      source_.fail_at(odd->number, ErrorCode::malformed,
                      fmt::format("this row has {}, but the header says {}", support::counted(odd->values, "value"),
                                  support::counted(header_.cols, "column")));
    if (values == wanted()) return;
    const std::size_t last_line = tally_.lines > 0 ? tally_.last.number : cursor_.line();
    source_.fail_at(values > wanted() ? first_spare_line_ : last_line, ErrorCode::malformed,
                    fmt::format("it has too {} values: {}, where {} make {}", values > wanted() ? "many" : "few",
                                support::grouped(values), rows_and_columns(header_.rows, header_.cols),
                                support::grouped(wanted())));
  }

  const Source& source_;
  const AsciiHeader& header_;
  WordCursor cursor_;
  double no_data_;
  DecimalMarks marks_;
  LineTally tally_;
  std::size_t first_spare_line_ = 0;
};

// Returns the file, if there was one.
std::optional<std::filesystem::path> add_projection_file(GeoTags& tags, std::filesystem::path file, Budget& budget) {
  constexpr std::uintmax_t most_bytes = 60'000;  // A geo key's text is counted in 16 bits.
  if (file.empty() || !tags.keys.empty()) return std::nullopt;
  for (const char* const extension : {".prj", ".PRJ"}) {
    if (const auto projection = text_of_sidecar(file.replace_extension(extension), most_bytes, budget)) {
      add_esri_projection(tags, *projection);
      return file;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<grid::Reading> read_ascii_grid(const Source& source, const std::filesystem::path& file,
                                             const grid::ReadOptions& options) {
  WordCursor cursor(source.bytes());
  if (WordCursor(cursor).take_word() == "DSAA")  // Its rows run from the south, so as a table it would be upside down.
    source.fail(ErrorCode::unsupported, "it is a Surfer grid, which is not read: save it as GeoTIFF");
  if (!has_ascii_header(source.bytes())) return std::nullopt;
  AsciiHeader header = take_ascii_header(source, cursor);

  // A short file that claims many cells is refused, by a pass that keeps nothing, before the map is allocated.
  if (AsciiCells cells(source, header, cursor); cursor.bytes_left() / 2 < cells.wanted())
    cells.scan([](std::span<const double>, std::size_t) {});

  const auto projection_file = add_projection_file(header.tags, file, source.budget());
  std::optional<Diagnostic> warning;
  const NumberGrid numbers{
      .kind = std::string(header.kind),
      .rows = header.rows,
      .cols = header.cols,
      .scan = [&](const NumberRowVisitor& visit) { warning = AsciiCells(source, header, cursor).scan(visit); }};
  grid::Reading reading = read_raster(source, numbers, header.tags, options);
  if (warning) reading.diagnostics.push_back(*warning);
  if (projection_file) reading.files.push_back(*projection_file);
  return reading;
}

}  // namespace fewest::io
