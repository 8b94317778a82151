#include "draw/page/lookups.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

#include <fewest/detail/visited_sets.hpp>

#include "tiles/generic/space.hpp"

namespace fewest::draw {
namespace {

using fewest::detail::absent;

constexpr std::size_t first_all_noted = 1000;
constexpr std::size_t later_sampled = 1000;

// A larger hash table is shown only about the group that is probed.
constexpr std::size_t most_groups_shown_whole = 8;
constexpr std::size_t groups_in_an_excerpt = 5;

using Probes = std::array<std::uint64_t, 4>;  // Linear, ordered, hashed and ranked.

bool is_a_lookup(const Trace::Event& event) { return event.kind <= EventKind::improved; }

// One of the engine's visited sets, with its nodes and its count of probes.
template <class Tag, class Space>
struct CountedSet {
  explicit CountedSet(const Space& space) : table(space, nodes, meter) {}

  // Returns the probes.
  std::uint64_t look_up(const typename Space::State& state) {
    const std::uint64_t before = meter.stats.probes;
    if (!table.make_room()) throw std::bad_alloc();
    if (table.add(state) == absent) nodes.push_back({state, 0});
    return meter.stats.probes - before;
  }

  Meter meter;
  fewest::detail::Nodes<Space> nodes;
  fewest::detail::VisitedTable<Tag, Space> table;
};

// For the tree, a state is its place in the sorted order of all that the search will meet. One that is sought with a
// `descent` notes each state that it is compared with on its way down.
struct SortedSpace {
  struct State {
    std::uint32_t order, id;
    std::vector<State>* descent = nullptr;

    bool operator<(const State& other) const {
      if (other.descent != nullptr) other.descent->push_back(*this);
      return order < other.order;
    }
  };
};

// How many of the numbers added so far are below a limit, by a Fenwick tree.
class Tally {
 public:
  explicit Tally(std::size_t limit) : sums_(limit + 1) {}

  void add(std::size_t number) {
    for (std::size_t i = number + 1; i < sums_.size(); i += i & -i) ++sums_[i];
  }
  [[nodiscard]] std::uint32_t below(std::size_t limit) const {
    std::uint32_t count = 0;
    for (std::size_t i = limit; i > 0; i -= i & -i) count += sums_[i];
    return count;
  }

 private:
  std::vector<std::uint32_t> sums_;
};

// The four sets of one side of a search. The array's and the ranked table's probes need no replay.
template <class Space>
class FourSets {
 public:
  FourSets(const Space& space, std::size_t states) : tree_(sorted_space_), table_(space), tally_(states) {}

  // Fills in `note`, if there is one.
  Probes look_up(const typename Space::State& state, std::uint32_t order, const Trace::Event& event, Json* note) {
    const std::size_t size = tree_.nodes.size();
    const bool is_new = event.kind == EventKind::reached;
    assert(is_new == (event.id == size));
    if (note != nullptr) note_descent(order, *note);
    const Probes probes{is_new ? size : event.id + 1, tree_.look_up({order, event.id}), table_.look_up(state), 1};
    if (is_new) tally_.add(order);
    if (note != nullptr) note_groups(state, *note);
    return probes;
  }

 private:
  void note_descent(std::uint32_t order, Json& note) {
    std::vector<SortedSpace::State> descent;
    tree_.table.find({order, 0, &descent});
    note["size"] = tree_.nodes.size();
    note["place"] = tally_.below(order);
    note["descent"] = Json::array();
    for (const SortedSpace::State& node : descent) note["descent"].push_back({node.id, tally_.below(node.order)});
  }

  void note_groups(const typename Space::State& state, Json& note) const {
    const std::size_t groups = table_.table.groups();
    const std::size_t home = table_.table.home_of(state);
    const bool is_whole = groups <= most_groups_shown_whole;
    const std::size_t first = is_whole ? 0 : (home + groups - 1) % groups;
    note["groups"] = groups;
    note["home"] = home;
    note["firstGroup"] = first;
    for (std::size_t i = 0; i < (is_whole ? groups : groups_in_an_excerpt); ++i)
      note["slots"].push_back(table_.table.ids_in((first + i) % groups));
  }

