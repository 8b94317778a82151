#include "grid/index/live_index.hpp"

#include <algorithm>
#include <cmath>
#include <new>
#include <utility>

#include "grid/router/measure.hpp"
#include "grid/router/shared_cache.hpp"
#include "platform/threads.hpp"
#include "support/nested_meter.hpp"

namespace fewest::grid {

// Threads would share out a limited allowance differently in each run.
unsigned LiveIndex::Turn::threads() const { return is_urgent() ? platform::thread_count(meter.options()) : 1; }

LiveIndex::LiveIndex(SharedCache& owner, const GridView& view, const IndexParts& given)
    : owner_(owner),
      was_given_(true),
      was_given_hubs_(given.hubs),
      finished_up_to_(any_memory),
      once_finished_up_to_(any_memory) {
  if (given.hubs) publish(given.hubs);
  if (given.kind() != IndexKind::landmarks) return;
  own_landmarks_ = std::make_unique<Landmarks>(view.open, given.landmarks);
  landmarks_ = own_landmarks_.get();
  are_hubs_hopeless_ = view.weights == nullptr;
}

void LiveIndex::take_a_turn(const GridView& view, const Occasion& occasion, const Thresholds& thresholds,
                            Meter& meter) {
  const std::unique_lock lock(preparing_, std::try_to_lock);
  if (!lock) return;  // While another thread prepares, this one can search.
  if (!own_hubs_.empty()) own_hubs_.back()->review();

  const bool has_deadline = std::isfinite(meter.options().max_time);
  if (has_deadline && occasion.prepare != Prepare::always && !was_given_) return;
  const bool is_urgent = occasion.prepare == Prepare::always && meter.room() > once_finished_up_to_;
  const Work lately = searches_.work_since_last_asked();
  Turn turn{view, occasion, thresholds, meter, is_urgent ? unlimited_work : allowance_for(occasion.queries, lately)};
  if (has_deadline && !is_urgent) turn.occasion.prepare = Prepare::never;  // Only repairs.
  if (is_being_edited_ && !calls_for_landmarks(view)) turn.occasion.forecast = {occasion.queries};
  const double share = has_work(turn) ? share_of_the_time_left(meter) : 0;
  if (share == 0) return;

  const support::SetupTimer setup(meter, "preparing");
  support::NestedMeter nested(meter, share);
  Turn inner{view, turn.occasion, thresholds, *nested, turn.allowance};
  work(inner);
}

// A quick look, which every query takes while the index is unfinished.
bool LiveIndex::has_work(const Turn& turn) const {
  if (calls_for_landmarks(turn.view)) {
    if (own_landmarks_ && !own_landmarks_->is_all_ready()) return true;
    const std::size_t tables = own_landmarks_ ? own_landmarks_->size() : 0;
    return is_worth(plan_landmarks(tables, Landmarks::price_of_a_table(turn.view.open)), turn);
  }
  if (turn.occasion.prepare == Prepare::never) return false;
  if (builder_) return is_committed_ || is_worth(builder_->next_investment().times(caution_), turn);
  return is_worth((plan_ ? plan_->first : plan_survey(turn.view.open.cells())).times(caution_), turn);
}

IndexParts LiveIndex::build(SharedCache& map, const Thresholds& thresholds, Meter& meter) {
  support::NestedMeter nested(meter);
  const auto view = map.view(*nested);
  if (!view) return {};
  LiveIndex index(map);
  Turn turn{*view, {.prepare = Prepare::always}, thresholds, *nested, unlimited_work};
  index.work(turn);
  if (!index.own_hubs_.empty()) return {.hubs = index.own_hubs_.back()->hubs()};
  const Landmarks* const landmarks = index.own_landmarks_.get();
  if (landmarks == nullptr || landmarks->size() == 0 || !landmarks->is_all_ready()) return {};
  return {.landmarks = landmarks->finished()};
}

void LiveIndex::work(Turn& turn) {
  try {
    if (!calls_for_landmarks(turn.view)) work_on_hubs(turn);
    if (calls_for_landmarks(turn.view)) work_on_landmarks(turn);
  } catch (const std::bad_alloc&) {  // The system refused the memory, and a lesser index may still fit.
    most_memory_ = room_for(turn) / 2;
    builder_.reset();
    is_committed_ = false;
    if (own_landmarks_) own_landmarks_->abandon_unready();
    searches_.clear();
    if (turn.is_urgent() && most_memory_ > 0) work(turn);
  }
}

bool LiveIndex::is_worth(const Investment& investment, const Turn& turn) const {
  if (turn.is_urgent()) return true;
  return turn.occasion.prepare != Prepare::never &&
         repays(investment, searches_.history(), turn.occasion.forecast, turn.thresholds);
}

std::size_t LiveIndex::room_for(const Turn& turn) const {
  return std::min(room_for_an_index(turn.meter, turn.is_urgent()), most_memory_);
}

// False if there is nothing to build, or no room to begin.
bool LiveIndex::begin_hubs(Turn& turn) {
  if (!survey_.is_worth_repeating(turn.meter)) return false;
  budget_ = turn.meter.room();
  const std::size_t room = room_for(turn);
  const auto graph = owner_.subgoal_graph(turn.view, turn.meter);
  const auto facts = graph ? measure_map(*graph, turn.meter) : std::nullopt;
  if (!facts) {
    if (turn.meter.stopped() == Status::memory_limit) finish_within(budget_);
    if (turn.meter.stopped() == Status::time_limit) survey_.record(Status::time_limit, turn.meter);
    return false;
  }
  plan_ = plan_hubs(*facts, turn.thresholds);
  are_hubs_hopeless_ = plan_->is_hopeless;
  if (plan_->is_hopeless) return false;
  builder_ = std::make_unique<HubBuilder>(graph, *plan_, room - std::min(room, graph->bytes()));
  return true;
}

void LiveIndex::work_on_hubs(Turn& turn) {
  const LiveHubs* const known = hubs_.load(std::memory_order_relaxed);
  const bool has_labels = known != nullptr && known->is_current() && known->hubs().labels;
  if (has_labels && turn.meter.room() <= once_finished_up_to_) return finish();  // The edits were undone.
  if (!builder_ && !begin_hubs(turn)) return;
  if (builder_->room().size() > turn.meter.options().max_memory) return;  // It was begun under a larger budget.
  while (!builder_->is_done()) {
    if (!has_work(turn)) return;
    Hubs made = builder_->advance(turn.allowance, turn.threads(), turn.meter);
    count_peak(builder_->room().peak(), turn.meter);
    is_committed_ = !made && !builder_->is_done();
    if (is_committed_) return;
    if (made) publish(std::move(made));
  }
  const bool was_cramped = builder_->room().was_short();
  builder_.reset();
  are_hubs_hopeless_ = !was_cramped && (own_hubs_.empty() || !own_hubs_.back()->is_current());
  if (was_cramped) return finish_within(budget_);
  if (!are_hubs_hopeless_) finish();
}

void LiveIndex::work_on_landmarks(Turn& turn) {
  const BitGrid& map = turn.view.open;
  for (;;) {
    if (own_landmarks_ && !own_landmarks_->is_all_ready()) {
      spend(turn.allowance, own_landmarks_->advance(turn.view, turn.allowance, turn.threads(), turn.meter));
      count_peak(own_landmarks_->bytes(), turn.meter);
      if (!own_landmarks_->is_all_ready()) return;
    }
    const std::size_t tables = own_landmarks_ ? own_landmarks_->size() : 0;
    if (tables == LandmarkTables::most || (was_given_ && tables > 0) || map.cells() == 0) return finish();
    if (!is_worth(plan_landmarks(tables, Landmarks::price_of_a_table(map)), turn)) return;

    const std::size_t affordable = room_for(turn) / LandmarkTables::bytes_of_one(map);
    const std::size_t wanted =
        std::min(turn.is_urgent() ? LandmarkTables::most : next_number_of_tables(tables), affordable);
    if (wanted <= tables || wanted < LandmarkTables::least) return finish_within(turn.meter.room());
    if (!own_landmarks_) own_landmarks_ = std::make_unique<Landmarks>(map);
    own_landmarks_->grow_to(wanted);
    landmarks_.store(own_landmarks_.get(), std::memory_order_release);
    searches_.clear();
  }
}

void LiveIndex::publish(Hubs hubs) {
  own_hubs_.push_back(std::make_unique<LiveHubs>(std::move(hubs)));
  hubs_.store(own_hubs_.back().get(), std::memory_order_release);
  searches_.clear();
}

// Asking for twice the memory bounds the work that is lost when each query has a little more than the last.
void LiveIndex::finish_within(std::size_t budget) {
  once_finished_up_to_ = budget < any_memory / 2 ? 2 * budget : any_memory;
  finished_up_to_ = once_finished_up_to_;
}

// Hubs cannot be repaired, so only the searches since the last such edit count towards new ones.
void LiveIndex::on_cell_toggled(Cell cell, bool is_open, bool has_weights) {
  if (!has_weights && !are_hubs_hopeless_ && searches_.history().searches > 0) {
    is_being_edited_ = true;
    searches_.clear();
  }
  if (!own_hubs_.empty()) tell_the_hubs(cell, is_open);
  on_cell_changed(cell, is_open);
}

// The newest hubs are kept. So are any that were given, which take over again if the edits are undone.
void LiveIndex::tell_the_hubs(Cell cell, bool is_open) {
  const auto outdated = own_hubs_.begin() + (was_given_hubs_ && own_hubs_.size() > 1 ? 1 : 0);
  own_hubs_.erase(outdated, own_hubs_.end() - 1);
  for (const auto& hubs : own_hubs_) hubs->on_cell_toggled(cell, is_open);
  if (own_hubs_.back()->is_current() || !own_hubs_.front()->is_current()) return;
  own_hubs_.resize(1);
  hubs_.store(own_hubs_.front().get(), std::memory_order_release);
}

// Landmarks can be repaired. Any half-built hubs are lost.
void LiveIndex::on_cell_changed(Cell cell, bool is_cheaper) {
  if (own_landmarks_) own_landmarks_->on_cell_changed(cell, is_cheaper);
  reconsider();
  builder_.reset();
  if (!std::exchange(is_committed_, false)) return;
  caution_ *= 2;
  once_finished_up_to_ = any_memory;
}

void LiveIndex::forget_measurements() {
  plan_.reset();
  if (!own_landmarks_) are_hubs_hopeless_ = false;
}

}  // namespace fewest::grid
