// A matrix is filled in lines, from the ends of its shorter side. The ends of the other side are scanned once, and
// keep their corners or their labels. Without labels, a line is one flood, which goes no farther than it must; or a
// route for each end, where the routes so far say that those would expand fewer corners.
#include "grid/any_angle/angle_tables.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <iterator>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "grid/any_angle/corner_bits.hpp"
#include "grid/any_angle/ends.hpp"
#include "grid/any_angle/sight.hpp"
#include "grid/router/batch.hpp"
#include "grid/tables/cost_tables.hpp"

namespace fewest::grid {
namespace {

// A usable end, and where its row or column begins among the values.
struct MatrixEnd {
  Spot spot;
  std::size_t offset;
};

// A list of items for each end, all in one array.
template <class Item>
class ListsByEnd {
 public:
  // Calls `append(spot, items)` for each end, unless that has been done. False if the meter stopped.
  bool fill(std::span<const MatrixEnd> ends, Meter& meter, auto append) {
    while (firsts_.size() <= ends.size()) {
      const std::size_t capacity = items_.capacity();
      append(ends[firsts_.size() - 1].spot, items_);
      firsts_.push_back(items_.size());
      if (!meter.charge((items_.capacity() - capacity) * sizeof(Item)) || !meter.alive()) return false;
    }
    return true;
  }

  void clear(Meter& meter) {
    meter.release(items_.capacity() * sizeof(Item));
    *this = {};
  }

  std::span<const Item> operator[](std::size_t end) const {
    return std::span(items_).subspan(firsts_[end], firsts_[end + 1] - firsts_[end]);
  }

 private:
  std::vector<Item> items_;
  std::vector<std::size_t> firsts_{0};
};

// What some single routes have taken.
struct RouteSample {
  std::uint64_t routes = 0;
  std::uint64_t nodes = 0;

  RouteSample operator+(const RouteSample& other) const { return {routes + other.routes, nodes + other.nodes}; }

  // Whether so many more would be quicker than a flood among these corners. The constants are fitted to game maps,
  // streets, mazes and scattered obstacles, where they put the break-even within a factor of two.
  [[nodiscard]] bool favours_routes(std::size_t ends, double corners) const {
    constexpr std::uint64_t least_routes = 3;
    constexpr double nodes_worth_two_scans = 200, share_flooded = 0.6;
    if (routes < least_routes) return true;
    const double nodes_each = static_cast<double>(nodes) / static_cast<double>(routes) + nodes_worth_two_scans;
    return nodes_each * static_cast<double>(ends) < share_flooded * corners;
  }
};

// A flood goes as far as its farthest end, so it covers about the square that is as wide as the ends' box is long.
CellRect square_round(const SpotBox& ends, const Layout& map) {
  const Cell middle{cell_entered(std::midpoint(ends.low.y, ends.high.y), 1),
                    cell_entered(std::midpoint(ends.low.x, ends.high.x), 1)};
  return with_margin({middle, 1, 1}, static_cast<int>(distance(ends.low, ends.high) / 2) + 1, map);
}

// The part of a matrix whose starts are on land, or the part whose starts are in the water.
class AngleMatrix {
 public:
  // `first_start` is one of those starts, as it was asked for.
  AngleMatrix(AngleFinders& finders, Spot first_start, const BitGrid& open, std::span<double> values)
      : finders_(finders), first_start_(first_start), open_(open), values_(values) {}

