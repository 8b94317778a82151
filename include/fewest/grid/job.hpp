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
/// Edits cost a job only the work that they spoil. But each one may make it begin again if its route costs over 10^12
/// times as much as one of its steps.
class RouteJob {
 public:
  RouteJob();  ///< It has ended, with the status `cancelled`.
  RouteJob(RouteJob&&) noexcept;
  RouteJob& operator=(RouteJob&&) noexcept;
  ~RouteJob();

  /// Goes on until Options::max_time or max_nodes is spent, and returns has_ended(). It may pass them by a batch
  /// of up to 1,024 nodes, or by set-up that is a pass over the map, as the first query under a set of rules needs.
  /// The other budgets end the job. Throws Error if the map has been assigned one that an end is outside.
  bool run(const Options& options = {});

  [[nodiscard]] bool has_ended() const;

  /// Until the job has ended it is false, with the budget that paused it as its status. Its statistics add up the runs.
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
  [[nodiscard]] bool has_ended() const { return !state_; }

  /// It is empty until the job has ended. Then it may be moved away, or given to Router::repair().
  [[nodiscard]] const Field& result() const { return field_; }
  [[nodiscard]] Field& result() { return field_; }

 private:
  friend class detail::JobSite;
  struct State;
  std::unique_ptr<State> state_;  // Null once it has ended.
  Field field_;
};

}  // namespace fewest::grid
