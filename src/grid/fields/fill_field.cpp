#include "grid/fields/fill_field.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include <fewest/search/error.hpp>

#include "grid/fields/field_data.hpp"
#include "grid/router/query.hpp"
#include "platform/threads.hpp"
#include "support/slices.hpp"

namespace fewest::grid {
namespace {

using detail::FieldData;
using Store = FieldData::Store;

const char* role_of_ends(bool are_goals) { return are_goals ? "the goal" : "the start"; }

Search search_like(Store store) {
  switch (store) {
    case Store::sweep: return Search::sweep;
    case Store::queue: return Search::two_bit_bfs;
    case Store::cost_sweep: return Search::cost_sweep;
    default: return Search::bucket_astar;
  }
}

// One call's work on a field.
class FieldFiller {
 public:
  FieldFiller(RouteFinder& finder, FieldData& data, const GridView& view, bool is_sliced, Meter& meter)
      : finder_(finder), data_(data), view_(view), is_sliced_(is_sliced), meter_(meter) {}

  // Notes the edits since the field last saw the map, and where they leave its ends.
  void look_at_the_map() {
    const EditLog& log = finder_.cache().edits();
    const bool counts_steps = data_.store == Store::sweep || data_.store == Store::queue;
    if (!log.since(data_.seen, data_.edited) || (counts_steps && view_.weights != nullptr)) drop_the_store();
    const bool snaps = finder_.rules().snap;
    if (data_.store == Store::none || data_.seen != log.now() || data_.are_ends_snapped != snaps) place_the_ends(snaps);
    if (data_.starts.empty()) drop_the_store();
    data_.seen = log.now();
  }

  // False if the meter stopped first.
  bool complete() {
    while (!meter_.stopped()) {
      if (data_.store == Store::none) begin_flood(first_choice());
      if (meter_.stopped()) break;
      // The other floods cannot forget anything before they end, so they go on over the edits and are then repaired.
      const bool can_be_told = !data_.is_flooding || data_.store == Store::cost_sweep;
      if (can_be_told) tell_of_edits();
      const Outcome outcome = advance();
      if (outcome == Outcome::gave_up) change_method();
      if (outcome != Outcome::finished) continue;
      data_.is_flooding = false;
      if (can_be_told) return true;
    }
    return false;
  }

 private:
  void drop_the_store() {
    data_.store = Store::none;
    data_.copied = {};
    meter_.release(std::exchange(data_.held_bytes, 0));
  }

  void place_the_ends(bool snaps) {
    data_.starts.clear();
    data_.numbered_starts.clear();
    finder_.for_each_usable_end(view_.open, data_.ends, meter_, [&](Cell cell, std::size_t position) {
      data_.starts.push_back(cell);
      data_.numbered_starts.emplace_back(cell, position);
    });
    std::ranges::sort(data_.numbered_starts);
    data_.are_ends_snapped = snaps;
  }

  [[nodiscard]] Store first_choice() const {
    const FieldSearch search = choose_field_search(view_.weights != nullptr, view_.diagonals != Diagonals::none);
    return search == FieldSearch::cost_sweep ? Store::cost_sweep : Store::sweep;
  }

  // Runs `work`, and counts the memory that it takes as the store's.
  void counting_memory(auto work) {
    const std::size_t before = meter_.held();
    work();
    data_.held_bytes += meter_.held() - before;
  }

  void begin_flood(Store store) {
    data_.store = store;
    data_.is_flooding = true;
    data_.work_of_the_flood = 0;
    data_.edited.clear();
    data_.starts_in_store = data_.starts;
    data_.repair.clear();
    data_.repair_allowance = unlimited_work;
    const double limit = data_.max_distance;
    const auto most_steps = static_cast<std::uint32_t>(std::min(limit, static_cast<double>(Map::max_cells)));
    counting_memory([&] {
      if (store == Store::sweep) data_.sweep.begin(view_.open, data_.starts, {}, most_steps, meter_);
      if (store == Store::queue) data_.queue.begin(view_.open, data_.starts, most_steps, meter_);
      if (store == Store::cost_sweep)
        data_.cost_sweep.begin(view_, data_.starts, limit, data_.wants_directions, meter_);
      if (store == Store::dijkstra) data_.dijkstra.begin_flood(view_, data_.starts, limit);
    });
  }

  void tell_of_edits() {
    Changes changes{std::exchange(data_.edited, {})};
    changes.compare_starts(data_.starts_in_store, data_.starts);
    if (changes.is_empty()) return;
    data_.starts_in_store = data_.starts;
    data_.repair_allowance =
        data_.was_reflooded ? unlimited_work : allowance_for_a_repair(data_.work_of_the_flood, finder_.thresholds());
    if (data_.store != Store::cost_sweep) return data_.repair.add(changes, view_.open);
    counting_memory([&] { data_.cost_sweep.follow(view_, changes, meter_); });
  }

