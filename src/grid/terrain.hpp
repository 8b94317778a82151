// One map under one set of rules, with what has been worked out about it. All the routers for those
// rules share it, from any thread.
//
// Each part is built by the first query that needs it, and published through an atomic pointer, so
// that reading takes no lock. Parts are changed or destroyed only by an edit, which overlaps no query.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include <fewest/detail/meter.hpp>

#include "grid/ground.hpp"
#include "grid/index.hpp"
#include "grid/map_data.hpp"
#include "grid/regions.hpp"

namespace fewest::grid {

class Terrain {
 public:
  // The map's terrain for these rules, made if there is none. Throws Error for rules out of range.
  static std::shared_ptr<Terrain> of(const Map& map, const Rules& rules);

  Terrain(const MapData& map, const Rules& rules);

  [[nodiscard]] bool belongs_to(const Map& map) const { return MapData::of(map).identity == map_identity_; }
  [[nodiscard]] const BitGrid& open() const { return clear_ ? *clear_ : map_.open; }
  [[nodiscard]] Ground ground() const;
  [[nodiscard]] const Lengths& lengths() const { return lengths_; }
  [[nodiscard]] std::uint64_t version() const { return version_; }  // Changes with every edit that matters.

  struct Clutter {
    std::size_t turns = 0;      // Cells at which jumps stop.
    bool has_diagonal = false;  // Some diagonal step is legal.
  };
  const Clutter& clutter(fewest::detail::Meter& meter);

  const JumpLines& lines(fewest::detail::Meter& meter);

  // Regions are labelled after a search has failed; until then there are none. Those returned may
  // be from before some cells were closed.
  void want_regions() { regions_wanted_ = true; }
  const Regions* regions(fewest::detail::Meter& meter);
  const Regions& exact_regions(fewest::detail::Meter& meter);

  // The index, built first if `prepare` and the searching that it would save call for it. Null if
  // there is none. `coming` is how many more queries are expected, if that is known.
  const Prepared* index(Prepare prepare, std::optional<std::uint64_t> coming, fewest::detail::Meter& meter);
  void record_search(double seconds);

  void edited(Cell cell);

 private:
  template <class T>
  struct Part {
    std::unique_ptr<T> owner;
    std::atomic<const T*> ready = nullptr;

    const T* publish(std::unique_ptr<T> made) { return ready = (owner = std::move(made)).get(); }
    void drop() { publish(nullptr); }
  };

  // The part, made by `make()` if no thread has made it yet.
  template <class T>
  const T& get(Part<T>& part, fewest::detail::Meter& meter, auto make);

  void cell_changed(Cell cell);
  const Plan& plan(fewest::detail::Meter& meter);
  bool is_worth_preparing(std::optional<std::uint64_t> coming, fewest::detail::Meter& meter);

  const MapData& map_;
  std::uint64_t map_identity_;
  Rules rules_;
  Lengths lengths_;
  std::optional<BitGrid> clear_;  // With a radius.
  std::uint64_t version_ = 0;

  std::mutex building_;
  Part<Clutter> clutter_;

  Part<JumpLines> lines_;
  Part<Regions> exact_regions_, older_regions_;
  std::atomic<bool> regions_wanted_ = false;

  std::mutex preparing_;
  Part<Plan> plan_;
  Part<Prepared> index_;
  std::atomic<bool> was_prepared_ = false;  // Ever.
  std::atomic<bool> cannot_prepare_ = false;

  std::atomic<std::uint64_t> searches_ = 0, nanoseconds_ = 0;  // Since the last edit.
};

}  // namespace fewest::grid
