#include "grid/costs/cost_sweep.hpp"

#include <algorithm>
#include <cassert>

#include "grid/astar/goal_box.hpp"
#include "platform/threads.hpp"

namespace fewest::grid {
namespace {

// A flood goes in rounds, each of tiles that share no border, so that threads can relax them at once.
// A round takes only the best few of those that wait, to keep near to Dijkstra's order.
constexpr std::size_t waiting_tiles_per_task = 6;
constexpr std::size_t most_tasks = 256;
constexpr std::size_t least_tasks_per_thread = 8;  // With fewer, meeting after each round costs more than it saves.

// Routes whose costs differ by less than this share are equal but for rounding, so one is as good as another.
constexpr double rounding_of_a_route = 0x1p-38;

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

void CostSweep::reset(const GridView& view, double limit, bool will_fill_the_map) {
  will_fill_the_map_ = will_fill_the_map;
  kernel_ = cost_kernel();
  if (static_cast<const Layout&>(view.open) != layout_ || borders_.empty()) {
    borders_ = {};
    touched_.clear();
    goals_.clear();
    blocks_.clear();
    layout_ = view.open;
    tiling_ = Tiling(layout_);
    states_ = platform::ZeroArray<TileState>(tiling_.places());
    borders_ = platform::ZeroArray<Border>(tiling_.borders(), paging());
  }
  for (const Place place : touched_) {
    states_[place] = {};
    for (int side = 0; side < straight_steps; ++side) borders_[tiling_.border(tiling_.tile(place), side)] = {};
  }
  for (const auto& goal : goals_) states_[goal.first].has_goal = false;
  touched_.clear();
  goals_.clear();
  queue_.reset(tiling_.places());
  limit_ = std::min(limit, std::numeric_limits<double>::max());
  constexpr double tolerances_in_a_step = 32;
  greatest_exact_ = view.least_weight / (tolerances_in_a_step * sweep_tolerance);
  round_ = 0;
  passes_ = open_cells_ = 0;
  has_given_up_ = false;
}

void CostSweep::add_block() {
  const std::size_t stores = std::min(stores_per_block, tiling_.places() - blocks_.size() * stores_per_block);
  blocks_.emplace_back(stores, blocks_.empty() ? paging() : platform::Paging::huge);
}

// The system clears a block when it is first written to, and every thread that needs it then waits. So
// with several threads the next block is begun early, by one of them. Null if that is not due.
CostSweep::TileStore* CostSweep::block_to_begin() {
  const bool is_in_the_last = touched_.size() > (blocks_.size() - 1) * stores_per_block;
  if (!is_in_the_last || blocks_.size() * stores_per_block >= tiling_.places()) return nullptr;
  add_block();
  return blocks_.back().data();
}

// Gives a tile its store. False if the meter has no room for it.
bool CostSweep::touch(Place place, Meter& meter) {
  if (!meter.charge(sizeof(TileStore) + 2 * sizeof(Border))) return false;
  const std::size_t slot = touched_.size();
  if (slot / stores_per_block == blocks_.size()) add_block();
  touched_.push_back(place);
  states_[place].store = &blocks_[slot / stores_per_block][slot % stores_per_block];
  return true;
}

bool CostSweep::seed(std::span<const Cell> starts, Meter& meter) {
  for (const Cell start : starts) {
    const Cell tile = Tiling::tile_of(start);
    const Place place = tiling_.place(tile);
    if (states_[place].store == nullptr) {
      if (!touch(place, meter)) return false;
      for (auto& row : states_[place].store->distances.at) row.fill(infinity);
      open_cells_ += std::uint64_t{Tiling::side} * Tiling::side;
      queue_.push({place, north, {}});
    }
    const Cell within = start - Tiling::corner_of(tile);
    states_[place].store->distances.at[kernel_.position[within.row]][kernel_.position[within.col]] = 0;
  }
  return true;
}

bool CostSweep::begin_turn(const TileQueue::News& news, TileTurn& turn, Meter& meter) {
  TileState& state = states_[news.place];
  turn = {.tile = tiling_.tile(news.place), .first_side = news.side, .is_fresh = state.store == nullptr};
  if (!meter.expand() || (turn.is_fresh && !touch(news.place, meter))) return false;
  turn.distances = &state.store->distances;
  turn.find_borders(tiling_, borders_.data());
  return true;
}

void CostSweep::count_work(const Task& task, Meter& meter) {
  passes_ += static_cast<std::uint64_t>(task.relaxed.passes) + passes_per_turn;
  if (task.turn.is_fresh) open_cells_ += static_cast<std::uint64_t>(task.relaxed.open_cells);
  meter.stats.generated += static_cast<std::uint64_t>(support::count_bits(task.relaxed.sides));
}

// Whether a search cell by cell would be quicker, though it must begin again. Work is counted in its expansions.
bool CostSweep::is_losing() const {
  constexpr std::uint64_t work_of_a_pass = 8;
  constexpr std::uint64_t grace = 2048;  // A few awkward tiles at the start prove nothing.
  const std::size_t tiles = tiling_.places();
  const std::size_t tiles_to_come = std::max(tiles - touched_.size(), tiles / 2);  // Touched ones may have more turns.
  return passes_ * work_of_a_pass * tiles_to_come > (open_cells_ + grace) * tiles;
}

// Fills tasks_, and returns how many there are: none once the flood is over.
std::size_t CostSweep::begin_round(bool wants_directions, Meter& meter) {
  const std::size_t wanted = std::min(most_tasks, 1 + queue_.size() / waiting_tiles_per_task);
  if (tasks_.size() < wanted) tasks_.resize(wanted);
  ++round_;
  const auto has_a_busy_neighbour = [&](Place place) {
    const auto is_busy = [&](std::size_t other) { return other < states_.size() && states_[other].round == round_; };
    const auto row = static_cast<Place>(tiling_.across + 1);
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
    states_[news->place].round = round_;
  }
  for (const TileQueue::News& news : put_off_) queue_.push(news);

  std::ranges::sort(chosen_, {}, &TileQueue::News::place);  // Each thread then keeps to its own part of the map.
  for (std::size_t task = 0; task < chosen_.size(); ++task) {
    TileTurn& turn = tasks_[task].turn;
    if (!begin_turn(chosen_[task], turn, meter)) return 0;
    if (wants_directions) turn.directions = &states_[chosen_[task].place].store->directions;
  }
  return chosen_.size();
}

void CostSweep::end_round(std::size_t tasks, Meter& meter) {
  for (const Task& task : std::span(tasks_).first(tasks)) {
    count_work(task, meter);
    if (std::min(task.relaxed.greatest, limit_) > greatest_exact_) has_given_up_ = true;
    for_each_neighbour_with_news(tiling_, task.turn.tile, task.relaxed, [&](Place neighbour, int side) {
      const double least = task.relaxed.least[side];
      if (least <= limit_) queue_.push({neighbour, opposite(side), {least, least}});
    });
  }
  if (is_losing()) has_given_up_ = true;
}

bool CostSweep::flood(const GridView& view, std::span<const Cell> starts, const Flood& how, Meter& meter) {
  reset(view, how.limit, how.limit == infinity);
  if (!seed(starts, meter)) return true;
  std::size_t tasks = 0;
  TileStore* fresh_block = nullptr;
  const auto next_round = [&] {
    end_round(tasks, meter);
    tasks = has_given_up_ ? 0 : begin_round(how.wants_directions, meter);
    fresh_block = how.threads > 1 && tasks >= 2 * least_tasks_per_thread ? block_to_begin() : nullptr;
    return tasks;
  };
  const auto relax = [&](std::size_t task) {
    if (task == 0 && fresh_block != nullptr) *fresh_block = {};
    if (task + 1 < tasks && layout_.cells() > cells_that_stay_in_the_cache) prefetch_turn(view, tasks_[task + 1].turn);
    kernel_.relax(view, tasks_[task].turn, tasks_[task].relaxed);
  };
  platform::in_rounds(how.threads, least_tasks_per_thread, next_round, relax);
  return !has_given_up_;
}

Cell CostSweep::predecessor(Cell cell) const {
  // A cell on a border has a direction in the tile that it was reached through.
  std::uint8_t direction = no_direction;
  double least = infinity;
  Tiling::for_each_tile_with(cell, [&](Cell tile) {
    const double distance = distance_in(tile, cell);
    if (distance >= least) return;
    const std::uint8_t found = in(states_[tiling_.place(tile)].store->directions, cell - Tiling::corner_of(tile));
    if (found == no_direction) return;
    direction = found;
    least = distance;
  });
  assert(direction != no_direction);
  return cell + steps[direction];
}

std::optional<Waypoints> CostSweep::route(const GridView& view, std::span<const Cell> starts,
                                          std::span<const Cell> goals, std::span<const LandmarkBound> landmarks,
                                          Meter& meter) {
  reset(view, infinity, false);
  for (const Cell goal : goals) goals_.emplace_back(tiling_.place(Tiling::tile_of(goal)), goal);
  std::ranges::sort(goals_);
  for (const auto& goal : goals_) states_[goal.first].has_goal = true;
  const Estimator estimator{GoalBox(goals), view.least_weight, view.least_weight * view.length_of_a_diagonal(),
                            landmarks};
  const BoundKernel bounds = bound_kernel();
  if (!seed(starts, meter)) return Waypoints{};

  std::optional<Cell> best;
  double cost = infinity;
  const auto is_worth_a_turn = [&](double bound) { return bound < cost * (1 - rounding_of_a_route); };
  Task task;
  while (const auto news = queue_.pop()) {
    if (!is_worth_a_turn(news->priority.key)) break;
    if (!is_worth_a_turn(news->priority.bound)) continue;
    if (!begin_turn(*news, task.turn, meter)) return Waypoints{};
    const Cell tile = task.turn.tile;
    for (const LandmarkBound& landmark : landmarks) prefetch_borders(landmark.table, tiling_, tile);
    kernel_.relax(view, task.turn, task.relaxed);
    count_work(task, meter);
    if (landmarks.empty() && is_losing()) return std::nullopt;  // Landmarks keep it ahead even in corridors.

    if (states_[news->place].has_goal) {
      for (const auto& goal : std::ranges::equal_range(goals_, news->place, {}, &std::pair<Place, Cell>::first)) {
        if (distance_in(tile, goal.second) >= cost) continue;
        best = goal.second;
        cost = distance_in(tile, goal.second);
      }
    }
    for_each_neighbour_with_news(tiling_, tile, task.relaxed, [&](Place neighbour, int side) {
      const Priority priority = bounds.prioritise(estimator, tiling_, tile, side, task.relaxed.improved[side]);
      if (is_worth_a_turn(priority.bound)) queue_.push({neighbour, opposite(side), priority});
    });
  }
  if (!best) return Waypoints{};
  if (cost > greatest_exact_) return std::nullopt;
  return trace(view, *best);
}

// A route's search may leave a border's news untaken by the tile on its other side.
double CostSweep::least_distance(Cell cell) const {
  double least = infinity;
  Tiling::for_each_tile_with(cell, [&](Cell tile) { least = std::min(least, distance_in(tile, cell)); });
  return least;
}

// Walks back from the goal, turning only where it must.
Waypoints CostSweep::trace(const GridView& view, Cell goal) const {
  Waypoints route{goal};
  Cell cell = goal;
  int direction = 0;
  for (double distance = least_distance(cell); distance > 0;) {
    const CellIndex index = layout_.index(cell);
    double before = 0;
    const auto offer_from = [&](int way) {
      if (!can_step(view.open, view.diagonals, index, steps[way])) return infinity;
      before = least_distance(cell + steps[way]);
      const double length = way < straight_steps ? 1 : view.diagonal_cost;
      return before + length * view.step_weight(layout_.index(cell + steps[way]), index);
    };
    if (offer_from(direction) > distance * (1 + sweep_tolerance)) {
      std::array<double, steps.size()> offers{};
      for (int way = 0; way < std::ssize(offers); ++way) offers[way] = offer_from(way);
      const auto turn = static_cast<int>(std::ranges::min_element(offers) - offers.begin());
      if (turn != direction && cell != goal) route.push_back(cell);
      direction = turn;
      before = least_distance(cell + steps[direction]);
    }
    assert(before < distance);
    distance = before;
    cell = cell + steps[direction];
  }
  if (cell != goal) route.push_back(cell);
  std::ranges::reverse(route);
  return route;
}

}  // namespace fewest::grid
