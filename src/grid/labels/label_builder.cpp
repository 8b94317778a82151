#include "grid/labels/label_builder.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "grid/labels/hub_order.hpp"
#include "grid/labels/label_merger.hpp"
#include "grid/labels/pruned_search.hpp"
#include "platform/memory.hpp"
#include "platform/threads.hpp"

namespace fewest::grid {
namespace {

using Extent = HubLabels::Extent;

constexpr std::size_t bytes_per_entry = sizeof(HubEntry) + sizeof(std::uint32_t);

// Open ground far from any wall sees many subgoals and has long labels. Past this, cells go without.
constexpr std::uint64_t most_entries_per_cell = 64;

// The bounds that keep the subgoals' labels in proportion on any map.
constexpr std::uint64_t most_tree_nodes_per_cell = 12;
constexpr std::uint64_t most_tree_nodes = std::uint64_t{1} << 31;
constexpr Work most_work_per_cell = 8000;

// The subgoal graph as a PrunedSearch sees it.
struct SubgoalRoutes {
  using Length = grid::Length;
  struct Arrival {};
  static constexpr Length unreached = grid::unreached;

  std::span<const Cell> cells;
  Lengths lengths;
  const SubgoalEdges* edges;

  static Length with_ties(Length length) { return length; }
  [[nodiscard]] std::size_t size() const { return cells.size(); }

  void for_each_edge(std::uint32_t subgoal, Arrival /*arrival*/, auto visit) const {
    for (const std::uint32_t next : edges->of(subgoal))
      visit(next, lengths.between(cells[subgoal], cells[next]), Arrival{});
  }
};

using SubgoalSearch = PrunedSearch<SubgoalRoutes>;

struct LabelArrays {
  platform::ZeroArray<Extent> extents;
  platform::ZeroArray<HubEntry> entries;
  platform::ZeroArray<std::uint32_t> first_nodes;
  std::vector<HubLabels::TreeNode> trees;
};

class LabelBuilder {
 public:
  LabelBuilder(const LabelSource& source, Room& room)
      : source_(source),
        graph_(*source.graph),
        room_(room),
        subgoals_(static_cast<std::uint32_t>(graph_.cells().size())),
        labels_{source.graph, arrays_} {}

  // The stages, in order. After each, has_failed() says whether the room, the work or an entry's bits ran out.
  Stepwise find_hubs();
  Stepwise store_subgoals();
  Stepwise label_cells(const unsigned& threads);

  [[nodiscard]] bool has_failed() const { return has_failed_; }
  [[nodiscard]] HubLabels finish() const {
    HubLabels labels = labels_;
    labels.entries = labels.entries.first(used_);
    labels.first_nodes = labels.first_nodes.first(used_);
    return labels;
  }

 private:
  // The labels of a run of cells.
  struct Piece {
    LooseLabel labels;
    std::vector<std::pair<std::size_t, std::size_t>> ends;  // Each cell's number, and where its label ends.
    Work work = 0;
  };

  static constexpr std::size_t cells_per_piece = 16;

  [[nodiscard]] std::size_t number_of(Cell cell) const {
    return static_cast<std::size_t>(cell.row) * graph_.open().cols + cell.col;
  }

  [[nodiscard]] double unlabelled_share(std::size_t first_cell) const {
    return 1 - static_cast<double>(first_cell) / static_cast<double>(graph_.open().cells());
  }

  bool hold_for_now(std::uint64_t bytes);
  void add_hub(std::uint32_t subgoal);
  void allocate();
  void label_piece(std::size_t first_cell, LabelMerger& merger, Piece& piece) const;
  bool store_piece(const Piece& piece);

  const LabelSource& source_;
  const SubgoalGraph& graph_;
  Room& room_;
  std::uint32_t subgoals_;
  bool has_failed_ = false;

  // Until the subgoals' labels are stored.
  std::optional<SubgoalSearch> search_;
  std::vector<OctileSteps> steps_of_node_;
  std::vector<std::uint32_t> hubs_;  // Each is a subgoal.
  std::size_t held_for_now_ = 0;