  SortedSpace sorted_space_;
  CountedSet<visited::ordered, SortedSpace> tree_;
  CountedSet<visited::hashed, Space> table_;
  Tally tally_;
};

// `state_of(number)` is a state of the trace as the search had it, and `rank_of(state)` its place in a ranked table.
template <class Space>
Json replay_lookups(const Trace& trace, const Space& space, auto state_of, auto rank_of, Meter& meter) {
  std::vector<typename Space::State> sorted;
  std::size_t lookups = 0;
  for (const Trace::Event& event : trace.events()) {
    lookups += is_a_lookup(event) ? 1 : 0;
    if (event.kind == EventKind::reached) sorted.push_back(state_of(event.state));
  }
  std::sort(sorted.begin(), sorted.end());
  const std::size_t stride = 1 + (lookups - std::min(lookups, first_all_noted)) / later_sampled;

  std::array<FourSets<Space>, 2> sides{{{space, sorted.size()}, {space, sorted.size()}}};
  Probes totals{};
  Json notes = Json::array();
  for (std::size_t at = 0, count = 0; count < lookups && (at % 1024 != 0 || meter.alive()); ++at) {
    const Trace::Event& event = trace.events()[at];
    if (!is_a_lookup(event)) continue;
    const bool is_noted = ++count <= first_all_noted || count % stride == 0 || count == lookups;
    Json* const note = is_noted ? &notes.emplace_back() : nullptr;
    const auto state = state_of(event.state);
    const auto order =
        static_cast<std::uint32_t>(std::lower_bound(sorted.begin(), sorted.end(), state) - sorted.begin());
    const Probes probes = sides[event.backward ? 1 : 0].look_up(state, order, event, note);
    std::ranges::transform(totals, probes, totals.begin(), std::plus());
    if (note != nullptr)
      note->update({{"event", at}, {"probes", probes}, {"totals", totals}, {"rank", rank_of(state)}});
  }
  return notes;
}

template <class Tiles>
Json lookups_of_boards(const Trace& trace, Meter& meter) {
  const tiles::Shape shape{trace.rows, trace.cols};
  const tiles::Space<Tiles> space{tiles::Board(shape)};
  const auto state_of = [&](std::size_t number) {
    Tiles state(shape.cells());
    for (int cell = 0; cell < shape.cells(); ++cell) state.toggle(cell, trace.boards()[number * shape.cells() + cell]);
    return state;
  };
  // As text, because JavaScript's numbers have only 53 bits.
  const auto rank_of = [&](const Tiles& state) {
    return shape.cells() <= tiles::max_ranked_cells ? Json(std::to_string(space.rank(state))) : Json();
  };
  return replay_lookups(trace, space, state_of, rank_of, meter);
}

struct CellSpace {
  using State = grid::Cell;
};

}  // namespace

Json lookups_in(const Trace& trace, bool is_of_a_map, Meter& meter) {
  if (is_of_a_map) {
    const auto cell_of = [&](std::uint32_t number) {
      return grid::Cell{static_cast<int>(number) / trace.cols, static_cast<int>(number) % trace.cols};
    };
    const auto rank_of = [&](grid::Cell cell) { return std::to_string(trace.number_of(cell)); };
    return replay_lookups(trace, CellSpace{}, cell_of, rank_of, meter);
  }
  const bool is_packed = trace.rows * trace.cols <= tiles::PackedTiles::max_cells;
  return (is_packed ? lookups_of_boards<tiles::PackedTiles> : lookups_of_boards<tiles::ListedTiles>)(trace, meter);
}

}  // namespace fewest::draw
