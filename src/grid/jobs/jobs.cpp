// The public jobs. The searches themselves can stop and go on, so a job only keeps one, and adds up its slices.
#include <utility>
#include <vector>

#include "grid/jobs/job_site.hpp"
#include "grid/router/query.hpp"
#include "support/slices.hpp"

namespace fewest::grid {

struct RouteJob::State {
  std::shared_ptr<FinderLender<RouteFinder>> site{};  // Null once the job has ended.
  std::vector<Cell> starts{}, goals{};
  bool or_nearest = false;
  GivenIndex index{};

  std::shared_ptr<RouteFinder> finder{};   // From its first slice to its last.
  const RouteFinder* last_used = nullptr;  // That finder, or the one for its water.
  Route route{.status = Status::time_limit, .algorithm = "none"};

  void run(const Options& options) {
    if (!finder) {
      finder = site->lend();
      finder->use(index);
    }
    require_ends(finder->map().open, starts, "the start");  // The map may have been assigned a smaller one.
    require_ends(finder->map().open, goals, "the goal");
    RouteFinder& in_use = finder->for_starts(starts);
    if (std::exchange(last_used, nullptr) != &in_use) in_use.begin_a_job();  // Also after an exception.
    in_use.go_on({starts, goals, or_nearest}, route, options);
    last_used = &in_use;
    if (!support::is_a_pause(route.status)) *this = {.route = std::move(route)};
  }
};

RouteJob::RouteJob() = default;
RouteJob::RouteJob(RouteJob&&) noexcept = default;
RouteJob& RouteJob::operator=(RouteJob&&) noexcept = default;
RouteJob::~RouteJob() = default;

bool RouteJob::has_ended() const { return !state_ || !state_->site; }

const Route& RouteJob::result() const {
  static const Route of_no_job{.status = Status::cancelled, .algorithm = "none"};
  return state_ ? state_->route : of_no_job;
}

bool RouteJob::run(const Options& options) {
  if (!has_ended()) state_->run(options);
  return has_ended();
}

// It has a finder only to get the map's cache from.
struct FieldJob::State {
  std::unique_ptr<RouteFinder> finder;
};

FieldJob::FieldJob() { field_.status = Status::cancelled; }
FieldJob::FieldJob(FieldJob&&) noexcept = default;
FieldJob& FieldJob::operator=(FieldJob&&) noexcept = default;
FieldJob::~FieldJob() = default;

bool FieldJob::run(const Options& options) {
  if (has_ended()) return true;
  const Stats earlier = field_.stats;
  advance_field(*state_->finder, field_, options, true);
  field_.stats = support::sum_of_slices(earlier, field_.stats);
  if (!support::is_a_pause(field_.status)) state_.reset();
  return has_ended();
}

namespace detail {

RouteJob JobSite::begin_route(std::span<const Cell> starts, std::span<const Cell> goals, bool or_nearest,
                              GivenIndex index) {
  require_ends(map().open, starts, "the start");
  require_ends(map().open, goals, "the goal");
  RouteJob job;
  job.state_ = std::make_unique<RouteJob::State>();
  *job.state_ = {
      shared_from_this(), {starts.begin(), starts.end()}, {goals.begin(), goals.end()}, or_nearest, std::move(index)};
  return job;
}

FieldJob JobSite::begin_field(const FieldRequest& request, Field spare) {
  ask_for_field(map().open, request, spare);
  spare.status = Status::time_limit;
  spare.stats = {};
  spare.algorithm = "none";
  FieldJob job;
  job.state_ = std::make_unique<FieldJob::State>(FieldJob::State{new_finder()});
  job.field_ = std::move(spare);
  return job;
}

}  // namespace detail
}  // namespace fewest::grid