  void run(std::vector<MatrixEnd> starts, std::vector<MatrixEnd> goals, TaskRunner& tasks, Meter& meter) {
    lines_ = std::move(starts);
    others_ = std::move(goals);
    if (lines_.size() > others_.size()) std::swap(lines_, others_);
    is_symmetric_ = std::ranges::equal(lines_, others_, {}, &MatrixEnd::spot, &MatrixEnd::spot);
    if (lines_.empty()) return;
    for (const MatrixEnd& end : lines_) all_ends_.add(end.spot);
    for (const MatrixEnd& end : others_) all_ends_.add(end.spot);
    range_ = first_range(distance(all_ends_.low, all_ends_.high));
    samples_.resize(lines_.size());
    const auto fill_line = [this](unsigned thread, std::size_t line, const Options& budgets) {
      return fill(thread, line, budgets);
    };
    for (std::size_t first = 0; first < lines_.size() && !meter.stopped();) {
      const std::size_t left = lines_.size() - first;
      if (!has_labels())
        prepare_for_a_stage(finders_, first_start_, {finders_.rules().prepare, {left, true}, left}, meter);
      if (meter.stopped() || !scan_the_others(meter)) return;
      tasks.run(first, std::min(end_of_stage(first), lines_.size()), fill_line);
      earlier_routes_ = std::reduce(samples_.begin(), samples_.end());
      if (needs_more_range_.exchange(false)) {
        widen(meter);
      } else {
        first = end_of_stage(first);
      }
    }
  }

 private:
  // While no route to some end is known, each round of a flood goes so much farther than the last.
  static constexpr double growth_of_the_limit = 1.25;

  AngleFinder& finder(unsigned thread) { return finders_[thread].for_starts({&first_start_, 1}); }
  [[nodiscard]] bool has_labels() const { return index_ && index_->labels; }
  [[nodiscard]] const CornerGraph* whole_graph() const { return index_ ? &*index_->graph : nullptr; }

  void widen(Meter& meter) {
    range_ = next_range(range_);
    was_cut_short_ = false;
    labels_.clear(meter);
    corners_.clear(meter);
  }

  // False if the meter stopped.
  bool scan_the_others(Meter& meter) {
    if (!has_labels()) index_ = finder(0).exact_index();
    if (has_labels()) {
      LabelJoin& join = finder(0).join();
      return labels_.fill(others_, meter, [&](Spot end, auto& label) {
        join.merge(*index_, end, range_, label);
        was_cut_short_ = was_cut_short_ || join.was_cut_short();
      });
    }
    regions_ = finder(0).exact_regions(meter);
    if (!corners_round_) corners_round_ = corners_in(open_, square_round(all_ends_, open_));
    CornerScan scanner;
    const auto add_regions = [&](Spot end, auto& all) { std::ranges::copy(regions_of(end), std::back_inserter(all)); };
    const auto add_corners = [&](Spot end, auto& all) {
      for (const Sighting& sighting : scanner.round(open_, end, range_)) all.push_back(sighting.corner);
      was_cut_short_ = was_cut_short_ || scanner.was_cut_short();
    };
    return regions_ != nullptr && regions_touched_.fill(others_, meter, add_regions) &&
           corners_.fill(others_, meter, add_corners);
  }

  [[nodiscard]] std::vector<std::uint32_t> regions_of(Spot end) const {
    return regions_->sorted_labels_of(open_cells_touching(open_, {&end, 1}));
  }

  TaskResult fill(unsigned thread, std::size_t line, const Options& budgets) {
    AngleFinder& own = finder(thread);
    const std::uint64_t rows_swept = own.search().rows_swept();
    Costs done{.status = Status::unreachable};
    Meter meter(budgets);
    meter.run(done, [&] {
      if (own.look(meter) == nullptr) return;
      std::vector<std::size_t> hidden = fill_those_in_sight(line, meter);
      if (hidden.empty()) return;
      has_labels() ? join(own.join(), line, hidden) : search(own.search(), line, hidden, meter);
    });
    if (done.status == Status::memory_limit) own.search().forget_all();
    if (!has_labels()) own.record_search(done.stats, rows_swept);
    return {done.status, done.stats, has_labels() ? LabelJoin::name : TautSearch::name, others_.size()};
  }

  void set(std::size_t line, std::size_t other, double length) {
    values_[lines_[line].offset + others_[other].offset] = length;
    if (is_symmetric_) values_[lines_[other].offset + others_[line].offset] = length;
  }

