// The public AnyAngleRouter and its jobs. They put the ends on the lattice, and have an AngleFinder answer.
#include <algorithm>
#include <utility>

#include <fewest/grid/any_angle.hpp>

#include "grid/any_angle/angle_tables.hpp"
#include "grid/any_angle/ends.hpp"
#include "grid/any_angle/sight.hpp"
#include "grid/index/index_data.hpp"
#include "grid/jobs/finder_lender.hpp"
#include "grid/router/batch.hpp"
#include "grid/snap.hpp"
#include "platform/threads.hpp"
#include "support/slices.hpp"

namespace fewest::grid {

struct AnyAngleJob::State {
  std::shared_ptr<FinderLender<AngleFinder>> lender{};  // Null once the job has ended.
  std::vector<Position> starts{}, goals{};
  bool or_nearest = false;
  Prepare prepare{};
  DatedIndex index{};

  std::shared_ptr<AngleFinder> finder{};   // From its first slice to its last.
  const AngleFinder* last_used = nullptr;  // That finder, or the one for its water.
  std::vector<Spot> start_spots{}, goal_spots{};
  AnyAngleRoute route{.status = Status::time_limit, .algorithm = "none"};

  void run(const Options& options) {
    if (!finder) {
      finder = lender->lend();
      finder->use(index);
    }
    find_spots(finder->map().open, starts, "the start", start_spots);  // The map may have been assigned a smaller one.
    find_spots(finder->map().open, goals, "the goal", goal_spots);
    AngleFinder& in_use = finder->for_starts(start_spots);
    if (std::exchange(last_used, nullptr) != &in_use) in_use.begin_a_job();  // Also after an exception.
    in_use.go_on({start_spots, goal_spots, or_nearest, Occasion{prepare}}, route, options);
    last_used = &in_use;
    if (!support::is_a_pause(route.status)) *this = {.route = std::move(route)};
  }
};

AnyAngleJob::AnyAngleJob() = default;
AnyAngleJob::AnyAngleJob(AnyAngleJob&&) noexcept = default;
AnyAngleJob& AnyAngleJob::operator=(AnyAngleJob&&) noexcept = default;
AnyAngleJob::~AnyAngleJob() = default;

bool AnyAngleJob::has_ended() const { return !state_ || !state_->lender; }

const AnyAngleRoute& AnyAngleJob::result() const {
  static const AnyAngleRoute of_no_job{.status = Status::cancelled, .algorithm = "none"};
  return state_ ? state_->route : of_no_job;
}

bool AnyAngleJob::run(const Options& options) {
  if (!has_ended()) state_->run(options);
  return has_ended();
}

struct AnyAngleRouter::Impl {
  std::shared_ptr<MapHandle> map;
  Rules rules;
  Announcement announced{};
  AngleFinders finders{map, rules};
  std::shared_ptr<FinderLender<AngleFinder>> lender{};  // Made for the first job.
  std::vector<Spot> starts{}, goals{};                  // Of the call in hand.

  [[nodiscard]] const Layout& layout() const { return map->data().open; }

  // Returns the finder for them.
  AngleFinder& take_ends(const AnyAngleEnds& from, const AnyAngleEnds& to) {
    find_spots(layout(), from.positions(), "the start", starts);
    find_spots(layout(), to.positions(), "the goal", goals);
    return finders[0].for_starts(starts);
  }

  [[nodiscard]] std::vector<SpotQuery> on_the_lattice(std::span<const AnyAngleQuery> queries) const {
    std::vector<SpotQuery> placed;
    placed.reserve(queries.size());
    for (const auto& [start, goal, nearest] : queries)
      placed.push_back({spot_at(layout(), start, "the start"), spot_at(layout(), goal, "the goal"), nearest});
    return placed;
  }

  AnyAngleRoute route(const AnyAngleEnds& from, const AnyAngleEnds& to, bool or_nearest, const Options& options) {
    AngleFinder& finder = take_ends(from, to);
    return finder.route({starts, goals, or_nearest, Occasion{rules.prepare, announced.take(1)}}, options);
  }

  AnyAngleJob begin(const AnyAngleEnds& from, const AnyAngleEnds& to, bool or_nearest) {
    take_ends(from, to);
    if (!lender) lender = std::make_shared<FinderLender<AngleFinder>>(map, rules);
    AnyAngleJob job;
    job.state_ = std::make_unique<AnyAngleJob::State>();
    *job.state_ = {lender,
                   {from.positions().begin(), from.positions().end()},
                   {to.positions().begin(), to.positions().end()},
                   or_nearest,
                   rules.prepare,
                   finders[0].given_index()};
    return job;
  }

