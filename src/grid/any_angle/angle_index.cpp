// Builds an AngleIndex: it numbers the corners, scans every pass, and then labels the graph as labels/ does that of
// the subgoals, but along taut routes only.
#include "grid/any_angle/angle_index.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <utility>
#include <vector>

#include "grid/any_angle/corner_bits.hpp"
#include "grid/labels/hub_order.hpp"
#include "grid/labels/pruned_search.hpp"
#include "platform/memory.hpp"

namespace fewest::grid {
namespace {

// The corner graph as a PrunedSearch sees it.
struct TautRoutes {
  using Length = double;
  static constexpr Length unreached = no_way;

  struct Arrival {
    Bearing bearing = CornerGraph::any_bearing;  // At the root, from which both passes lead on.
    Pass pass{};
  };

  const CornerGraph* graph;

  // Routes of equal length may have added up their edges in another order.
  static Length with_ties(Length length) { return length * (1 + 16 * std::numeric_limits<double>::epsilon()); }
  [[nodiscard]] std::size_t size() const { return graph->size(); }

  void for_each_edge(std::uint32_t corner, Arrival arrival, auto visit) const {
    const auto follow = [&](const CornerGraph::Edge& edge) {
      visit(corner_of(edge.to), edge.length, Arrival{edge.arrival(), pass_of(edge.to)});
    };
    graph->for_each_taut_edge(pass_number(corner, arrival.pass), arrival.bearing, follow);
    if (arrival.bearing == CornerGraph::any_bearing)
      graph->for_each_taut_edge(pass_number(corner, Pass::flatter), arrival.bearing, follow);
  }
};

struct CornerLabelArrays {
  std::vector<Corner> corners;
  std::vector<std::uint32_t> first_entries;
  platform::ZeroArray<CornerLabels::Entry> entries;
  platform::ZeroArray<std::uint32_t> nodes;
  platform::ZeroArray<CornerLabels::TreeNode> trees;
};

class AngleIndexBuilder {
 public:
  AngleIndexBuilder(BitGrid open, Room& room) : index_{std::move(open)}, room_(room) {}

  // The stages, in order. Each does nothing once the room or the work has run out.
  Stepwise find_the_graph();
  Stepwise find_hubs();
  Stepwise store_labels();

  // Null if there is not even a graph.
  std::shared_ptr<const AngleIndex> finish() {
    return index_.labels || index_.graph ? std::make_shared<const AngleIndex>(std::move(index_)) : nullptr;
  }

 private:
  using Search = PrunedSearch<TautRoutes>;
  using Entry = CornerLabels::Entry;

  // The bounds that keep an index in proportion.
  static constexpr std::uint64_t most_entries_per_cell = 12;
  static constexpr Work most_work_per_cell = 4000;
  static constexpr std::uint64_t most_bytes_per_cell = 900;
  static constexpr std::uint64_t most_entries = std::uint64_t{1} << 30;

  // Each list has the corner itself and an end. The corner is also a node of its own tree.
  static constexpr std::size_t extra_entries_per_corner = 3;

  [[nodiscard]] std::uint64_t entries_allowed() const {
    return std::min(cells_allowed_for(index_.open) * most_entries_per_cell, most_entries);
  }

  // Both are false past the room, or out of proportion.
  bool take(std::uint64_t bytes) {
    return room_.held() + bytes <= cells_allowed_for(index_.open) * most_bytes_per_cell && room_.take(bytes);
  }
  bool grow_to(std::size_t bytes, std::size_t& held) {
    return bytes <= held || take(bytes - std::exchange(held, bytes));
  }

  bool add_hub(std::uint32_t corner);
  bool will_outgrow_the_limit(std::uint32_t hubs);
  void store_label(std::uint32_t corner, CornerLabelArrays& arrays);

