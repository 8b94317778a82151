#include "grid/any_angle/angle_indexer.hpp"

#include <algorithm>
#include <cmath>
#include <new>
#include <utility>

#include "support/nested_meter.hpp"
#include "support/setup.hpp"

namespace fewest::grid {

AngleIndexer::Building::Building(const BitGrid& open, std::size_t bytes)
    : room(bytes), steps(build_angle_index(open, room, made)), price(price_of_an_angle_index(open)) {}

void AngleIndexer::Building::advance(Work allowance, Meter& meter) {
  while (!steps.is_done() && allowance > 0 && meter.alive()) {
    const Work work = steps.step();
    spend(allowance, work);
    done += work;
    meter.progress.fraction = fraction_done(done, static_cast<double>(price));
  }
  count_peak(room.peak(), meter);
}

std::shared_ptr<const AngleIndex> AngleIndexer::build(const BitGrid& open, Meter& meter) {
  Building building(open, room_for_an_index(meter, /*was_asked_for=*/true));
  building.advance(unlimited_work, meter);
  return building.made;
}

DatedIndex AngleIndexer::latest() const {
  const std::scoped_lock lock(publishing_);
  return latest_;
}

void AngleIndexer::prepare(const BitGrid& open, EditLog::Bookmark now, const Occasion& occasion,
                           const Thresholds& thresholds, Meter& meter) {
  const std::unique_lock lock(preparing_, std::try_to_lock);
  if (!lock) return;  // While another thread prepares, this one can search.
  if (now != moment_) on_map_edited(now);
  if (finished_with_ && meter.room() / 2 <= *finished_with_) return;
  if (building_ && building_->room.size() > meter.options().max_memory) return;  // It was begun under a larger budget.

  const bool is_urgent = occasion.prepare == Prepare::always && (!has_finished_once_ || finished_with_);
  const Work lately = searches_.work_since_last_asked();
  if (!is_urgent && std::isfinite(meter.options().max_time)) return;
  if (!is_urgent && !building_ && !is_worth_building(open, occasion.forecast, thresholds)) return;
  const double share = share_of_the_time_left(meter);
  if (share == 0) return;

  const support::SetupTimer setup(meter, "preparing");
  support::NestedMeter nested(meter, share);
  try {
    if (!building_) building_.emplace(open, room_for_an_index(meter, is_urgent));
    building_->advance(is_urgent ? unlimited_work : allowance_for(occasion.queries, lately), *nested);
    if (!building_->steps.is_done()) return;
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): as when the room is too small, nothing is made.
  }
  finished_with_ = meter.room();
  if (building_ && building_->made) publish();
  building_.reset();
  has_finished_once_ = true;
}

void AngleIndexer::on_map_edited(EditLog::Bookmark now) {
  moment_ = now;
  caution_ *= building_ ? 2 : 1;
  building_.reset();
  price_.reset();
  finished_with_.reset();
  searches_.clear();
}

// Even the price takes a pass over the map, so that is put off until the searches would repay it.
bool AngleIndexer::is_worth_building(const BitGrid& open, Forecast forecast, const Thresholds& thresholds) {
  constexpr double share_saved = 0.8;
  const SearchHistory history = searches_.history();
  if (!price_ && !repays({static_cast<double>(open.cells()), 1}, history, forecast, thresholds)) return false;
  if (!price_) price_ = price_of_an_angle_index(open);
  return repays({static_cast<double>(*price_) * caution_, share_saved}, history, forecast, thresholds);
}

void AngleIndexer::publish() {
  const std::scoped_lock lock(publishing_);
  latest_ = {building_->made, moment_};
  indexes_made_.fetch_add(1, std::memory_order_release);
}

}  // namespace fewest::grid
