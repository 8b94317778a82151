// Files of queries, as their lines arrive. What a line means is in query_parser.hpp.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <fewest/io/queries.hpp>

#include "grid/terrain/terrain.hpp"
#include "io/input/line_stream.hpp"
#include "io/provenance.hpp"
#include "io/routes/query_parser.hpp"
#include "text/diagnostics.hpp"

namespace fewest::io {
namespace {

// A scenario's costs are for a point that takes diagonal steps of the square root of 2, and cuts no corner.
bool scenario_costs_apply(const grid::Reading& reading, const QueryOptions& options) {
  constexpr double typed_precision = 1e-6;  // 1.414214 will do.
  const grid::Rules& rules = options.rules;
  const bool is_octile = rules.diagonals == grid::Diagonals::strict &&
                         std::abs(rules.diagonal_cost - std::numbers::sqrt2) < typed_precision;
  const bool is_a_plain_point = rules.radius < 1 && !grid::Terrain::is_needed_for(rules) && !rules.snap;
  return is_octile && is_a_plain_point && !options.nearest && !options.any_angle &&
         !provenance_of(reading).asked_for_weights;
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
        parser_(input.name(), coordinates, scenario_costs_apply(coordinates.reading(), options)),
        budgets_(options.budgets) {
    if (options.any_angle) parser_.keep_fractions();
  }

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
    const std::size_t before = entries.size();
    parser_.parse(line, entries);
    entries_read_ += entries.size() - before;
  }

  LineStream lines_;
  QueryParser parser_;
  Options budgets_;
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
