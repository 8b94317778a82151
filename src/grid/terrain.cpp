#include "grid/terrain.hpp"

#include <fmt/core.h>

#include <fewest/search/error.hpp>

#include "grid/clearance.hpp"
#include "support/setup.hpp"

namespace fewest::grid {
namespace {

using fewest::detail::Meter;
using support::SetupTimer;

constexpr std::size_t most_idle_terrains = 8;

void require_valid(const Rules& rules) {
  if (!(rules.diagonal_cost >= 1 && rules.diagonal_cost <= 2))
    throw Error(fmt::format("a diagonal step must cost from 1 to 2, not {}", rules.diagonal_cost));
  if (!(rules.radius >= 0)) throw Error(fmt::format("a radius must be zero or more, not {}", rules.radius));
}

bool has_open_square(const BitGrid& open) {
  const auto words = open.words();
  const std::size_t below = static_cast<std::size_t>(open.stride) / 64;
  for (std::size_t word = 0; word + below + 1 < words.size(); ++word) {
    const std::uint64_t pairs = words[word] & words[word + below];
    if ((pairs & (pairs >> 1 | (words[word + 1] & words[word + below + 1]) << 63)) != 0) return true;
  }
  return false;
}

}  // namespace

std::shared_ptr<Terrain> Terrain::of(const Map& map, const Rules& rules) {
  require_valid(rules);
  const MapData& data = MapData::of(map);
  const std::scoped_lock lock(data.terrains_mutex);
  for (const auto& terrain : data.terrains) {
    const Rules& has = terrain->rules_;
    if (has.diagonals == rules.diagonals && has.diagonal_cost == rules.diagonal_cost && has.radius == rules.radius)
      return terrain;
  }
  if (data.terrains.size() >= most_idle_terrains)
    std::erase_if(data.terrains, [](const auto& terrain) { return terrain.use_count() == 1; });
  return data.terrains.emplace_back(std::make_shared<Terrain>(data, rules));
}

Terrain::Terrain(const MapData& map, const Rules& rules)
    : map_(map), map_identity_(map.identity), rules_(rules), lengths_(rules) {
  if (rules.radius > 0.999) clear_ = clear_cells(map.open, rules.radius);
}

Ground Terrain::ground() const {
  return {open(), map_.weights.empty() ? nullptr : map_.weights.data(), map_.least_weight, rules_.diagonals,
          rules_.diagonal_cost};
}

template <class T>
const T& Terrain::get(Part<T>& part, Meter& meter, auto make) {
  if (const T* known = part.ready) return *known;
  const SetupTimer setup(meter);
  const std::scoped_lock lock(building_);
  return part.ready != nullptr ? *part.ready : *part.publish(std::make_unique<T>(make()));
}

const Terrain::Clutter& Terrain::clutter(Meter& meter) {
  return get(clutter_, meter, [&] {
    const bool has_diagonal =
        rules_.diagonals == Diagonals::strict ? has_open_square(open()) : rules_.diagonals != Diagonals::none;
    return Clutter{JumpLines::count_turns(open(), rules_.diagonals), has_diagonal};
  });
}

const JumpLines& Terrain::lines(Meter& meter) {
  return get(lines_, meter, [&] {
    meter.hold(open().size() / 8 * (rules_.diagonals == Diagonals::none ? 2 : 5));
    return JumpLines(open(), rules_.diagonals);
  });
}

const Regions* Terrain::regions(Meter& meter) {
  if (const Regions* exact = exact_regions_.ready) return exact;
  if (regions_wanted_ && Regions::bytes_for(open()) <= meter.room()) return &exact_regions(meter);
  return older_regions_.ready;
}

const Regions& Terrain::exact_regions(Meter& meter) {
  return get(exact_regions_, meter, [&] {
    meter.hold(Regions::bytes_for(open()));
    return Regions(open(), rules_.diagonals);
  });
}

const Plan& Terrain::plan(Meter& meter) {
  const JumpLines& jump_lines = lines(meter);
  return get(plan_, meter, [&] { return plan_index(ground(), jump_lines); });
}

// The first search also pays for its scratch, so its time is left out.
void Terrain::record_search(double seconds) {
  if (searches_.fetch_add(1, std::memory_order_relaxed) == 0) return;
  nanoseconds_.fetch_add(static_cast<std::uint64_t>(seconds * 1e9), std::memory_order_relaxed);
}

// Rent or buy. If nobody has said how many queries are coming, expect as many again as there have been.
bool Terrain::is_worth_preparing(std::optional<std::uint64_t> coming, Meter& meter) {
  constexpr double least_price_per_cell = 1e-8;  // Below this, even planning is not worth it.
  constexpr double trial = 0.05;                 // The share of the price that goes on learning what searches cost.
  const auto searches = static_cast<double>(searches_.load(std::memory_order_relaxed)) - 1;
  if (searches < 3) return false;
  const double warming = (searches + 6) / (searches + 16);  // The first searches also find the jumps.
  const double repeats = coming ? static_cast<double>(*coming) / searches * warming : 1;
  const double spent = static_cast<double>(nanoseconds_.load(std::memory_order_relaxed)) * 1e-9;
  const double doubt = 1 + 1 / searches;  // A few searches are a poor sample.
  const double ahead = spent * repeats / doubt;
  if (ahead < least_price_per_cell * static_cast<double>(open().cells())) return false;
  const Plan& offer = plan(meter);
  return spent >= offer.price * trial && ahead * offer.share_saved >= offer.price;
}

const Prepared* Terrain::index(Prepare prepare, std::optional<std::uint64_t> coming, Meter& meter) {
  if (prepare == Prepare::never) return nullptr;
  if (index_.ready != nullptr || cannot_prepare_) return index_.ready;
  const bool must = prepare == Prepare::always && !was_prepared_;
  const std::size_t room = meter.room();
  try {
    if (!must && !is_worth_preparing(coming, meter)) return nullptr;
    const Plan& chosen = plan(meter);
    const SetupTimer setup(meter, "preparing");
    std::unique_lock lock(preparing_, std::try_to_lock);
    if (!lock && !must) return nullptr;  // Another thread is at it; this one can search meanwhile.
    if (!lock) lock.lock();
    if (index_.ready == nullptr && !cannot_prepare_)
      index_.publish(Prepared::build(chosen, ground(), lines(meter), lengths_, meter));
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): queries go on without an index.
  }
  meter.release(room - meter.room());
  was_prepared_ = meter.stopped() != Status::cancelled;
  cannot_prepare_ = index_.ready == nullptr && was_prepared_;
  return index_.ready;
}

void Terrain::edited(Cell cell) {
  if (!clear_) return cell_changed(cell);
  update_clear_cells(*clear_, map_.open, rules_.radius, cell, [&](Cell changed) { cell_changed(changed); });
}

void Terrain::cell_changed(Cell cell) {
  ++version_;
  if (lines_.owner) lines_.owner->update(open(), cell);
  if (clutter_.owner) clutter_.owner->has_diagonal = rules_.diagonals != Diagonals::none;
  // These only choose among exact methods, and measuring again costs the whole map, so they may lag.
  if (version_ % (open().cells() / 1024 + 1) == 0) {
    clutter_.drop();
    plan_.drop();
  }
  if (exact_regions_.owner) older_regions_.publish(std::move(exact_regions_.owner));
  exact_regions_.drop();
  regions_wanted_ = false;
  if (older_regions_.owner && open().at(cell) && !older_regions_.owner->was_open(cell)) older_regions_.drop();
  const Landmarks* const landmarks = index_.owner ? index_.owner->landmarks.get() : nullptr;
  if (landmarks == nullptr || (open().at(cell) && !landmarks->was_open(cell))) index_.drop();
  cannot_prepare_ = false;
  searches_ = nanoseconds_ = 0;
}

}  // namespace fewest::grid
