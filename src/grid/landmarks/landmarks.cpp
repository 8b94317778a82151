#include "grid/landmarks/landmarks.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <mutex>

#include "platform/memory.hpp"
#include "platform/threads.hpp"

namespace fewest::grid {
namespace {

// Walls and heavier weights leave a table right but less useful. So the oldest is made afresh each time
// that one cell in this many has changed, which costs about as much as repairing them all for those cells.
constexpr std::size_t cells_per_change_before_renewing = 1024;

constexpr Work work_between_checks = 64 * work_of_a_tile;  // Of the meter.

// The tile on the map's edge where a table's ray begins. The first few tables are spread evenly round the
// map, however many there are, because their numbers' bits are read backwards as a fraction of its perimeter.
Cell start_of_ray(const Tiling& tiling, std::size_t table) {
  double turn = LandmarkTables::is_backwards(table) ? 1.0 / LandmarkTables::most : 0;
  double bit_value = 0.5;
  for (std::size_t bits = table / 2; bits != 0; bits /= 2, bit_value /= 2)
    turn += static_cast<double>(bits % 2) * bit_value;
  const int height = tiling.down - 1;
  const int width = tiling.across - 1;
  const auto along = static_cast<int>(std::lround(turn * 2 * (height + width)));
  const int past_half = along - height - width;
  if (past_half < 0) return {std::max(along - width, 0), std::min(along, width)};
  return {height - std::max(past_half - width, 0), width - std::min(past_half, width)};
}

}  // namespace

// Advances one table.
class Landmarks::Worker {
 public:
  Worker(Landmarks& owner, const GridView& view, std::size_t number, TileQueue& queue)
      : owner_(owner),
        tiling_(owner.tiling_),
        view_(LandmarkTables::is_backwards(number) ? view.reversed() : view),
        number_(number),
        table_(owner.tables_[number]),
        queue_(queue) {}

  // `may_go_on(work)` is told of each piece of work, once it is done.
  void run(auto may_go_on) {
    try {
      advance(may_go_on);
    } catch (...) {  // The tiles that were waiting are lost, so an unfinished table must begin again.
      if (((owner_.ready() >> number_) & 1) == 0) table_ = {};
      throw;
    }
  }

 private:
  void advance(auto may_go_on) {
    const Work copying = own_the_table();
    queue_.reset(tiling_.places());
    for (const TileQueue::News& news : table_.pending) queue_.push(news);
    for (Work work = copying;; work += work_of_a_tile) {
      if (queue_.size() == 0 && !add_landmark()) {
        table_.pending = {};
        owner_.ready_.fetch_or(std::uint64_t{1} << number_, std::memory_order_release);
        may_go_on(work);
        return;
      }
      if (work >= work_between_checks && !may_go_on(std::exchange(work, 0))) break;
      relax(*queue_.pop());
    }
    std::vector<TileQueue::News> waiting;
    while (const auto news = queue_.pop()) waiting.push_back(*news);
    table_.pending = std::move(waiting);
  }

  Work own_the_table() {
    constexpr Work work_of_a_border = 40;
    constexpr std::size_t least_for_huge_pages = std::size_t{1} << 17;  // Rounding up to them then wastes little.
    if (table_.writable != nullptr) return 0;
    const auto paging = tiling_.borders() >= least_for_huge_pages ? platform::Paging::huge : platform::Paging::sparse;
    const auto memory = std::make_shared<platform::ZeroArray<Border>>(tiling_.borders(), paging);
    if (table_.borders) std::copy_n(table_.borders.get(), memory->size(), memory->data());
    table_.writable = memory->data();
    table_.borders = {memory, memory->data()};
    return tiling_.borders() * work_of_a_border;
  }

  // Landmarks are best at the map's edge, and each region needs its own. So a ray goes from the edge through
  // the middle, and the next open cell on its tiles' borders that no landmark reaches becomes one. False at its end.
  bool add_landmark() {
    const Cell first = start_of_ray(tiling_, number_);
    const Cell span{tiling_.down - 1 - 2 * first.row, tiling_.across - 1 - 2 * first.col};
    const std::int64_t last_step = std::max(owner_.ray_length() - 1, 1);
    for (int& step = table_.tiles_tried; step < owner_.ray_length(); ++step) {
      const auto part_of = [&](int whole) { return static_cast<int>(std::int64_t{whole} * step / last_step); };
      if (add_landmark_on(first + Cell{part_of(span.row), part_of(span.col)})) return true;
    }
    return false;
  }

  bool add_landmark_on(Cell tile) {
    for (int side = 0; side < straight_steps; ++side) {
      Border& border = table_.writable[tiling_.border(tile, side)];
      for (int along = 0; along < Tiling::side; ++along) {
        if (border[along] < infinity || !view_.open.at(Tiling::cell_on(tile, side, along))) continue;
        border.set(along, 0);
        queue_.push({tiling_.place(tile), side, {}});
        if (tiling_.contains(tile + steps[side])) queue_.push({tiling_.place(tile + steps[side]), opposite(side), {}});
        return true;
      }
    }
    return false;
  }

