#include "grid/router/index_cache.hpp"

#include <new>

#include "grid/router/measure.hpp"
#include "grid/router/shared_cache.hpp"
#include "support/nested_meter.hpp"

namespace fewest::grid {

const RouteIndex* IndexCache::get(const GridView& view, const IndexRequest& request, Meter& meter) {
  if (request.prepare == Prepare::never) return nullptr;
  if (const RouteIndex* index = index_.get()) return index;
  const bool is_wanted = request.prepare == Prepare::always ||
                         is_worth_planning(history(), request.forecast, view.open.cells(), request.thresholds);
  if (!is_wanted || has_failed_within(meter.options())) return nullptr;
  if (queries_before_retrying_ > 0 && queries_before_retrying_-- > 0) return nullptr;

  const support::SetupTimer setup(meter, "preparing");
  support::NestedMeter nested(meter);
  const RouteIndex* index = nullptr;
  try {
    index = prepare(view, request, *nested);
  } catch (const std::bad_alloc&) {                 // The system refused the memory, and the query may still fit.
    constexpr int queries_between_refusals = 1000;  // So failed attempts take a small share of the time.
    queries_before_retrying_ = queries_between_refusals;
  }
  if (nested->stopped() == Status::time_limit) too_few_seconds_ = meter.options().max_time;
  if (nested->stopped() == Status::memory_limit) too_few_bytes_ = static_cast<double>(meter.options().max_memory);
  return index;
}

const RouteIndex* IndexCache::prepare(const GridView& view, const IndexRequest& request, Meter& meter) {
  const JumpLines* const lines = owner_.jump_lines(view, meter);
  if (lines == nullptr) return nullptr;
  const std::size_t room = meter.room();
  const MapFacts* const facts = facts_.get_or_build(meter, [&] { return measure_map(view, *lines, meter); });
  if (facts == nullptr) return nullptr;
  meter.release(room - meter.room());

  const IndexPlan plan = plan_index(*facts, request.thresholds);
  const auto build = [&] { return RouteIndex::build(plan.kind, view, *lines, owner_.lengths(), meter); };
  if (request.prepare == Prepare::always) return index_.get_or_build(meter, build);
  if (!is_worth_building(history(), request.forecast, plan, meter.options().max_time - meter.elapsed())) return nullptr;
  return index_.get_or_build_without_waiting(build);  // While another thread builds, this one can search.
}

// Asking for twice the time bounds how many queries are lost when each is given a little more than the last.
bool IndexCache::has_failed_within(const Options& budget) const {
  return budget.max_time <= 2 * too_few_seconds_ || static_cast<double>(budget.max_memory) <= too_few_bytes_;
}

// The first search also pays for its scratch memory, so it is left out.
void IndexCache::record_search(double seconds) {
  if (searches_.fetch_add(1, std::memory_order_relaxed) == 0) return;
  nanoseconds_.fetch_add(static_cast<std::uint64_t>(seconds * 1e9), std::memory_order_relaxed);
}

SearchHistory IndexCache::history() const {
  const std::uint64_t searches = searches_.load(std::memory_order_relaxed);
  return {searches > 0 ? searches - 1 : 0, static_cast<double>(nanoseconds_.load(std::memory_order_relaxed)) * 1e-9};
}

void IndexCache::on_cell_changed(Cell cell, bool is_open) {
  if (const RouteIndex* index = index_.get(); index != nullptr && !index->survives(cell, is_open)) index_.drop();
  searches_.store(0, std::memory_order_relaxed);
  nanoseconds_.store(0, std::memory_order_relaxed);
}

void IndexCache::forget_measurements() {
  facts_.drop();
  too_few_seconds_ = -1;
  too_few_bytes_ = -1;
}

}  // namespace fewest::grid
