#include "grid/labels/label_builder.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <mutex>
#include <numeric>
#include <vector>

#include "grid/labels/label_merger.hpp"
#include "platform/memory.hpp"
#include "platform/threads.hpp"

namespace fewest::grid {
namespace {

using Extent = HubLabels::Extent;

constexpr std::size_t bytes_per_entry = sizeof(HubEntry) + sizeof(std::uint32_t);

// Open ground far from any wall sees many subgoals and has long labels. Past this, cells go without.
constexpr std::uint64_t most_entries_per_cell = 64;

struct LabelArrays {
  platform::ZeroArray<Extent> extents;
  platform::ZeroArray<HubEntry> entries;
  platform::ZeroArray<std::uint32_t> first_nodes;
  platform::ZeroArray<HubLabels::TreeNode> trees;
};

class LabelBuilder {
 public:
  LabelBuilder(const Hierarchy& hierarchy, const SubgoalEdges& edges, Room& room)
      : hierarchy_(hierarchy),
        edges_(edges),
        graph_(*hierarchy.subgoals),
        room_(room),
        hubs_(static_cast<std::uint32_t>(hierarchy.cell_of.size())),
        labels_{hierarchy.subgoals, arrays_} {}

  // The stages, in order. After each, has_failed() says whether the room or an entry's bits ran out.
  Stepwise find_hubs();
  Stepwise grow_trees();
  Stepwise label_cells(const unsigned& threads);

  [[nodiscard]] bool has_failed() const { return has_failed_; }
  [[nodiscard]] HubLabels finish() const {
    HubLabels labels = labels_;
    labels.entries = labels.entries.first(used_);
    labels.first_nodes = labels.first_nodes.first(used_);
    return labels;
  }

 private:
  // An entry of a subgoal's label, before its steps are counted.
  struct Draft {
    Length length;
    std::uint32_t hub;
    std::uint32_t next_in_tree;  // The next draft with the same hub; 0 for none.
    std::uint32_t node;          // Whose label it is in.
  };

  // A subgoal of the tree in hand, in breadth-first order.
  struct Branch {
    std::uint32_t draft;
    std::uint32_t parent;
    OctileSteps steps;
    std::uint32_t size = 1;      // Of its subtree.
    std::uint32_t heaviest = 0;  // Its child with the largest.
    std::uint32_t position = 0;  // In HubLabels::trees.
    std::uint32_t next_free = 0;
  };

  // The labels of a run of cells.
  struct Piece {
    LooseLabel labels;
    std::vector<std::pair<std::size_t, std::size_t>> ends;  // Each cell's number, and where its label ends.
    Work work = 0;
  };

  static constexpr std::size_t cells_per_piece = 16;

  [[nodiscard]] std::span<const Draft> drafts_of(std::uint32_t node) const {
    return {&drafts_[extent_of_hub_[node].first], extent_of_hub_[node].count};
  }
  [[nodiscard]] std::size_t number_of(Cell cell) const {
    return static_cast<std::size_t>(cell.row) * graph_.open().cols + cell.col;
  }

  Work draft_label(std::uint32_t node, HubDistances& distances);
  void allocate();
  Work span_tree(std::uint32_t hub);
  void store_tree(std::uint32_t hub);
  void label_piece(std::size_t first_cell, LabelMerger& merger, Piece& piece) const;
  bool store_piece(const Piece& piece);

  const Hierarchy& hierarchy_;
  const SubgoalEdges& edges_;
  const SubgoalGraph& graph_;
  Room& room_;
  std::uint32_t hubs_;  // They are numbered as the hierarchy's nodes are.
  bool has_failed_ = false;

  platform::ZeroArray<Draft> drafts_;  // In the same places as the entries will be.
  std::vector<Extent> extent_of_hub_;
  std::vector<std::uint32_t> first_in_tree_;  // By hub.
  std::vector<std::uint32_t> draft_in_tree_;  // By node, for the tree in hand; 0 if it is not in it, or has been placed.
  std::vector<Branch> branches_;

