// Searches that run for a budget and go on later, as a game's frame needs.
#pragma once

#include <memory>

#include <fewest/grid/field.hpp>
#include <fewest/search/options.hpp>

namespace fewest::grid {

struct Route;

namespace detail {
class JobSite;
}

/// A route that is being found, from Router::begin(). Any number of jobs may be open. Each holds only the
/// memory that its search has touched, and none but its result once it has ended.
///
/// A job may outlive its router. Different jobs may run on different threads, and a run counts as a query
/// of the map. Between two runs the map may be edited: the result is right for the map as it is when the job ends.
class RouteJob {
 public:
  RouteJob();  ///< It has ended, with the status `cancelled`.
  RouteJob(RouteJob&&) noexcept;
  RouteJob& operator=(RouteJob&&) noexcept;
  ~RouteJob();

  /// Goes on for at most Options::max_time and max_nodes, and returns has_ended(). The other budgets are for the whole
  /// job, and end it. Throws Error if the map has been assigned one that an end is outside.
  bool run(const Options& options = {});

  [[nodiscard]] bool has_ended() const;

  /// Until the job has ended its status is `time_limit` or `node_limit`. Its statistics are of all the runs so far.
  [[nodiscard]] const Route& result() const;

 private:
  friend class detail::JobSite;
  struct State;
  std::unique_ptr<State> state_;
};

/// The same for a field, from Router::begin_field() or begin_field_to().
class FieldJob {
 public:
  FieldJob();
  FieldJob(FieldJob&&) noexcept;
  FieldJob& operator=(FieldJob&&) noexcept;
  ~FieldJob();

  bool run(const Options& options = {});
  [[nodiscard]] bool has_ended() const;

  /// It is empty until the job has ended. Then it may be moved away, or given to Router::repair().
  [[nodiscard]] const Field& result() const;
  [[nodiscard]] Field& result();

 private:
  friend class detail::JobSite;
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace fewest::grid