  Outcome advance() {
    const std::uint64_t expanded = meter_.stats.expanded;
    Outcome outcome = Outcome::stopped;
    counting_memory([&] { outcome = advance_the_store(); });
    if (data_.is_flooding)
      data_.work_of_the_flood += (meter_.stats.expanded - expanded) * work_of_an_expansion(search_like(data_.store));
    return meter_.stopped() ? Outcome::stopped : outcome;
  }

  Outcome advance_the_store() {
    const auto flood_or_repair = [&](auto& store, const auto& map) {
      if (data_.is_flooding) return store.advance(map, meter_);
      return data_.repair.advance(store, view_, data_.max_distance, data_.repair_allowance, meter_);
    };
    if (data_.store == Store::sweep) return flood_or_repair(data_.sweep, view_.open);
    if (data_.store == Store::queue) return flood_or_repair(data_.queue, view_.open);
    if (data_.store == Store::dijkstra) return flood_or_repair(data_.dijkstra, view_);
    const unsigned threads = is_sliced_ ? 1 : platform::thread_count(meter_.options());
    return data_.cost_sweep.advance(view_, {threads, is_sliced_}, data_.repair_allowance, meter_);
  }

  // A repair that gives up is followed by a fresh flood, and a sweep that does by a search cell by cell.
  void change_method() {
    const Store old = data_.store;
    drop_the_store();
    const bool was_repairing = !data_.is_flooding || data_.repair_allowance == 0;
    if (was_repairing) {
      data_.was_reflooded = true;
    } else if (old == Store::sweep) {
      begin_flood(Store::queue);
    } else {
      data_.cost_sweep = {};
      begin_flood(Store::dijkstra);
    }
  }

  RouteFinder& finder_;
  FieldData& data_;
  const GridView& view_;
  bool is_sliced_;
  Meter& meter_;
};

}  // namespace

void ask_for_field(const Layout& map, const FieldRequest& request, Field& field) {
  if (!(request.max_distance >= 0))
    throw Error(fmt::format("a field's distance must be zero or more, not {}", request.max_distance));
  require_ends(map, request.ends, role_of_ends(request.are_goals));
  FieldData& data = FieldData::of(field);
  data.ends.assign(request.ends.begin(), request.ends.end());
  data.are_goals = request.are_goals;
  data.max_distance = request.max_distance;
  data.wants_directions = request.wants_directions;
  data.layout = map;
  data.store = Store::none;
  data.is_complete = data.was_reflooded = false;
  data.held_bytes = 0;
}

void advance_field(RouteFinder& finder, Field& field, const Options& options, bool may_go_on_later) {
  FieldData& data = FieldData::of(field);
  if (data.ends.empty()) throw Error(ErrorCode::missing_ends, "a field that has never been filled cannot be repaired");
  require_ends(finder.map().open, data.ends, role_of_ends(data.are_goals));
  RouteFinder& of_the_ends = finder.for_starts(data.ends);
  const bool is_sliced = may_go_on_later && support::is_a_slice(options);

  data.layout = finder.map().open;
  data.is_complete = false;
  field.status = Status::cancelled;  // It stays so only if a callback throws.
  Meter meter(options);
  meter.run(field, [&] {
    if (!meter.charge(data.held_bytes)) return;
    std::optional<support::Uninterrupted> set_up(std::in_place, meter, is_sliced);
    auto view = of_the_ends.cache().view(meter);
    if (!view) return;
    view->backwards = data.are_goals;
    FieldFiller filler(of_the_ends, data, *view, is_sliced, meter);
    filler.look_at_the_map();
    if (meter.stopped()) data.begin_afresh_next_time();  // Not all of the ends may have been placed.
    set_up.reset();
    if (data.starts.empty()) field.status = data.are_goals ? Status::blocked_goal : Status::blocked_start;
    if (data.starts.empty() || !filler.complete()) return;
    data.is_complete = true;
    data.was_reflooded = false;
    field.status = Status::complete;
  });
  field.algorithm = FieldData::store_names.at(static_cast<std::size_t>(data.store));
  if (meter.stopped() && !support::is_a_pause(field.status)) {
    data.begin_afresh_next_time();
    data.held_bytes = 0;
  }
}

Work fill_field(RouteFinder& finder, const FieldRequest& request, Field& field, const Options& options) {
  ask_for_field(finder.map().open, request, field);
  advance_field(finder, field, options, false);
  return work_of(search_like(FieldData::of(field).store), field.stats);
}

}  // namespace fewest::grid