  void relax(const TileQueue::News& news) {
    const Cell tile = tiling_.tile(news.place);
    TileTurn turn{.tile = tile, .first_side = news.side, .distances = &scratch_};
    turn.find_borders(tiling_, table_.writable);
    kernel_.relax(view_, turn, relaxed_);
    for_each_neighbour_with_news(tiling_, tile, relaxed_, [&](Place neighbour, int side) {
      queue_.push({neighbour, opposite(side), {relaxed_.least[side], relaxed_.least[side]}});
    });
  }

  Landmarks& owner_;
  const Tiling& tiling_;
  GridView view_;
  std::size_t number_;
  Table& table_;
  TileQueue& queue_;
  CostKernel kernel_ = cost_kernel();
  TileDistances scratch_{};
  Relaxed relaxed_{};
};

Landmarks::Landmarks(const Layout& map) : tiling_(map), is_cheaper_(tiling_.places()) {}

Landmarks::Landmarks(const Layout& map, const LandmarkTables& given) : Landmarks(map) {
  grow_to(given.tables.size());
  for (std::size_t number = 0; number < tables_.size(); ++number) {
    tables_[number] = {.borders = given.tables[number], .tiles_tried = ray_length()};
    ready_ |= std::uint64_t{1} << number;
  }
}

void Landmarks::grow_to(std::size_t tables) {
  assert(tables >= size() && tables <= LandmarkTables::most);
  tables_ = std::span(all_tables_).first(tables);
}

void Landmarks::abandon_unready() {
  for (std::size_t number = 0; number < size(); ++number)
    if (((ready() >> number) & 1) == 0) tables_[number] = {};
  tables_ = tables_.first(static_cast<std::size_t>(std::bit_width(ready())));
  oldest_ = 0;
}

Work Landmarks::price_of_a_table(const Layout& map) {
  constexpr Work turns_per_tile = 2;
  return Tiling(map).places() * turns_per_tile * work_of_a_tile;
}

Work Landmarks::advance(const GridView& view, Work allowance, unsigned threads, Meter& meter) {
  hand_out_edits();
  std::mutex mutex;
  Work done = 0;
  const auto may_go_on = [&](Work work) {
    const std::scoped_lock lock(mutex);
    done += work;
    meter.progress.fraction = support::count_bits(ready()) / static_cast<double>(tables_.size());
    return done < allowance && meter.alive();
  };
  // Threads would share out a limited allowance differently in each run.
  if (allowance != unlimited_work) threads = 1;
  const std::size_t affordable = meter.options().max_memory / (tiling_.borders() * sizeof(Border));
  platform::parallel_for(threads, tables_.size(), 1, [&](std::size_t number, std::size_t) {
    if (((ready() >> number) & 1) != 0) return true;
    if (number >= affordable && tables_[number].writable == nullptr) return true;
    if (!may_go_on(0)) return false;
    TileQueue own_queue;
    Worker(*this, view, number, threads == 1 ? queue_ : own_queue).run(may_go_on);
    return true;
  });
  return done;
}

void Landmarks::hand_out_edits() {
  for (Table& table : tables_) {
    if (!table.borders) continue;
    for (const Place place : cheaper_) table.pending.push_back({place, north, {}});
    if (table.pending.size() <= 2 * tiling_.places()) continue;
    std::ranges::sort(table.pending, {}, &TileQueue::News::place);  // Edits have long outrun the repairs.
    const auto repeats = std::ranges::unique(table.pending, {}, &TileQueue::News::place);
    table.pending.erase(repeats.begin(), repeats.end());
  }
  for (const Place place : cheaper_) is_cheaper_[place] = false;
  cheaper_.clear();
}

void Landmarks::on_cell_changed(Cell cell, bool is_cheaper) {
  const std::size_t cells = tiling_.places() * Tiling::pitch * Tiling::pitch;
  if (++changed_cells_ > cells / cells_per_change_before_renewing && is_all_ready() && !tables_.empty()) {
    tables_[oldest_] = {};
    ready_ &= ~(std::uint64_t{1} << oldest_);
    oldest_ = (oldest_ + 1) % tables_.size();
    changed_cells_ = 0;
  }
  if (!is_cheaper) return;
  ready_ = 0;
  Tiling::for_each_tile_with(cell, [&](Cell tile) {
    const Place place = tiling_.place(tile);
    if (!is_cheaper_[place]) cheaper_.push_back(place);
    is_cheaper_[place] = true;
  });
}

LandmarkTables Landmarks::finished() const {
  assert(is_all_ready());
  LandmarkTables made;
  for (const Table& table : tables_) made.tables.push_back(table.borders);
  return made;
}

}  // namespace fewest::grid
