// Files of queries: two places on each line, or a scenario of the Moving AI Lab (Sturtevant, 2012).
//
// A scenario's line has nine columns: a bucket, the map's path, its width and height, the start's x
// and y, the goal's x and y, and the least cost.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <utility>

#include <fewest/io/queries.hpp>

#include "io/input/line_stream.hpp"
#include "io/provenance.hpp"
#include "io/routes/places.hpp"
#include "text/diagnostics.hpp"
#include "text/numbers.hpp"
#include "text/quoting.hpp"
#include "text/words.hpp"

namespace fewest::io {
namespace {

using QueryWords = std::vector<std::string_view>;

// The numbers at the end of a scenario's line. They are found from there, since the path may have spaces.
enum ScenarioColumn : std::uint8_t { map_width, map_height, start_x, start_y, goal_x, goal_y, least_cost };
constexpr std::size_t scenario_numbers = least_cost + 1;
constexpr std::size_t scenario_columns = scenario_numbers + 2;

bool is_query_number(std::string_view word) { return text::to_number(word).has_value(); }

bool is_scenario_line(const QueryWords& words) {
  return words.size() >= scenario_columns &&
         std::ranges::all_of(std::span(words).last(scenario_numbers), is_query_number);
}

// Such as "from_row,from_col,to_row,to_col".
bool is_heading(const QueryWords& words) {
  return !is_query_number(words.front()) && std::ranges::count_if(words, is_query_number) < 2;
}

// A scenario's costs are for a point that takes diagonal steps of the square root of 2, and cuts no corner.
bool scenario_costs_apply(const grid::Reading& reading, const QueryOptions& options) {
  constexpr double typed_precision = 1e-6;  // 1.414214 will do.
  const grid::Rules& rules = options.rules;
  const bool is_octile = rules.diagonals == grid::Diagonals::strict &&
                         std::abs(rules.diagonal_cost - std::numbers::sqrt2) < typed_precision;
  return is_octile && rules.radius < 1 && !options.nearest && !provenance_of(reading).asked_for_weights;
}

}  // namespace

bool QueryEntry::matches(const grid::Route& route) const {
  constexpr double rounding = 0.0051;         // Some scenarios give only two decimals.
  constexpr double relative_error = 0.00001;  // Others give six significant digits.
  return route && expected && std::abs(route.cost - *expected) <= rounding + relative_error * *expected;
}

class QueryReader::State {
 public:
  State(const Input& input, const Coordinates& coordinates, const QueryOptions& options)
      : lines_(input),
        coordinates_(coordinates),
        budgets_(options.budgets),
        costs_apply_(scenario_costs_apply(coordinates.reading(), options)) {}

  std::vector<QueryEntry> next() {
    if (status_ != Status::complete) return {};
    std::vector<QueryEntry> entries;
    status_ = text::within_budget(budgets_, [&](text::Budget& budget) {
      while (entries.empty() && !lines_.has_ended())
        lines_.read_some(budget, [&](const text::TextLine& line) { add(line, entries); });
    });
    if (status_ != Status::complete) return {};
    if (entries_read_ == 0)
      text::refuse({ErrorCode::malformed, "it is empty: there are no queries", {}, lines_.input().name()});
    return entries;
  }

  [[nodiscard]] Status status() const { return status_; }

  [[nodiscard]] std::optional<std::uint64_t> estimated_count() const {
    const auto size = lines_.input().size();
    if (!size) return std::nullopt;
    if (lines_.has_ended() || bytes_read_ == 0) return entries_read_;
    const double share_read = static_cast<double>(bytes_read_) / static_cast<double>(std::max(*size, bytes_read_));
    return static_cast<std::uint64_t>(static_cast<double>(entries_read_) / share_read);
  }

 private:
  void add(const text::TextLine& line, std::vector<QueryEntry>& entries) {
    bytes_read_ += line.text.size() + 1;
    const std::string_view written = text::trim(line.text);
    const QueryWords words = text::words_of(written, " \t,;()[]\">");
    if (words.empty() || written.starts_with('#') || text::lower_case(words.front()) == "version") return;
    if (entries_read_ == 0 && is_heading(words)) return;
    ++entries_read_;
    QueryEntry& entry = entries.emplace_back();
    try {
      if (is_scenario_line(words)) {
        read_scenario_line(std::span(words).last(scenario_numbers), line.number, entry);
      } else {
        read_two_places(words, written, entry);
      }
    } catch (const Error& error) {
      entry.error = text::located(error, lines_.input().name(), line.number);
    }
  }

  void read_scenario_line(std::span<const std::string_view> numbers, std::size_t line, QueryEntry& entry) {
    const grid::Map& map = coordinates_.reading().map;
    const std::int64_t width = text::to_integer(numbers[map_width]).value_or(0);
    const std::int64_t height = text::to_integer(numbers[map_height]).value_or(0);
    if ((width != map.cols() || height != map.rows()) && !std::exchange(has_warned_of_size_, true)) {
      std::string cause =
          fmt::format("the scenario is for a map {} wide and {} high, but this one is {} wide and {} high", width,
                      height, map.cols(), map.rows());
      entry.warning = Diagnostic{ErrorCode::mismatch, std::move(cause), {}, lines_.input().name(), line};
    }
    entry.start = cell_in_row_and_column(coordinates_, numbers[start_y], numbers[start_x]);
    entry.goal = cell_in_row_and_column(coordinates_, numbers[goal_y], numbers[goal_x]);
    if (costs_apply_) entry.expected = text::to_number(numbers[least_cost]);
  }

  void read_two_places(QueryWords numbers, std::string_view written, QueryEntry& entry) const {
    std::erase(numbers, "-");  // What is left of an arrow.
    if (numbers.size() != 4 || !std::ranges::all_of(numbers, is_query_number))
      throw Error(ErrorCode::malformed,
                  fmt::format("expected two cells, such as '0,0 4,7', or a scenario's nine columns, but found {}",
                              text::quote(written)));
    entry.start = cell_written_as(coordinates_, numbers[0], numbers[1]);
    entry.goal = cell_written_as(coordinates_, numbers[2], numbers[3]);
  }

  LineStream lines_;
  Coordinates coordinates_;
  Options budgets_;
  bool costs_apply_;
  bool has_warned_of_size_ = false;
  Status status_ = Status::complete;
  std::uint64_t entries_read_ = 0;
  std::uint64_t bytes_read_ = 0;
};

QueryReader::QueryReader(const Input& input, const Coordinates& coordinates, const QueryOptions& options)
    : state_(std::make_unique<State>(input, coordinates, options)) {}
QueryReader::QueryReader(QueryReader&&) noexcept = default;
QueryReader& QueryReader::operator=(QueryReader&&) noexcept = default;
QueryReader::~QueryReader() = default;

std::vector<QueryEntry> QueryReader::next() { return state_->next(); }
Status QueryReader::status() const { return state_->status(); }
std::optional<std::uint64_t> QueryReader::estimated_count() const { return state_->estimated_count(); }

}  // namespace fewest::io
