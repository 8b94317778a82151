#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <memory>
#include <numbers>
#include <optional>
#include <ranges>
#include <span>
#include <string_view>
#include <vector>

#include <fewest/grid/field.hpp>
#include <fewest/grid/index.hpp>
#include <fewest/grid/job.hpp>
#include <fewest/grid/map.hpp>
#include <fewest/grid/rules.hpp>
#include <fewest/search/error.hpp>
#include <fewest/search/method.hpp>
#include <fewest/search/options.hpp>
#include <fewest/search/result.hpp>

namespace fewest::grid {

/// The starts or the goals of a query: `{row, col}`, a Cell, or a list or range of cells.
class Ends {
 public:
  // NOLINTBEGIN(google-explicit-constructor): converting is this type's purpose.
  Ends(int row, int col) : one_{row, col} {}
  Ends(Cell cell) : one_(cell) {}
  Ends(std::initializer_list<Cell> cells) : many_(cells), is_one_(false) {}

  template <std::ranges::input_range Range>
    requires std::convertible_to<std::ranges::range_reference_t<Range>, Cell>
  Ends(Range&& cells) : is_one_(false) {
    for (const Cell cell : cells) many_.push_back(cell);
  }
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] std::span<const Cell> cells() const { return is_one_ ? std::span(&one_, 1) : std::span(many_); }

 private:
  Cell one_;
  std::vector<Cell> many_;
  bool is_one_ = true;
};

/// A Router's answer.
struct Route {
  Status status = Status::unreachable;
  double cost = 0;  ///< It is 0 too if there is no route, so test the route first.
  bool optimal = false;
  Stats stats{};
  std::string_view algorithm{};   ///< The name of the method that answered.
  std::vector<Cell> waypoints{};  ///< The start, each turn and the goal; empty unless found.
  bool nearest = false;           ///< The route ends at the nearest cell to a goal that it could not reach.
  bool snapped = false;           ///< Rules::snap moved one of its two ends; or, if there is no route, any end.

  [[nodiscard]] std::int64_t length() const;      ///< In steps.
  [[nodiscard]] std::vector<Cell> cells() const;  ///< Every cell from the start to the goal.

  /// Calls `visit(cell)` for each of cells() in turn, without storing them.
  void for_each_cell(auto&& visit) const {
    if (waypoints.empty()) return;
    Cell at = waypoints.front();
    visit(Cell(at));
    for (const Cell turn : waypoints) {
      while (at != turn) {
        at.row += (turn.row > at.row ? 1 : 0) - (turn.row < at.row ? 1 : 0);
        at.col += (turn.col > at.col ? 1 : 0) - (turn.col < at.col ? 1 : 0);
        visit(Cell(at));
      }
    }
  }

  explicit operator bool() const { return status == Status::found; }
};

/// One of many routes that are asked for at once.
struct RouteQuery {
  Cell start{};
  Cell goal{};
  bool nearest = false;  ///< Answer it as Router::nearest() does.
};

/// The costs of many routes, without the routes.
struct Costs {
  Status status = Status::unreachable;  ///< Unless it is `complete`, there are no values.
  Stats stats{};
  std::string_view algorithm{};  ///< The name of the method that found the most of them.
  std::size_t rows = 0;          ///< One for each start of a matrix, or for each query.
  std::size_t cols = 0;          ///< One for each goal of a matrix, or just one.
  std::vector<double> values{};  ///< Row by row. Infinity where there is no route, or where an end is blocked.

  /// Throws Error outside the table, and if a budget left it without values.
  [[nodiscard]] double at(std::size_t row, std::size_t col = 0) const {
    if (row >= rows || col >= cols || values.size() != rows * cols) throw Error("the table has no such cost");
    return values[row * cols + col];
  }

  explicit operator bool() const { return status == Status::complete; }
};

/// The cells that lie on some cheapest route.
struct ShortestCells {
  Status status = Status::unreachable;  ///< As a Route's.
  double cost = 0;
  Stats stats{};
  std::vector<Cell> cells{};  ///< In reading order; empty unless found.

  explicit operator bool() const { return status == Status::found; }
};

/// Answers queries on one map under one set of rules, by the fastest exact method for each. It
/// keeps its scratch memory from one query to the next. One call at a time.
class Router {
 public:
  explicit Router(const Map& map, const Rules& rules = {});  ///< Throws Error for rules out of range.
  explicit Router(const Map&& map, const Rules& rules = {}) = delete;

  /// A router that finds its routes by the given method; its fields are found as usual. Also throws
  /// Error for a method that cannot serve the map.
  Router(const Map& map, const Rules& rules, Method method);
  Router(const Map&& map, const Rules& rules, Method method) = delete;

  Router(Router&&) noexcept;
  Router& operator=(Router&&) noexcept;
  ~Router();