  // Returns the rest of the line's ends. The line counts as a node.
  std::vector<std::size_t> fill_those_in_sight(std::size_t line, Meter& meter) {
    constexpr std::size_t units_of_a_test = 256;
    std::vector<std::size_t> hidden;
    if (!meter.expand()) return hidden;
    support::Pacer pacer(meter);
    const Spot from = lines_[line].spot;
    for (std::size_t other = is_symmetric_ ? line : 0; other < others_.size(); ++other) {
      if (!pacer.proceed(units_of_a_test)) return {};
      const Spot to = others_[other].spot;
      is_in_sight(open_, from, to) ? set(line, other, distance(from, to)) : hidden.push_back(other);
    }
    return hidden;
  }

  void join(LabelJoin& join, std::size_t line, std::span<const std::size_t> others) {
    join.set_start(*index_, lines_[line].spot, range_);
    for (const std::size_t other : others) {
      const double length = join.length_to(labels_[other]);
      set(line, other, length);
      if (length > range_ && (was_cut_short_ || join.was_cut_short())) needs_more_range_ = true;
    }
  }

  void search(TautSearch& search, std::size_t line, std::vector<std::size_t>& others, Meter& meter) {
    const std::vector<std::uint32_t> reachable = regions_of(lines_[line].spot);
    std::erase_if(others, [&](std::size_t other) {
      return std::ranges::find_first_of(reachable, regions_touched_[other]) == reachable.end();
    });
    for (; !others.empty() && (earlier_routes_ + samples_[line]).favours_routes(others.size(), *corners_round_);
         others.pop_back())
      if (!route(search, line, others.back(), meter)) return;
    if (!others.empty()) flood(search, line, others, meter);
  }

  // False if the meter stopped.
  bool route(TautSearch& search, std::size_t line, std::size_t other, Meter& meter) {
    const std::uint64_t nodes_before = meter.stats.expanded;
    Outcome outcome = Outcome::gave_up;
    while (outcome == Outcome::gave_up) {
      search.begin(whole_graph(), {&lines_[line].spot, 1}, {&others_[other].spot, 1}, meter);
      outcome = search.advance(open_, meter);
    }
    if (outcome == Outcome::stopped) return false;
    set(line, other, search.length());
    samples_[line] = samples_[line] + RouteSample{1, meter.stats.expanded - nodes_before};
    return true;
  }

  void flood(TautSearch& search, std::size_t line, std::vector<std::size_t>& others, Meter& meter) {
    const Spot from = lines_[line].spot;
    SpotBox aim;
    double limit = 0;
    for (const std::size_t other : others) {
      aim.add(others_[other].spot);
      limit = std::max(limit, distance(from, others_[other].spot));
    }
    const auto begin = [&] { search.begin_towards(whole_graph(), from, aim, meter); };
    for (begin(); !others.empty();) {
      if (limit > range_ && was_cut_short_) return needs_more_range_.store(true);
      search.raise_limit(limit);
      const Outcome outcome = search.advance(open_, meter);
      if (outcome == Outcome::stopped) return;
      if (outcome == Outcome::gave_up) begin();
      if (outcome == Outcome::finished) limit = settle(search, line, others, limit);
    }
  }

  // Takes out the ends that are no farther than the search has gone, and returns how far it should go next.
  double settle(const TautSearch& search, std::size_t line, std::vector<std::size_t>& others, double limit) {
    double farthest = 0;
    std::erase_if(others, [&](std::size_t other) {
      double length = no_way;
      for (const Corner corner : corners_[other])
        length = std::min(length, search.length_to(corner) + distance(corner.spot(), others_[other].spot));
      set(line, other, length);
      farthest = std::max(farthest, length);
      return length <= limit || (search.is_exhausted() && !was_cut_short_);
    });
    assert(others.empty() || farthest > limit);
    return std::min(farthest, limit * growth_of_the_limit + 1);
  }

  AngleFinders& finders_;
  Spot first_start_;
  const BitGrid& open_;
  std::span<double> values_;
  std::vector<MatrixEnd> lines_, others_;
  SpotBox all_ends_;
  bool is_symmetric_ = false;  // Then a line begins at the diagonal, and fills its mirror image too.

