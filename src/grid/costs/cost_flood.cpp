#include "grid/costs/cost_flood.hpp"

#include <algorithm>
#include <limits>

#include "platform/threads.hpp"

namespace fewest::grid {
namespace {

// A round takes only the best few of the tiles that wait, to keep near to Dijkstra's order.
constexpr std::size_t waiting_tiles_per_task = 6;
constexpr std::size_t most_tasks = 256;
constexpr std::size_t most_tasks_in_a_short_round = 8;
constexpr std::size_t least_tasks_per_thread = 8;  // With fewer, meeting after each round costs more than it saves.

constexpr std::size_t cells_that_stay_in_the_cache = std::size_t{1} << 19;

// On a larger map a turn would spend a third of its time waiting for memory, so the one before asks for it.
void prefetch_turn(const GridView& view, const TileTurn& turn) {
  constexpr int half = Tiling::side / 2;  // The doubles in a cache line.
  const CellIndex corner = view.open.index(Tiling::corner_of(turn.tile));
  for (int line = 0; line < Tiling::side; ++line) {
    const CellIndex first = corner + line * view.open.stride;
    platform::prefetch(&view.open.words()[first / 64]);
    for (const int col : {0, half}) platform::prefetch(&turn.distances->at[line][col]);
    if (view.weights == nullptr) continue;
    for (const int col : {0, half, Tiling::pitch}) platform::prefetch(view.weights + first + col);
  }
  for (const Border* const border : turn.borders)
    for (const int along : {0, half}) platform::prefetch(&border->bits[along]);
}

}  // namespace

void CostFlood::begin(const GridView& view, std::span<const Cell> starts, double limit, bool wants_directions,
                      Meter& meter) {
  CostSweep::begin(view, starts, limit == infinity, meter);
  limit_ = std::min(limit, std::numeric_limits<double>::max());
  wants_directions_ = wants_directions;
  greatest_ = 0;
  const std::size_t places = tiles_.tiling().places();
  if (last_rounds_.size() != places) last_rounds_ = PagedArray<std::uint64_t>(places);
}

void CostFlood::choose_round(std::size_t wanted) {
  ++round_;
  const auto has_a_busy_neighbour = [&](Place place) {
    const auto is_busy = [&](std::size_t other) {
      return other < last_rounds_.size() && last_rounds_.read(other) == round_;
    };
    const auto row = static_cast<Place>(tiles_.tiling().across + 1);
    return is_busy(place - 1) || is_busy(place + 1) || is_busy(place - row) || is_busy(place + row);
  };
  chosen_.clear();
  put_off_.clear();
  while (chosen_.size() < wanted && put_off_.size() < wanted) {
    const auto news = queue_.pop();
    if (!news) break;
    if (has_a_busy_neighbour(news->place)) {
      put_off_.push_back(*news);
      continue;
    }
    chosen_.push_back(*news);
    last_rounds_[news->place] = round_;
  }
  for (const TileQueue::News& news : put_off_) queue_.push(news);
  std::ranges::sort(chosen_, {}, &TileQueue::News::place);  // Each thread then keeps to its own part of the map.
}

// Fills tasks_, and returns how many there are: none once the flood is over, or the meter has stopped.
std::size_t CostFlood::begin_round(Pace pace, Meter& meter) {
  if (queue_.size() == 0 || !meter.spend(0)) return 0;
  const std::uint64_t nodes_left = meter.options().max_nodes - meter.stats.expanded;
  choose_round(static_cast<std::size_t>(
      std::min<std::uint64_t>({1 + queue_.size() / waiting_tiles_per_task,
                               pace.has_short_rounds ? most_tasks_in_a_short_round : most_tasks, nodes_left})));
  if (tasks_.size() < chosen_.size()) tasks_.resize(chosen_.size());
  for (std::size_t task = 0; task < chosen_.size(); ++task)
    if (!begin_turn(chosen_[task], wants_directions_, tasks_[task].turn, meter)) return 0;
  return chosen_.size();
}

void CostFlood::end_round(std::size_t tasks, Meter& meter) {
  meter.stats.expanded += tasks;
  for (const Task& task : std::span(tasks_).first(tasks)) {
    count_work(task, meter);
    greatest_ = std::max(greatest_, std::min(task.relaxed.greatest, limit_));
    for_each_neighbour_with_news(tiles_.tiling(), task.turn.tile, task.relaxed, [&](Place neighbour, int side) {
      const double least = task.relaxed.least[side];
      if (least <= limit_) queue_.push({neighbour, opposite(side), {least, least}});
    });
  }
}

Outcome CostFlood::advance(const GridView& view, Pace pace, Work& allowance, Meter& meter) {
  if (const Outcome outcome = resume(view, allowance, meter); outcome != Outcome::finished) return outcome;
  std::size_t tasks = 0;
  bool has_given_up = false;
  std::byte* fresh_block = nullptr;
  const auto next_round = [&] {
    end_round(tasks, meter);
    has_given_up = greatest_ > greatest_exact(view) || is_losing();
    tasks = has_given_up ? 0 : begin_round(pace, meter);
    fresh_block = pace.threads > 1 && tasks >= 2 * least_tasks_per_thread ? tiles_.block_to_begin() : nullptr;
    return tasks;
  };
  const bool is_large = view.open.cells() > cells_that_stay_in_the_cache;
  const auto relax = [&](std::size_t task) {
    if (task == 0 && fresh_block != nullptr) *fresh_block = {};
    if (task + 1 < tasks && is_large) prefetch_turn(view, tasks_[task + 1].turn);
    kernel_.relax(view, tasks_[task].turn, tasks_[task].relaxed);
  };
  platform::in_rounds(pace.threads, least_tasks_per_thread, std::ref(next_round), std::ref(relax));
  if (has_given_up) return Outcome::gave_up;
  return meter.stopped() ? Outcome::stopped : Outcome::finished;
}

}  // namespace fewest::grid