  /// The cheapest route from any start to any goal. Blocked ends are passed over while another is
  /// open. Throws Error if an end is outside the map, or if there is no start or no goal.
  Route route(const Ends& from, const Ends& to, const Options& options = {});

  /// The same, but if no goal can be reached it goes to the reachable cell nearest to one in a
  /// straight line; of several, the cheapest.
  Route nearest(const Ends& from, const Ends& to, const Options& options = {});

  /// route() and nearest() as jobs. Nothing is searched until the job is run, and then by the fastest method
  /// whatever this router's is.
  [[nodiscard]] RouteJob begin(const Ends& from, const Ends& to);
  [[nodiscard]] RouteJob begin_nearest(const Ends& from, const Ends& to);

  /// All the cheapest routes at once. Costs that differ by less than one part in 10^11 count as equal.
  ShortestCells on_shortest(const Ends& from, const Ends& to, const Options& options = {});

  /// Whether route() would find one. The first call after an edit takes a pass over the map's bits, and
  /// the others no search at all. Throws Error as route() does.
  bool can_reach(const Ends& from, const Ends& to);

  /// Whether the straight line between the centres of two cells crosses only cells that the unit can
  /// stand on. It may touch a wall's corner, but not pass between two walls that meet at one. Throws Error
  /// if a cell is outside the map.
  bool in_sight(Cell from, Cell to);

  /// The cell itself if the unit can stand on it, or else the nearest such cell in a straight line; of several, the
  /// first in reading order. Nothing if there is none. Throws Error outside the map.
  std::optional<Cell> snap(Cell cell);

  /// A route for each query, found on Options::threads threads. Each query has the whole of each
  /// budget. Throws Error, before any search, if an end is outside the map.
  std::vector<Route> routes(std::span<const RouteQuery> queries, const Options& options = {});

  /// The same, but each route is handed to `receive` with its query's position, and is not kept. The
  /// calls come in order and one at a time, never during Options::progress, from any of the threads.
  /// After a cancel, no more queries are begun.
  void for_each_route(std::span<const RouteQuery> queries,
                      const std::function<void(std::size_t, const Route&)>& receive, const Options& options = {});

  /// The cost of the cheapest route, or infinity if there is none. With an index this is several
  /// times faster than route(). Throws Error if an end is outside the map.
  double cost(Cell start, Cell goal);

  /// The same for each query, on Options::threads threads. The budgets are for the whole call.
  Costs costs(std::span<const RouteQuery> queries, const Options& options = {});

  /// The cost from each start to each goal, by routes, fields or an index, whichever is least work.
  /// Threads and budgets are as for costs(). Throws Error as route() does, and past 2^30 pairs.
  Costs matrix(const Ends& from, const Ends& to, const Options& options = {});

  /// Answers from this index until the map is assigned to, whatever Rules::prepare says. Edits are followed,
  /// and leave `index` itself as it is. An empty one changes nothing. Throws Error, with the code
  /// `mismatch`, unless it was built under the same rules for a map with the same cells and weights.
  void use(const Index& index);

  /// Sends each event of the routes to come to `observer`; an empty one ends that. Only the generic
  /// engine has events, so those routes are found by it, on one thread. Throws Error for Algorithm::jps.
  void observe(EventObserver<Cell> observer);

  /// The method that the next route will be found by. Its algorithm is `automatic` for the tuned searches.
  [[nodiscard]] Method method() const;

  /// Says that about this many more routes will be asked for, which lets Prepare::automatic decide sooner.
  void expect(std::uint64_t queries);

  /// Fills `field` with the distances from the nearest start, as far as `max_distance`.
  void field(const Ends& from, Field& field, const Options& options = {},
             double max_distance = std::numeric_limits<double>::infinity());

  /// The same with the distances to the nearest goal, for a crowd to follow. They differ only on a map
  /// with weights, under StepCost::enter.
  void field_to(const Ends& to, Field& field, const Options& options = {},
                double max_distance = std::numeric_limits<double>::infinity());

  /// field() and field_to() as jobs. A job reuses the memory of a `spare` field.
  [[nodiscard]] FieldJob begin_field(const Ends& from, double max_distance = std::numeric_limits<double>::infinity(),
                                     Field spare = {});
  [[nodiscard]] FieldJob begin_field_to(const Ends& to, double max_distance = std::numeric_limits<double>::infinity(),
                                        Field spare = {});

  /// Makes a field what filling it again would, by mending only what the edits since then have changed.
  /// If `max_time` or `max_nodes` stops it, the field is empty, and the next call goes on from there. One that
  /// was filled from another map or under other rules is filled afresh. Throws Error if it was never filled.
  void repair(Field& field, const Options& options = {});

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace fewest::grid