  AngleIndex index_;
  Room& room_;
  std::optional<Search> search_;  // Null unless labels are under way.
  std::vector<CornerLabels::TreeNode> trees_;
  std::array<std::vector<std::pair<Entry, std::uint32_t>>, 2> lists_;  // Of one corner, with each entry's node.
  std::size_t entries_at_last_doubling_ = 0;
  std::uint32_t entries_stored_ = 0;
};

Stepwise AngleIndexBuilder::find_the_graph() {
  constexpr Work work_of_a_corner = 40, work_of_a_row = 6, work_of_an_edge = 40;
  const BitGrid& open = index_.open;
  if (!room_.take(open.size() / 8)) co_return;
  CornerGraph graph;
  std::size_t held = 0;
  const auto fits = [&] { return grow_to(graph.bytes(), held); };

  for (int row = 1; row < open.rows; ++row) {
    const std::uint32_t before = graph.size();
    for_each_corner_above(open, row, [&](Corner corner) { graph.add(corner); });
    if (!fits()) co_return;
    co_yield open.row_words() + (graph.size() - before) * work_of_a_corner;
  }
  CornerScan scanner;
  for (PassNumber pass = 0; pass < 2 * graph.size(); ++pass) {
    const std::uint64_t rows_before = scanner.rows_swept();
    const std::size_t edges_before = graph.edges().size();
    graph.scan(open, pass, CornerScan::any_range, scanner);
    if (!fits()) co_return;
    co_yield (scanner.rows_swept() - rows_before) * work_of_a_row +
        (graph.edges().size() - edges_before) * work_of_an_edge;
  }
  graph.freeze();
  index_.graph = std::move(graph);
}

Stepwise AngleIndexBuilder::find_hubs() {
  constexpr std::size_t bytes_per_corner = 320;  // For all the arrays by corner or by hub, and the extra entries.
  constexpr std::size_t sampled_routes_per_corner = 4;  // More make the labels hardly smaller.
  if (!index_.graph || !take(std::uint64_t{index_.graph->size()} * bytes_per_corner)) co_return;
  search_.emplace(TautRoutes{&*index_.graph});
  HubOrder order(index_.graph->size(), sampled_routes_per_corner);

  std::size_t held_by_the_sample = 0;
  Work allowance = cells_allowed_for(index_.open) * most_work_per_cell;
  for (std::uint32_t hubs = 0; hubs < index_.graph->size();) {
    Work work = 0;
    bool fits = false;
    if (order.wants_a_tree()) {
      const auto tree = search_->tree_from(order.next_root());
      fits = grow_to((order.branches_held() + tree.size()) * HubOrder::bytes_per_branch, held_by_the_sample);
      if (fits) order.add_tree(tree);
      work = tree.size() * work_of_a_sampled_branch;
    } else {
      fits = add_hub(order.take_best()) && !will_outgrow_the_limit(++hubs);
    }
    work += search_->take_work();
    spend(allowance, work);
    if (!fits || allowance == 0) co_return search_.reset();
    co_yield work;
  }
}

// False if its tree does not fit.
bool AngleIndexBuilder::add_hub(std::uint32_t corner) {
  constexpr std::size_t growth = 2;  // Of a vector, at most. Labels are freed as they are stored, so that is the peak.
  constexpr std::size_t bytes_per_entry = growth * (sizeof(Search::Entry) + sizeof(CornerLabels::TreeNode));
  const auto tree = search_->tree_from(corner);
  const auto first = static_cast<std::uint32_t>(trees_.size());
  if (first + tree.size() > entries_allowed() || !take(tree.size() * bytes_per_entry)) return false;
  for (const Branch& branch : tree)
    trees_.push_back({index_.graph->corner(branch.vertex).spot(), first + branch.parent});
  search_->add_hub();
  return true;
}

// Each doubling of the hubs adds about as many entries as the last, or more, until few corners are left. So among
// scattered obstacles the first dozen trees show that labels are hopeless.
bool AngleIndexBuilder::will_outgrow_the_limit(std::uint32_t hubs) {
  constexpr int doublings_left = 8, doublings_counted_on = 4;
  if (!std::has_single_bit(hubs) || hubs > index_.graph->size() >> doublings_left) return false;
  const std::uint64_t added = trees_.size() - std::exchange(entries_at_last_doubling_, trees_.size());
  return trees_.size() + doublings_counted_on * added > entries_allowed();
}

Stepwise AngleIndexBuilder::store_labels() {
  constexpr Work work_of_an_entry = 60;
  if (!search_) co_return;
  const std::uint32_t corners = index_.graph->size();
  const std::uint64_t entries = trees_.size() + std::uint64_t{corners} * extra_entries_per_corner;
  const auto arrays = std::make_shared<CornerLabelArrays>();
  arrays->trees = platform::ZeroArray<CornerLabels::TreeNode>(trees_.size(), platform::Paging::huge);
  std::ranges::copy(std::exchange(trees_, {}), arrays->trees.data());
  arrays->entries = platform::ZeroArray<Entry>(entries, platform::Paging::huge);
  arrays->nodes = platform::ZeroArray<std::uint32_t>(entries, platform::Paging::huge);
  for (std::uint32_t corner = 0; corner < corners; ++corner) {
    const std::uint32_t before = entries_stored_;
    store_label(corner, *arrays);
    co_yield (entries_stored_ - before) * work_of_an_entry;
  }
  assert(entries_stored_ == entries);
  index_.labels = {index_.graph->numbers(),
                   arrays,
                   arrays->corners,
                   arrays->first_entries,
                   {arrays->entries.data(), arrays->entries.size()},
                   {arrays->nodes.data(), arrays->nodes.size()},
                   {arrays->trees.data(), arrays->trees.size()}};
  search_.reset();
  index_.graph.reset();
}

void AngleIndexBuilder::store_label(std::uint32_t corner, CornerLabelArrays& arrays) {
  const Corner own = arrays.corners.emplace_back(index_.graph->corner(corner));
  for (const auto [length, hub, node] : search_->take_label(corner)) {
    const std::uint32_t parent = arrays.trees[node].parent;
    if (parent == node) {
      for (auto& list : lists_) list.push_back({{0, hub, -CornerGraph::any_bearing}, node});
      continue;
    }
    const Spot next = arrays.trees[parent].spot;
    const Pass pass = own.pass_towards(next);
    lists_[static_cast<std::size_t>(pass)].push_back(
        {{length, hub, bearing_in(pass, steepness(own.spot(), next))}, node});
  }
  for (auto& list : lists_) {
    std::ranges::sort(list, {}, [](const auto& item) { return std::pair(item.first.bearing, item.first.hub); });
    list.push_back({{0, 0, std::numeric_limits<Bearing>::infinity()}, 0});
    arrays.first_entries.push_back(entries_stored_);
    for (const auto& [entry, node] : list) {
      arrays.entries[entries_stored_] = entry;
      arrays.nodes[entries_stored_++] = node;
    }
    list.clear();
  }
}

// The coroutine itself is file-local, because g++ warns if a public one holds a file-local class.
Stepwise run_angle_stages(BitGrid open, Room& room, std::shared_ptr<const AngleIndex>& made) {
  AngleIndexBuilder builder(std::move(open), room);
  std::array stages{builder.find_the_graph(), builder.find_hubs(), builder.store_labels()};
  for (Stepwise& stage : stages)
    while (!stage.is_done()) co_yield stage.step();
  made = builder.finish();
}

}  // namespace

Stepwise build_angle_index(BitGrid open, Room& room, std::shared_ptr<const AngleIndex>& made) {
  return run_angle_stages(std::move(open), room, made);
}

Work price_of_an_angle_index(const BitGrid& open) {
  constexpr Work per_corner = 20'000;  // Fitted to game maps, street maps and rooms. Only its rough size matters.
  return static_cast<Work>(corners_in(open, {{0, 0}, open.rows, open.cols})) * per_corner + open.size() / 64;
}

}  // namespace fewest::grid