  int range_ = 0;                               // Of the scans of the other ends.
  bool was_cut_short_ = false;                  // One of them was.
  std::atomic<bool> needs_more_range_ = false;  // So the stage in hand must be done again.

  std::vector<RouteSample> samples_;  // By line.
  RouteSample earlier_routes_;        // Of the stages so far, so that no line's choice depends on a race.
  std::optional<double> corners_round_;

  std::shared_ptr<const AngleIndex> index_;
  const Regions* regions_ = nullptr;
  ListsByEnd<LabelJoin::ToHub> labels_;
  ListsByEnd<Corner> corners_;
  ListsByEnd<std::uint32_t> regions_touched_;
};

// Fills the rows whose starts this finder serves.
void fill_rows_of(AngleFinder& finder, AngleFinders& finders, std::span<const Spot> starts, std::span<const Spot> goals,
                  std::span<double> values, TaskRunner& tasks, Meter& meter) {
  const BitGrid* const open = finder.look(meter);
  if (open == nullptr) return;
  std::vector<MatrixEnd> rows, cols;
  const auto add = [&](std::vector<MatrixEnd>& ends, Spot end, std::size_t offset) {
    if (const auto used = meter.alive() ? finder.usable(*open, end) : std::nullopt) ends.push_back({*used, offset});
  };
  Spot first_start;
  for (std::size_t row = 0; row < starts.size(); ++row) {
    if (&finders[0].for_starts(starts.subspan(row, 1)) != &finder) continue;
    first_start = starts[row];
    add(rows, starts[row], row * goals.size());
  }
  for (std::size_t col = 0; col < goals.size(); ++col) add(cols, goals[col], col);
  AngleMatrix(finders, first_start, *open, values).run(std::move(rows), std::move(cols), tasks, meter);
}

}  // namespace

void prepare_for_a_stage(AngleFinders& finders, Spot start, const Occasion& occasion, Meter& meter) {
  AngleFinder& finder = finders[0].for_starts({&start, 1});
  if (const BitGrid* const open = finder.look(meter)) finder.prepare(*open, occasion, meter);
}

Costs find_angle_costs(AngleFinders& finders, std::span<const SpotQuery> queries, Forecast forecast,
                       const Options& options) {
  const auto fill = [&](TaskRunner& tasks, std::span<double> values, Meter& meter) {
    for (std::size_t first = 0; first < queries.size() && !meter.stopped(); first = end_of_stage(first)) {
      const Forecast rest{forecast.queries - first, forecast.is_complete};
      prepare_for_a_stage(finders, queries[first].start, {finders.rules().prepare, rest, queries.size() - first},
                          meter);
      tasks.run(first, std::min(end_of_stage(first), queries.size()),
                [&](unsigned thread, std::size_t at, const Options& budgets) {
                  const AngleRequest request = queries[at].request();
                  const AnyAngleRoute route = finders[thread].for_starts(request.starts).route(request, budgets);
                  values[at] = route ? route.cost : no_way;
                  return TaskResult{route.status, route.stats, route.algorithm};
                });
    }
  };
  return tabulate(finders.gatherer(), {queries.size(), 1, no_way}, options, fill);
}

Costs find_angle_matrix(AngleFinders& finders, std::span<const Spot> starts, std::span<const Spot> goals,
                        const Options& options) {
  require_few_enough_pairs(starts.size(), goals.size());
  const auto fill = [&](TaskRunner& tasks, std::span<double> values, Meter& meter) {
    std::vector<const AngleFinder*> done;
    for (const Spot& start : starts) {
      AngleFinder& finder = finders[0].for_starts({&start, 1});
      if (meter.stopped() || std::ranges::count(done, &finder) > 0) continue;
      done.push_back(&finder);
      fill_rows_of(finder, finders, starts, goals, values, tasks, meter);
    }
  };
  return tabulate(finders.gatherer(), {starts.size(), goals.size(), no_way}, options, fill);
}

}  // namespace fewest::grid