  Pruning pruning_{{}, {0}};
  std::shared_ptr<LabelArrays> arrays_ = std::make_shared<LabelArrays>();
  HubLabels labels_;
  std::size_t used_ = 1;  // Entries. The first is not used, so that 0 can stand for none.
};

bool LabelBuilder::hold_for_now(std::uint64_t bytes) {
  if (!room_.take(bytes)) return false;
  held_for_now_ += static_cast<std::size_t>(bytes);
  return true;
}

Stepwise LabelBuilder::find_hubs() {
  constexpr std::size_t bytes_per_subgoal = 192;          // For all the arrays by subgoal or by hub.
  constexpr std::size_t sampled_routes_per_subgoal = 12;  // More make the labels hardly smaller.
  const std::uint64_t cells = graph_.open().cells();
  has_failed_ = subgoals_ > HubEntry::most_hubs || !room_.take(cells * sizeof(Extent)) ||
                !hold_for_now(std::uint64_t{subgoals_} * bytes_per_subgoal);
  if (has_failed_) co_return;
  search_.emplace(SubgoalRoutes{graph_.cells(), graph_.lengths(), source_.edges});
  std::optional<HubOrder> order;
  if (source_.hierarchy == nullptr) order.emplace(subgoals_, sampled_routes_per_subgoal);

  Work allowance = cells_allowed_for(graph_.open()) * most_work_per_cell;
  while (hubs_.size() < subgoals_ && !has_failed_) {
    Work work = 0;
    if (!order) {
      add_hub(graph_.number_of(source_.hierarchy->cell_of[subgoals_ - 1 - hubs_.size()]));
    } else if (!order->wants_a_tree()) {
      add_hub(order->take_best());
    } else {
      const auto tree = search_->tree_from(order->next_root());
      has_failed_ = !hold_for_now(tree.size() * HubOrder::bytes_per_branch);
      order->add_tree(tree);
      work = tree.size() * work_of_a_sampled_branch;
    }
    work += search_->take_work();
    spend(allowance, work);
    has_failed_ = has_failed_ || allowance == 0;
    co_yield work;
  }
}

void LabelBuilder::add_hub(std::uint32_t subgoal) {
  constexpr std::size_t growth = 2;  // Of a vector, at most.
  constexpr std::size_t bytes_for_now = growth * (sizeof(SubgoalSearch::Entry) + sizeof(OctileSteps));
  const auto tree = search_->tree_from(subgoal);
  const auto first = static_cast<std::uint32_t>(arrays_->trees.size());
  has_failed_ =
      first + tree.size() > std::min(cells_allowed_for(graph_.open()) * most_tree_nodes_per_cell, most_tree_nodes) ||
      !room_.take(tree.size() * (bytes_per_entry + sizeof(HubLabels::TreeNode))) ||
      !hold_for_now(tree.size() * bytes_for_now);
  if (has_failed_) return;
  const OctileSteps longest_edge = OctileSteps::counted(Map::max_side, Map::max_side);  // A cell's label adds one.
  for (const Branch& branch : tree) {
    const Cell cell = graph_.cells()[branch.vertex];
    const std::uint32_t parent = first + branch.parent;
    arrays_->trees.push_back({cell, parent});
    steps_of_node_.push_back(branch.vertex == subgoal
                                 ? OctileSteps::counted(0, 0)
                                 : steps_of_node_[parent] + OctileSteps(arrays_->trees[parent].cell, cell));
    has_failed_ = has_failed_ || !HubEntry::can_hold(steps_of_node_.back() + longest_edge);
  }
  search_->add_hub();
  hubs_.push_back(subgoal);
}

// The arrays are as large as they may become, but their pages take memory only as they are filled.
void LabelBuilder::allocate() {
  const std::uint64_t cells = graph_.open().cells();
  const std::uint64_t needed = used_ + arrays_->trees.size();
  const auto capacity =
      std::min<std::uint64_t>({needed + (room_.left() + held_for_now_) / bytes_per_entry,
                               std::max(cells_allowed_for(graph_.open()) * most_entries_per_cell, needed),
                               needed + cells * subgoals_, std::numeric_limits<std::uint32_t>::max()});
  const auto make = [&]<class T>(platform::ZeroArray<T>& array, std::uint64_t size) {
    array = platform::ZeroArray<T>(size, platform::Paging::huge);
    return std::span<const T>(array.data(), array.size());
  };
  labels_.extents = make(arrays_->extents, cells);
  labels_.entries = make(arrays_->entries, capacity);
  labels_.first_nodes = make(arrays_->first_nodes, capacity);
  arrays_->trees.shrink_to_fit();
  labels_.trees = arrays_->trees;
}

// In reading order, so that a cell's neighbours' labels are near each other. Each is in order of distance.
Stepwise LabelBuilder::store_subgoals() {
  constexpr Work work_of_an_entry = 40;
  allocate();
  std::vector<SubgoalSearch::Entry> label;
  for (std::uint32_t subgoal = 0; subgoal < subgoals_; ++subgoal) {
    label.assign(search_->label_of(subgoal).begin(), search_->label_of(subgoal).end());
    std::ranges::sort(label, {}, [](const SubgoalSearch::Entry& entry) { return std::pair(entry.length, entry.hub); });
    arrays_->extents[number_of(graph_.cells()[subgoal])] = {static_cast<std::uint32_t>(used_),
                                                            static_cast<std::uint32_t>(label.size())};
    for (const SubgoalSearch::Entry& entry : label) {
      arrays_->entries[used_] = {entry.hub, steps_of_node_[entry.node]};
      arrays_->first_nodes[used_++] = entry.node;
      const HubLabels::TreeNode& node = labels_.trees[entry.node];
      pruning_.first_edges.push_back(directions_of(graph_.diagonals(), labels_.trees[node.parent].cell - node.cell));
    }
    co_yield label.size() * work_of_an_entry;
  }
  for (const std::uint32_t subgoal : hubs_)
    pruning_.extent_of_hub.push_back(labels_.extent_of(graph_.cells()[subgoal]));
  search_.reset();
  steps_of_node_ = std::vector<OctileSteps>();
  room_.give_back(std::exchange(held_for_now_, 0));
}

void LabelBuilder::label_piece(std::size_t first_cell, LabelMerger& merger, Piece& piece) const {
  const BitGrid& open = graph_.open();
  piece.labels.clear();
  piece.ends.clear();
  piece.work = cells_per_piece;
  for (std::size_t number = first_cell; number < std::min(first_cell + cells_per_piece, open.cells()); ++number) {
    const Cell cell{static_cast<int>(number / open.cols), static_cast<int>(number % open.cols)};
    if (!open.at(cell) || graph_.contains(cell)) continue;
    piece.work += merger.merge(labels_, cell, &pruning_, piece.labels);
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
      if (!store_piece(piece)) {
        has_failed_ = unlabelled_share(first_cell) > source_.most_unlabelled;
        co_return;
      }
      first_cell += cells_per_piece;
      work += piece.work;
    }
    co_yield work;
  }
}

// The coroutine itself is file-local, because g++ warns if a public one holds a file-local class.
Stepwise run_stages(LabelSource source, Room& room, const unsigned& threads, std::shared_ptr<const HubLabels>& made) {
  LabelBuilder builder(source, room);
  std::array stages{builder.find_hubs(), builder.store_subgoals(), builder.label_cells(threads)};
  for (Stepwise& stage : stages) {
    while (!stage.is_done()) co_yield stage.step();
    if (builder.has_failed()) co_return;
  }
  made = std::make_shared<HubLabels>(builder.finish());
}

}  // namespace

Stepwise build_labels(LabelSource source, Room& room, const unsigned& threads, std::shared_ptr<const HubLabels>& made) {
  return run_stages(std::move(source), room, threads, made);
}

}  // namespace fewest::grid