  void routes(std::span<const AnyAngleQuery> asked, std::function<void(std::size_t, AnyAngleRoute&&)> deliver,
              const Options& options) {
    const std::vector<SpotQuery> queries = on_the_lattice(asked);
    const Forecast forecast = announced.take(queries.size());
    const auto threads =
        static_cast<unsigned>(std::clamp<std::size_t>(queries.size(), 1, platform::thread_count(options)));
    finders.gather(threads);

    const auto pause = [&](std::size_t position, const Options& pause_options) {
      const Occasion occasion{
          rules.prepare, {forecast.queries - position, forecast.is_complete}, queries.size() - position};
      Meter meter(pause_options);
      AnyAngleRoute unused;
      meter.run(unused, [&] { prepare_for_a_stage(finders, queries[position].start, occasion, meter); });
      return meter.stats;
    };
    const auto answer = [&](unsigned thread, std::size_t position, const Options& query_options) {
      const AngleRequest request = queries[position].request();
      return finders[thread].for_starts(request.starts).route(request, query_options);
    };
    run_batch<AnyAngleRoute>({queries.size(), threads, answer, std::move(deliver), pause}, options);
  }
};

AnyAngleRouter::AnyAngleRouter(const Map& map, const Rules& rules)
    : impl_(std::make_unique<Impl>(Impl{MapHandle::of(map), rules_for_any_angle(MapData::of(map), rules)})) {}

AnyAngleRouter::AnyAngleRouter(AnyAngleRouter&&) noexcept = default;
AnyAngleRouter& AnyAngleRouter::operator=(AnyAngleRouter&&) noexcept = default;
AnyAngleRouter::~AnyAngleRouter() = default;

AnyAngleRoute AnyAngleRouter::route(const AnyAngleEnds& from, const AnyAngleEnds& to, const Options& options) {
  return impl_->route(from, to, /*or_nearest=*/false, options);
}

AnyAngleRoute AnyAngleRouter::nearest(const AnyAngleEnds& from, const AnyAngleEnds& to, const Options& options) {
  return impl_->route(from, to, /*or_nearest=*/true, options);
}

AnyAngleJob AnyAngleRouter::begin(const AnyAngleEnds& from, const AnyAngleEnds& to) {
  return impl_->begin(from, to, /*or_nearest=*/false);
}

AnyAngleJob AnyAngleRouter::begin_nearest(const AnyAngleEnds& from, const AnyAngleEnds& to) {
  return impl_->begin(from, to, /*or_nearest=*/true);
}

bool AnyAngleRouter::can_reach(const AnyAngleEnds& from, const AnyAngleEnds& to) {
  return impl_->take_ends(from, to).can_reach(impl_->starts, impl_->goals);
}

bool AnyAngleRouter::in_sight(Position from, Position to) {
  const Spot start = spot_at(impl_->layout(), from, "the position");
  const Spot goal = spot_at(impl_->layout(), to, "the position");
  return is_in_sight(impl_->finders[0].for_starts({&start, 1}).look(), start, goal);
}

std::optional<Position> AnyAngleRouter::snap(Position position) {
  const Spot spot = spot_at(impl_->layout(), position, "the position");
  const BitGrid& open = impl_->finders[0].for_starts({&spot, 1}).look();
  if (touches_an_open_cell(open, spot)) return position_of(spot);
  const std::optional<Cell> cell = nearest_open(open, spot);
  return cell ? std::optional<Position>(*cell) : std::nullopt;
}

std::vector<AnyAngleRoute> AnyAngleRouter::routes(std::span<const AnyAngleQuery> queries, const Options& options) {
  std::vector<AnyAngleRoute> all(queries.size(), {.status = Status::cancelled, .algorithm = "none"});
  impl_->routes(
      queries, [&](std::size_t position, AnyAngleRoute&& route) { all[position] = std::move(route); }, options);
  return all;
}

void AnyAngleRouter::for_each_route(std::span<const AnyAngleQuery> queries,
                                    const std::function<void(std::size_t, const AnyAngleRoute&)>& receive,
                                    const Options& options) {
  impl_->routes(queries, receive, options);
}

Costs AnyAngleRouter::costs(std::span<const AnyAngleQuery> queries, const Options& options) {
  const std::vector<SpotQuery> placed = impl_->on_the_lattice(queries);
  return find_angle_costs(impl_->finders, placed, impl_->announced.take(queries.size()), options);
}

Costs AnyAngleRouter::matrix(const AnyAngleEnds& from, const AnyAngleEnds& to, const Options& options) {
  impl_->take_ends(from, to);
  return find_angle_matrix(impl_->finders, impl_->starts, impl_->goals, options);
}

void AnyAngleRouter::use(const Index& index) {
  const auto& data = IndexData::of(index);
  if (!data) return;
  AngleFinder& finder = impl_->finders[0];
  finder.look();
  require_match(data->signature, Signature::for_any_angle(finder.map(), impl_->rules));
  if (data->parts.angles) finder.use({data->parts.angles, finder.cache().edits().now()});
}

void AnyAngleRouter::expect(std::uint64_t queries) { impl_->announced.expect(queries); }

}  // namespace fewest::grid