  std::shared_ptr<LabelArrays> arrays_ = std::make_shared<LabelArrays>();
  HubLabels labels_;
  std::size_t used_ = 1;  // Entries. The first is not used, so that 0 can stand for none.
  std::uint32_t tree_nodes_ = 0;
};

Stepwise LabelBuilder::find_hubs() {
  constexpr std::size_t bytes_per_hub = 64;  // For all the arrays by hub.
  constexpr std::size_t bytes_per_draft = sizeof(Draft) + bytes_per_entry + sizeof(HubLabels::TreeNode);
  const std::uint64_t cells = graph_.open().cells();
  has_failed_ = hubs_ > HubEntry::most_hubs || !room_.take(cells * sizeof(Extent) + std::uint64_t{hubs_} * bytes_per_hub);
  if (has_failed_) co_return;
  const auto most_drafts = std::min<std::uint64_t>({room_.left() / bytes_per_draft, std::uint64_t{hubs_} * hubs_ + 1,
                                                    cells * most_entries_per_cell / 4, std::uint32_t{1} << 31});
  drafts_ = platform::ZeroArray<Draft>(most_drafts, platform::Paging::huge);
  extent_of_hub_.resize(hubs_);
  first_in_tree_.resize(hubs_);
  HubDistances distances;
  for (std::uint32_t node = hubs_; node-- > 0 && !has_failed_;) co_yield draft_label(node, distances);
  has_failed_ = !room_.take(std::uint64_t{used_} * bytes_per_draft) || has_failed_;
}

Work LabelBuilder::draft_label(std::uint32_t node, HubDistances& distances) {
  constexpr Work work_of_an_entry = 4;
  Work entries_read = 0;
  distances.clear(hubs_);
  distances.offer(node, 0);
  for (const Arc& arc : hierarchy_.arcs_of(node)) {
    for (const Draft& draft : drafts_of(arc.to)) distances.offer(draft.hub, arc.length + draft.length);
    entries_read += drafts_of(arc.to).size();
  }
  has_failed_ = used_ + distances.reached().size() > drafts_.size();
  if (has_failed_) return 0;

  const std::size_t first = used_;
  for (const std::uint32_t hub : distances.reached()) {
    const auto covers = [&](const Draft& other) { return distances.is_covered_by(hub, other.hub, other.length); };
    entries_read += drafts_of(hub).size() / 4;
    if (std::ranges::any_of(drafts_of(hub), covers)) continue;
    drafts_[used_] = {distances[hub], hub, first_in_tree_[hub], node};
    first_in_tree_[hub] = static_cast<std::uint32_t>(used_++);
  }
  extent_of_hub_[node] = {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(used_ - first)};
  return entries_read * work_of_an_entry;
}

// The arrays are as large as they may become, but their pages take memory only as they are filled.
void LabelBuilder::allocate() {
  const std::uint64_t cells = graph_.open().cells();
  const auto capacity = std::min<std::uint64_t>({used_ + (room_.left() + used_ * sizeof(Draft)) / bytes_per_entry,
                                                 std::max<std::uint64_t>(cells * most_entries_per_cell, used_),
                                                 used_ + cells * hubs_, std::numeric_limits<std::uint32_t>::max()});
  const auto make = [&]<class T>(platform::ZeroArray<T>& array, std::uint64_t size) {
    array = platform::ZeroArray<T>(size, platform::Paging::huge);
    return std::span<const T>(array.data(), array.size());
  };
  labels_.extents = make(arrays_->extents, cells);
  labels_.entries = make(arrays_->entries, capacity);
  labels_.first_nodes = make(arrays_->first_nodes, capacity);
  labels_.trees = make(arrays_->trees, used_ - 1);
}

Stepwise LabelBuilder::grow_trees() {
  allocate();
  draft_in_tree_.resize(hubs_);
  for (std::uint32_t hub = hubs_; hub-- > 0 && !has_failed_;) {
    arrays_->extents[number_of(hierarchy_.cell_of[hub])] = extent_of_hub_[hub];
    const Work work = span_tree(hub);
    store_tree(hub);
    co_yield work;
  }
  drafts_ = {};
  room_.give_back(used_ * sizeof(Draft));
}

// Every subgoal on a shortest route to a hub has that hub too, so the graph's own edges join them all to it.
Work LabelBuilder::span_tree(std::uint32_t hub) {
  constexpr Work work_of_a_branch = 60, work_of_an_edge = 2;
  for (std::uint32_t draft = first_in_tree_[hub]; draft != 0; draft = drafts_[draft].next_in_tree)
    draft_in_tree_[drafts_[draft].node] = draft;
  branches_.assign({{std::exchange(draft_in_tree_[hub], 0), 0, OctileSteps::counted(0, 0)}});
  Work work = 0;
  for (std::uint32_t parent = 0; parent < branches_.size(); ++parent) {
    const Draft& near = drafts_[branches_[parent].draft];
    const std::span<const std::uint32_t> neighbours = edges_.of(graph_.number_of(hierarchy_.cell_of[near.node]));
    for (const std::uint32_t subgoal : neighbours) {
      std::uint32_t& far = draft_in_tree_[hierarchy_.node_of[subgoal]];
      if (far == 0) continue;
      const OctileSteps edge(hierarchy_.cell_of[near.node], graph_.cells()[subgoal]);
      if (near.length + graph_.lengths().of(edge) != drafts_[far].length) continue;
      branches_.push_back({std::exchange(far, 0), parent, branches_[parent].steps + edge});
    }
    work += work_of_a_branch + neighbours.size() * work_of_an_edge;
  }
  return work;
}

// Each subgoal is followed by its largest subtree, so most of a route to the hub lies together in memory.
void LabelBuilder::store_tree(std::uint32_t hub) {
  for (std::size_t child = branches_.size() - 1; child > 0; --child) {
    Branch& parent = branches_[branches_[child].parent];
    parent.size += branches_[child].size;
    if (parent.heaviest == 0 || branches_[child].size > branches_[parent.heaviest].size)
      parent.heaviest = static_cast<std::uint32_t>(child);
  }
  const OctileSteps longest_edge = OctileSteps::counted(Map::max_side, Map::max_side);  // A cell's label adds one.
  for (std::uint32_t number = 0; number < branches_.size(); ++number) {
    Branch& branch = branches_[number];
    Branch& parent = branches_[branch.parent];
    if (number == 0) {
      branch.position = std::exchange(tree_nodes_, tree_nodes_ + branch.size);
    } else if (number == parent.heaviest) {
      branch.position = parent.position + 1;
    } else {
      branch.position = std::exchange(parent.next_free, parent.next_free + branch.size);
    }
    branch.next_free = branch.position + 1 + (branch.heaviest != 0 ? branches_[branch.heaviest].size : 0);
    has_failed_ = has_failed_ || !HubEntry::can_hold(branch.steps + longest_edge);
    arrays_->trees[branch.position] = {hierarchy_.cell_of[drafts_[branch.draft].node], parent.position};
    arrays_->entries[branch.draft] = {hub, branch.steps};
    arrays_->first_nodes[branch.draft] = branch.position;
  }
}

void LabelBuilder::label_piece(std::size_t first_cell, LabelMerger& merger, Piece& piece) const {
  const BitGrid& open = graph_.open();
  piece.labels.clear();
  piece.ends.clear();
  piece.work = cells_per_piece;
  for (std::size_t number = first_cell; number < std::min(first_cell + cells_per_piece, open.cells()); ++number) {
    const Cell cell{static_cast<int>(number / open.cols), static_cast<int>(number % open.cols)};
    if (!open.at(cell) || graph_.contains(cell)) continue;
    piece.work += merger.merge(labels_, cell, extent_of_hub_, piece.labels);
    piece.ends.emplace_back(number, piece.labels.entries.size());
  }
}

// False if there is no room for it.
bool LabelBuilder::store_piece(const Piece& piece) {
  const std::size_t count = piece.labels.entries.size();
  if (used_ + count > labels_.entries.size() || !room_.take(count * bytes_per_entry)) return false;
  std::ranges::copy(piece.labels.entries, arrays_->entries.data() + used_);
  std::ranges::copy(piece.labels.first_nodes, arrays_->first_nodes.data() + used_);
  std::size_t begin = 0;
  for (const auto& [cell, end] : piece.ends) {
    arrays_->extents[cell] = {static_cast<std::uint32_t>(used_ + begin), static_cast<std::uint32_t>(end - begin)};
    begin = end;
  }
  used_ += count;
  return true;
}

// Pieces are stored in order, so the index is the same on any number of threads.
Stepwise LabelBuilder::label_cells(const unsigned& threads) {
  constexpr std::size_t pieces_per_thread = 128;  // In a step. Starting the threads is then a small part of it.
  std::vector<LabelMerger> mergers;
  std::vector<Piece> pieces;
  for (std::size_t first_cell = 0; first_cell < graph_.open().cells();) {
    mergers.resize(threads);
    pieces.resize(threads == 1 ? 1 : threads * pieces_per_thread);
    platform::parallel_for(threads, mergers.size(), 1, [&](std::size_t share, std::size_t) {
      for (std::size_t i = share; i < pieces.size(); i += mergers.size())
        label_piece(first_cell + i * cells_per_piece, mergers[share], pieces[i]);
      return true;
    });
    Work work = 0;
    for (const Piece& piece : pieces) {
      if (!store_piece(piece)) co_return;
      work += piece.work;
    }
    first_cell += pieces.size() * cells_per_piece;
    co_yield work;
  }
}

}  // namespace

// NOLINTBEGIN(cppcoreguidelines-avoid-reference-coroutine-parameters): the caller keeps them until it is done.
Stepwise build_labels(const Hierarchy& hierarchy, const SubgoalEdges& edges, Room& room, const unsigned& threads,
                      std::shared_ptr<const HubLabels>& made) {
  LabelBuilder builder(hierarchy, edges, room);
  std::array stages{builder.find_hubs(), builder.grow_trees(), builder.label_cells(threads)};
  for (Stepwise& stage : stages) {
    while (!stage.is_done()) co_yield stage.step();
    if (builder.has_failed()) co_return;
  }
  made = std::make_shared<HubLabels>(builder.finish());
}
// NOLINTEND(cppcoreguidelines-avoid-reference-coroutine-parameters)

}  // namespace fewest::grid
