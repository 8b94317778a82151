// The shortest routes for a unit that moves in straight lines in any direction.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <string_view>
#include <vector>

#include <fewest/grid/index.hpp>
#include <fewest/grid/map.hpp>
#include <fewest/grid/position.hpp>
#include <fewest/grid/router.hpp>
#include <fewest/grid/rules.hpp>
#include <fewest/search/options.hpp>
#include <fewest/search/result.hpp>

namespace fewest::grid {

/// The starts or the goals of a query: `{row, col}`, a Position or a Cell, or a list or range of those.
class AnyAngleEnds {
 public:
  // NOLINTBEGIN(google-explicit-constructor): converting is this type's purpose.
  AnyAngleEnds(double row, double col) : one_(row, col) {}
  AnyAngleEnds(Position position) : one_(position) {}
  AnyAngleEnds(std::same_as<Cell> auto cell) : one_(cell) {}
  AnyAngleEnds(std::initializer_list<Position> positions) : many_(positions), is_one_(false) {}

  template <std::ranges::input_range Range>
    requires std::convertible_to<std::ranges::range_reference_t<Range>, Position>
  AnyAngleEnds(Range&& positions) : is_one_(false) {
    for (const Position position : positions) many_.push_back(position);
  }
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] std::span<const Position> positions() const { return is_one_ ? std::span(&one_, 1) : std::span(many_); }

 private:
  Position one_;
  std::vector<Position> many_;
  bool is_one_ = true;
};

/// An AnyAngleRouter's answer.
struct AnyAngleRoute {
  Status status = Status::unreachable;
  double cost = 0;  ///< Its length, in cells.
  bool optimal = false;
  Stats stats{};
  std::string_view algorithm{};  ///< The name of the method that answered.
  /// The start, each corner of a wall that it turns at, and the goal. There is one if the start is the goal, and
  /// none unless it was found.
  std::vector<Position> waypoints{};
  bool nearest = false;  ///< The route ends at the nearest cell to a goal that it could not reach.
  bool snapped = false;  ///< Rules::snap moved one of its two ends; or, if there is no route, any end.

  explicit operator bool() const { return status == Status::found; }
};

/// One of many routes that are asked for at once.
struct AnyAngleQuery {
  Position start{};
  Position goal{};
  bool nearest = false;  ///< Answer it as AnyAngleRouter::nearest() does.
};

/// A route that is being found, from AnyAngleRouter::begin(). It is used as a RouteJob is, and follows edits too.
class AnyAngleJob {
 public:
  AnyAngleJob();  ///< It has ended, with the status `cancelled`.
  AnyAngleJob(AnyAngleJob&&) noexcept;
  AnyAngleJob& operator=(AnyAngleJob&&) noexcept;
  ~AnyAngleJob();

  /// Goes on until Options::max_time or max_nodes is spent, and returns has_ended(). It may pass them by one look
  /// round from a corner, or by set-up, which after an edit is a pass over the corners that it has reached.
  /// If edits keep undoing all that its runs do, it passes them by more and more nodes, until it gets on again.
  /// The other budgets end the job. Throws Error if the map now has weights, or if an end is now outside it.
  bool run(const Options& options = {});

  [[nodiscard]] bool has_ended() const;

  /// Until the job has ended it is false, with the budget that paused it as its status. Its statistics add up the runs.
  [[nodiscard]] const AnyAngleRoute& result() const;

 private:
  friend class AnyAngleRouter;
  struct State;
  std::unique_ptr<State> state_;
};

/// Finds the true shortest routes on a map without weights. The unit is a point, and a blocked cell is a square of
/// side 1. A route may touch walls, but stays on the map, and never passes between two blocked cells that share an
/// edge or a corner. An end is blocked if it touches no open cell.
///
/// Its calls work as those of Router with the same names, with positions for cells. It keeps what
/// it has learnt of the map from one query to the next, and follows edits. One call at a time.
class AnyAngleRouter {
 public:
  /// It obeys the rules' `radius`, `prepare`, `snap` and forbidden kinds of ground, and passes over those about steps.
  /// This and each query throw Error, with the code `unsupported`, if the map has weights or the rules add any.
  explicit AnyAngleRouter(const Map& map, const Rules& rules = {});
  explicit AnyAngleRouter(const Map&& map, const Rules& rules = {}) = delete;

  AnyAngleRouter(AnyAngleRouter&&) noexcept;
  AnyAngleRouter& operator=(AnyAngleRouter&&) noexcept;
  ~AnyAngleRouter();

  /// The shortest route from any start to any goal. Blocked ends are passed over while another is open.
  AnyAngleRoute route(const AnyAngleEnds& from, const AnyAngleEnds& to, const Options& options = {});

  /// The same, but if no goal can be reached it goes to the centre of a reachable cell: the one nearest to a goal in
  /// a straight line, and of several, the one with the shortest route.
  AnyAngleRoute nearest(const AnyAngleEnds& from, const AnyAngleEnds& to, const Options& options = {});

  /// route() and nearest() as jobs. Nothing is searched until the job is run.
  [[nodiscard]] AnyAngleJob begin(const AnyAngleEnds& from, const AnyAngleEnds& to);
  [[nodiscard]] AnyAngleJob begin_nearest(const AnyAngleEnds& from, const AnyAngleEnds& to);

  /// Whether route() would find one.
  bool can_reach(const AnyAngleEnds& from, const AnyAngleEnds& to);

  /// Whether the unit can go straight from one position to the other.
  bool in_sight(Position from, Position to);

  /// The position itself, rounded, if it is not blocked. Otherwise the nearest centre of a cell that the unit can
  /// stand on; of several, the first in reading order. Nothing if there is none.
  std::optional<Position> snap(Position position);

  /// A route for each query, on Options::threads threads, as by Router::routes() and Router::for_each_route().
  std::vector<AnyAngleRoute> routes(std::span<const AnyAngleQuery> queries, const Options& options = {});
  void for_each_route(std::span<const AnyAngleQuery> queries,
                      const std::function<void(std::size_t, const AnyAngleRoute&)>& receive,
                      const Options& options = {});

  /// Lengths without routes, for each query or from each start to each goal. The budgets are for the whole call.
  Costs costs(std::span<const AnyAngleQuery> queries, const Options& options = {});
  Costs matrix(const AnyAngleEnds& from, const AnyAngleEnds& to, const Options& options = {});

  /// Answers from an index that Index::build_any_angle() made, for as long as no cell that was blocked then is open.
  /// An empty one changes nothing. Throws Error, with the code `mismatch`, if it is for another map or other rules.
  void use(const Index& index);

  /// Says that about this many more routes will be asked for, which lets Prepare::automatic decide sooner.
  void expect(std::uint64_t queries);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace fewest::grid
