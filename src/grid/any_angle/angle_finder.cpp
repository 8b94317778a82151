#include "grid/any_angle/angle_finder.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include <fewest/search/error.hpp>

#include "grid/any_angle/ends.hpp"
#include "grid/any_angle/sight.hpp"
#include "grid/snap.hpp"
#include "support/slices.hpp"

namespace fewest::grid {
namespace {

// A job's slice cannot stop in the labels, so it takes them only for so many ends.
constexpr std::size_t most_ends_for_labels_in_a_slice = 16;

[[noreturn]] void refuse_weights(const char* whose, const char* option, const char* purpose = "") {
  throw Error(ErrorCode::unsupported,
              std::string("any-angle routes cannot have ") + whose +
                  ", because the cheapest would bend wherever the weight changes, and no method finds that exactly",
              {{.option = option, .purpose = purpose, .leave_out = true}, {.option = "any_angle", .leave_out = true}});
}

void require_no_weights(const MapData& map) {
  if (map.weights.any()) refuse_weights("a map with weights", "weights", "and say which values are walls");
}

bool is_in_the_water(const MapData& map, Spot spot) {
  return map.water && touches_an_open_cell(MapData::of(*map.water).open, spot) && !touches_an_open_cell(map.open, spot);
}

}  // namespace

Rules rules_for_any_angle(const MapData& map, const Rules& rules) {
  Terrain::require_valid(rules);
  require_no_weights(map);
  const Rules kept{
      .radius = rules.radius, .prepare = rules.prepare, .kind_weights = rules.kind_weights, .snap = rules.snap};
  if (Terrain::may_add_weights(kept)) refuse_weights("kinds of ground with weights", "kind_weights");
  if (Terrain::may_add_weights(rules)) refuse_weights("the weights that inflation adds", "inflate");
  return kept;
}

AngleFinder::AngleFinder(std::shared_ptr<MapHandle> map, const Rules& rules, const Thresholds& thresholds)
    : map_(std::move(map)),
      rules_(rules),
      thresholds_(thresholds),
      cache_(SharedCache::of(map_->data(), rules)),
      map_generation_(map_->generation()),
      seen_(cache_->edits().now()) {}

AngleFinder& AngleFinder::for_starts(std::span<const Spot> starts) {
  const MapData& map = map_->data();
  const auto is_water = [&](Spot spot) { return is_in_the_water(map, spot); };
  const auto is_land = [&](Spot spot) { return touches_an_open_cell(map.open, spot); };
  if (!map.water || std::ranges::none_of(starts, is_water) || std::ranges::any_of(starts, is_land)) return *this;
  require_no_weights(map);
  const bool is_for_this_map = in_water_ && &in_water_->map_->data() == &MapData::of(*map.water);
  if (!is_for_this_map) in_water_ = std::make_unique<AngleFinder>(MapHandle::of(*map.water), rules_, thresholds_);
  in_water_->is_in_water_ = true;
  return *in_water_;
}

const BitGrid* AngleFinder::look(Meter& meter) {
  require_no_weights(map_->data());
  if (map_generation_ != map_->generation()) {
    cache_ = SharedCache::of(map_->data(), rules_);
    map_generation_ = map_->generation();
  }
  const auto view = cache_->view(meter);
  if (!view) return nullptr;
  const EditLog& edits = cache_->edits();
  edited_.clear();
  if (edits.now() != seen_ && !edits.since(seen_, edited_)) {  // It is another map.
    search_.forget_all();
    attempt_.is_under_way = false;
    shared_indexes_seen_ = 0;
  }
  seen_ = edits.now();
  if (!edited_.empty()) search_.forget(edited_);
  given_.catch_up(view->open, edits);
  fetch_the_shared_index(view->open);
  return &view->open;
}

const BitGrid& AngleFinder::look() {
  Meter meter;
  return *look(meter);
}

void AngleFinder::fetch_the_shared_index(const BitGrid& open) {
  if (rules_.prepare == Prepare::never) return;
  const AngleIndexer& indexer = cache_->angle_indexer();
  if (const std::uint64_t made = indexer.indexes_made(); std::exchange(shared_indexes_seen_, made) != made)
    shared_ = indexer.latest();
  shared_.catch_up(open, cache_->edits());
}

std::shared_ptr<const AngleIndex> AngleFinder::exact_index() const {
  return given_.is_exact() ? given_.share() : shared_.is_exact() ? shared_.share() : nullptr;
}

// A graph may have been all that an earlier query's memory had room for.
void AngleFinder::prepare(const BitGrid& open, const Occasion& occasion, Meter& meter) {
  const bool has_labels = shared_.is_exact() && shared_.get()->labels;
  if (rules_.prepare == Prepare::never || given_.is_exact() || has_labels) return;
  cache_->angle_indexer().prepare(open, seen_, occasion, thresholds_, meter);
  fetch_the_shared_index(open);
}

void AngleFinder::record_search(const Stats& stats, std::uint64_t rows_swept_before) {
  constexpr Work work_of_a_corner = 25, work_of_an_edge = 5, work_of_a_row = 4;
  if (rules_.prepare == Prepare::never) return;
  cache_->angle_indexer().record_search(stats.expanded * work_of_a_corner + stats.generated * work_of_an_edge +
                                        (search_.rows_swept() - rows_swept_before) * work_of_a_row);
}

// An end in the water stays in it, and any other goes to land, whatever the query's other ends are.
std::optional<Spot> AngleFinder::usable(const BitGrid& open, Spot end) const {
  if (touches_an_open_cell(open, end)) return end;
  const bool snaps =
      rules_.snap && (is_in_water_ ? touches_an_open_cell(map().open, end) : !is_in_the_water(map(), end));
  const std::optional<Cell> cell = snaps ? nearest_open(open, end) : std::nullopt;
  return cell ? std::optional(centre_of(*cell)) : std::nullopt;
}

void AngleFinder::keep_usable(const BitGrid& open, std::span<const Spot> ends, std::vector<Spot>& kept, Meter& meter) {
  kept.clear();
  for (const Spot end : ends) {
    const std::optional<Spot> used = usable(open, end);
    if (used) kept.push_back(*used);
    if (used == end) continue;
    attempt_.was_an_end_moved = attempt_.was_an_end_moved || used;
    if (!meter.alive()) return;
  }
  std::ranges::sort(kept);
  kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
}

// Says in the route's status if they are all blocked. False if no start is usable, or if the meter stopped.
bool AngleFinder::find_ends(const BitGrid& open, const AngleRequest& request, AnyAngleRoute& route, Meter& meter) {
  attempt_.was_an_end_moved = attempt_.is_to_the_nearest = false;
  keep_usable(open, request.starts, starts_, meter);
  keep_usable(open, request.goals, goals_, meter);
  if (goals_.empty()) route.status = Status::blocked_goal;
  if (starts_.empty()) route.status = Status::blocked_start;
  return !starts_.empty() && !meter.stopped();
}

const Regions* AngleFinder::exact_regions(Meter& meter) {
  return cache_->regions().exact(cache_->view(meter).value(), meter);
}

bool AngleFinder::can_reach(std::span<const Spot> starts, std::span<const Spot> goals) {
  Meter meter;
  AnyAngleRoute unused;
  const BitGrid& open = look();
  return find_ends(open, {starts, goals}, unused, meter) && !goals_.empty() &&
         may_join(*exact_regions(meter), open, starts_, goals_);
}

AnyAngleRoute AngleFinder::route(const AngleRequest& request, const Options& options) {
  attempt_ = {};
  Meter meter(options);
  AnyAngleRoute route{.algorithm = "none"};
  meter.run(route, [&] { pursue(request, route, meter); });
  conclude(request, route);
  return route;
}

void AngleFinder::go_on(const AngleRequest& request, AnyAngleRoute& route, const Options& options) {
  const Stats earlier = route.stats;
  attempt_.is_sliced = support::is_a_slice(options);
  Meter meter(options);
  meter.run(route, [&] { pursue(request, route, meter); });
  route.stats = support::sum_of_slices(earlier, route.stats);
  if (!support::is_a_pause(route.status)) conclude(request, route);
}

void AngleFinder::pursue(const AngleRequest& request, AnyAngleRoute& route, Meter& meter) {
  if (!attempt_.rows_swept_before) attempt_.rows_swept_before = search_.rows_swept();
  std::optional<support::Uninterrupted> set_up(std::in_place, meter, attempt_.is_sliced);
  const BitGrid* const open = look(meter);
  if (open == nullptr) return;
  if (attempt_.is_under_way && !edited_.empty()) {
    const std::size_t extent = search_.extent();
    attempt_.is_under_way = follow_edits(*open, request, route, meter);
    if (!attempt_.is_under_way) count_setback(extent);
  }
  if (!attempt_.is_under_way) {
    if (!find_ends(*open, request, route, meter)) return;
    if (request.occasion && !goals_.empty()) {
      set_up.reset();  // Preparing is the one kind of set-up that keeps to a slice's time.
      prepare(*open, *request.occasion, meter);
      set_up.emplace(meter, attempt_.is_sliced);
    }
    if (!goals_.empty()) launch(*open, route, meter);
  }
  set_up.reset();
  advance(*open, route, meter);
  if (route || meter.stopped() || !request.or_nearest || attempt_.is_to_the_nearest) return;

  set_up.emplace(meter, attempt_.is_sliced);
  if (aim_at_the_nearest(*open, request, meter)) launch(*open, route, meter);
  set_up.reset();
  advance(*open, route, meter);
}

// Places the ends again, and tells the search. False if it must begin again.
bool AngleFinder::follow_edits(const BitGrid& open, const AngleRequest& request, AnyAngleRoute& route, Meter& meter) {
  const std::vector<Spot> old_starts = starts_;
  const bool was_to_the_nearest = attempt_.is_to_the_nearest;
  if (!find_ends(open, request, route, meter) || starts_ != old_starts) return false;
  if (was_to_the_nearest || (request.or_nearest && goals_.empty())) {
    const Regions* const regions = exact_regions(meter);
    if (regions == nullptr) return false;
    const bool can_arrive = !goals_.empty() && may_join(*regions, open, starts_, goals_);
    if (!can_arrive && !aim_at_the_nearest(open, request, meter)) return false;
  }
  if (goals_.empty()) return false;
  const std::size_t extent = search_.extent();
  if (search_.follow_edits(open, goals_)) count_setback(extent);
  return true;
}

// An edit has spoilt some of a search that had this extent. That is a setback unless it had got farther than ever.
void AngleFinder::count_setback(std::size_t extent) {
  constexpr unsigned most_setbacks = 80;
  const bool has_got_on = extent > attempt_.greatest_extent;
  attempt_.greatest_extent = std::max(attempt_.greatest_extent, extent);
  attempt_.setbacks = has_got_on ? std::max(attempt_.setbacks, 1U) - 1 : std::min(attempt_.setbacks + 1, most_setbacks);
  attempt_.nodes_owed = std::uint64_t{1} << attempt_.setbacks / 2;
}

// False if the meter stopped.
bool AngleFinder::aim_at_the_nearest(const BitGrid& open, const AngleRequest& request, Meter& meter) {
  const Regions* const regions = exact_regions(meter);
  if (regions == nullptr) return false;
  goals_ = nearest_reachable_centres(*regions, open, starts_, request.goals, meter);
  attempt_.is_to_the_nearest = true;
  return !meter.stopped();
}

// Answers from starts_ to goals_, or puts a search under way.
void AngleFinder::launch(const BitGrid& open, AnyAngleRoute& route, Meter& meter) {
  assert(!starts_.empty() && !goals_.empty());
  route.status = Status::unreachable;
  if (!meter.alive()) return;
  if (starts_.size() == 1 && goals_.size() == 1 && is_in_sight(open, starts_[0], goals_[0])) {
    route.algorithm = "sight";
    spots_ = {starts_[0], goals_[0]};
    return settle(route);
  }
  if (answer_from_labels(open, given_, route, meter) || answer_from_labels(open, shared_, route, meter)) return;
  route.algorithm = "regions";
  const Regions* const regions = cache_->regions().known(cache_->view(meter).value(), meter);
  if (meter.stopped() || (regions != nullptr && !may_join(*regions, open, starts_, goals_))) return;
  begin_search(route, meter);
}

// False if the index has no labels, if the memory budget has no room to join them, or if its route is no longer clear.
bool AngleFinder::answer_from_labels(const BitGrid& open, const DatedIndex& index, AnyAngleRoute& route, Meter& meter) {
  if (index.get() == nullptr || !index.get()->labels) return false;
  if (attempt_.is_sliced && starts_.size() + goals_.size() > most_ends_for_labels_in_a_slice) return false;
  route.algorithm = LabelJoin::name;
  if (!join_.route(*index.get(), starts_, goals_, meter, spots_)) return false;
  if (!index.is_exact() && !is_clear(open, spots_)) return false;
  settle(route);
  return true;
}

// A job keeps to a graph of its own, since only that can follow edits.
void AngleFinder::begin_search(AnyAngleRoute& route, const Meter& meter) {
  const auto index = attempt_.is_sliced ? nullptr : exact_index();
  route.algorithm = TautSearch::name;
  search_.begin(index && index->graph ? &*index->graph : nullptr, starts_, goals_, meter);
  attempt_.is_under_way = true;
}

// Advances the search that is under way, if there is one.
void AngleFinder::advance(const BitGrid& open, AnyAngleRoute& route, Meter& meter) {
  if (!attempt_.is_under_way) return;
  Outcome outcome = Outcome::stopped;
  if (const std::uint64_t owed = std::exchange(attempt_.nodes_owed, 0); owed > 1) {
    const support::Uninterrupted catching_up(meter, attempt_.is_sliced);
    outcome = search_.advance(open, meter, meter.stats.expanded + owed);
  }
  while (outcome != Outcome::finished && !meter.stopped()) {
    if (outcome == Outcome::gave_up) begin_search(route, meter);
    outcome = search_.advance(open, meter);
  }
  if (outcome != Outcome::finished) return;
  attempt_.is_under_way = false;
  route.status = Status::unreachable;
  search_.route(spots_);
  settle(route);
  if (!route) cache_->regions().on_search_failed();
}

// Makes a route of spots_, if there are any, without the corners that it goes straight through.
void AngleFinder::settle(AnyAngleRoute& route) {
  if (spots_.empty()) return;
  route.waypoints.reserve(spots_.size());
  route.waypoints.push_back(position_of(spots_[0]));
  Spot turn = spots_[0];
  for (std::size_t i = 1; i < spots_.size(); ++i) {
    if (spots_[i] == turn || (i + 1 < spots_.size() && are_in_line(turn, spots_[i], spots_[i + 1]))) continue;
    route.cost += distance(std::exchange(turn, spots_[i]), spots_[i]);
    route.waypoints.push_back(position_of(turn));
  }
  route.status = Status::found;
  route.optimal = true;
  route.nearest = attempt_.is_to_the_nearest;
}

void AngleFinder::conclude(const AngleRequest& request, AnyAngleRoute& route) {
  if (route && route.algorithm == TautSearch::name) record_search(route.stats, attempt_.rows_swept_before.value_or(0));
  if (route.status == Status::memory_limit) search_.forget_all();  // The system may have refused it halfway through.
  const auto is_among = [](std::span<const Spot> ends, Spot spot) {
    return std::ranges::find(ends, spot) != ends.end();
  };
  route.snapped = attempt_.was_an_end_moved && (!route || !is_among(request.starts, spots_.front()) ||
                                                (!route.nearest && !is_among(request.goals, spots_.back())));
}

}  // namespace fewest::grid
