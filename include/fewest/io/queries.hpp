#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <fewest/grid/router.hpp>
#include <fewest/io/coordinates.hpp>
#include <fewest/io/input.hpp>
#include <fewest/search/error.hpp>

namespace fewest::io {

/// One line of a file of queries.
struct QueryEntry {
  grid::Cell start{};  ///< On the map.
  grid::Cell goal{};
  /// The cost that a scenario gives, if the query is to be answered under the rules that scenarios assume.
  std::optional<double> expected{};
  std::optional<Diagnostic> error{};      ///< The line is bad, and has no query.
  std::vector<Diagnostic> diagnostics{};  ///< Warnings about this line or the heading. Each is given once.
  /// The two ends again. With QueryOptions::any_angle they keep their fractions, and the cells are those that hold
  /// them.
  grid::Position start_position{};
  grid::Position goal_position{};

  /// Whether the route was found and has the expected cost, within the rounding of published scenarios.
  [[nodiscard]] bool matches(const grid::Route& route) const;
};

/// How the queries will be answered, which decides whether a scenario's costs apply to them.
struct QueryOptions {
  grid::Rules rules{};     ///< The Router's.
  bool nearest = false;    ///< By Router::nearest().
  Options budgets{};       ///< The time, cancel and progress for each call of QueryReader::next().
  bool any_angle = false;  ///< By an AnyAngleRouter, so places may have fractions of a cell.
};

/// Reads a Moving AI scenario, or two places on each line, as the lines arrive. A bad line spoils no other.
/// A heading such as "id,x1,y1,x2,y2" says which columns hold the places, and overrules the order of the axes.
class QueryReader {
 public:
  /// The coordinates' Reading must outlive it. Throws Error if the input cannot be opened.
  QueryReader(const Input& input, const Coordinates& coordinates, const QueryOptions& options = {});
  QueryReader(QueryReader&&) noexcept;
  QueryReader& operator=(QueryReader&&) noexcept;
  ~QueryReader();

  /// The queries that have arrived, in order. It waits for at least one, and is empty only when
  /// reading has ended. Throws Error if the input cannot be read, has an ambiguous heading, or ends without any query.
  std::vector<QueryEntry> next();

  /// `complete`, unless a budget has ended the reading.
  [[nodiscard]] Status status() const;

  /// About how many queries there are in all, going by the input's size. A pipe does not tell.
  [[nodiscard]] std::optional<std::uint64_t> estimated_count() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace fewest::io
