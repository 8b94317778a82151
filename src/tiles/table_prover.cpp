// IDA* on pattern tables.
//
// An iteration first grows the tree breadth-first until it has many subtrees, sorts them by their
// promise, and deals them out to the threads of the whole team. Each thread searches a batch of nodes at a time,
// depth first: the children become the next batch, and a stack takes or makes up the difference.
#include <algorithm>
#include <atomic>
#include <memory_resource>
#include <mutex>
#include <numeric>
#include <set>
#include <vector>

#include "platform/threads.hpp"
#include "tiles/expander.hpp"

#include "support/shared_meter.hpp"
#include "tiles/prover.hpp"
#include "tiles/run_expander.hpp"

namespace fewest::tiles {
namespace {

// An iteration has this many of the one before's nodes to a subtree.
constexpr std::uint64_t nodes_per_subtree = 128;
constexpr std::size_t most_subtrees = std::size_t{1} << 18;

// Below this many nodes in the iteration before, starting a thread costs more than it saves.
constexpr std::uint64_t nodes_per_thread = 2000;

template <class Expander>
class TableProver final : public Prover {
 public:
  TableProver(const typename Expander::Guide& guide, const Position& start)
      : root_(guide, start), guide_(guide), start_(start) {}

  [[nodiscard]] bool has_tables() const override { return true; }
  [[nodiscard]] int estimate() const override { return root_.estimate(); }

  void search(const Round& round) override {
    platform::Communicator& team = round.team;
    Iteration iteration(round);
    if (!plant(iteration, round)) return;
    const platform::Words dealing = order_roots(iteration, round);
    team.deal(iteration.order.size(), iteration.queue,
              [&] { platform::on_threads(iteration.threads, [&] { work(iteration, round.take); }); });
    iteration.promise.pool(dealing, team);
    round.hindsight.promise = std::move(iteration.promise);
  }

 private:
  using Node = typename Expander::Node;
  using Batch = std::array<Node, Expander::most_children>;
  static constexpr std::uint32_t absent = ~std::uint32_t{0};
  static constexpr int remembered_moves = 64 / Expander::move_bits;

  struct Iteration {
    explicit Iteration(const Round& round)
        : bound(round.bound),
          nodes_before(round.hindsight.nodes),
          meter(round.meter),
          max_nodes(round.meter.options().max_nodes),
          threads(static_cast<unsigned>(std::min<std::uint64_t>(platform::thread_count(round.meter.options()),
                                                                1 + nodes_before / nodes_per_thread))),
          roots(&round.meter) {}

    int bound;
    std::uint64_t nodes_before;  // In the iteration before.
    support::SharedMeter meter;
    std::uint64_t max_nodes;
    unsigned threads;
    std::pmr::vector<Node> roots;
    std::vector<std::uint32_t> order;  // Of the roots, the most promising first; `absent` if pruned here.
    platform::WorkQueue queue;         // Places in that order.
    Promise promise;
    std::mutex sparing;
    std::vector<Node> spare;  // Part of a large subtree, for whichever thread is next free.
    std::atomic<bool> has_spare = false;
    std::mutex finishing;
    std::set<std::uint64_t> finished;
  };

  // Rank 0 chooses the depth of the roots.
  bool plant(Iteration& iteration, const Round& round) const {
    platform::Communicator& team = round.team;
    const std::size_t wanted = std::min({iteration.nodes_before / nodes_per_subtree, most_subtrees,
                                         team.min_of(round.meter.room()) / sizeof(Node) / 16});
    const auto deepest = std::min<unsigned>(iteration.bound, remembered_moves - 1);
    iteration.roots.push_back(root_.node(iteration.bound));
    unsigned depth = 0;
    for (; team.any(team.rank() == 0 && depth < deepest && iteration.roots.size() < wanted); ++depth) {
      team.each([&] { deepen_roots(iteration); });
      if (team.any(round.meter.stopped().has_value())) return false;
    }
    iteration.promise = Promise(depth * Expander::move_bits, iteration.roots.size());
    return true;
  }

  void deepen_roots(Iteration& iteration) const {
    Expander expander(guide_);
    Batch children;
    std::pmr::vector<Node> next(iteration.roots.get_allocator());
    next.reserve(iteration.roots.size() * 5 / 2);
    for (std::span<const Node> rest = iteration.roots; !rest.empty();) {
      const auto parents = rest.first(std::min(rest.size(), expander.batch));
      next.insert(next.end(), children.begin(), children.begin() + expander.expand(parents, children.data()));
      rest = rest.subspan(parents.size());
      if (!iteration.meter.spend(parents.size(), std::exchange(expander.generated, 0), 0)) return;
    }
    iteration.roots = std::move(next);
  }

  // The members' tables may differ, and so their roots. Rank 0's are the ones dealt, and are known by
  // their moves, which this returns. No member can have pruned one that leads to the first solution.
  static platform::Words order_roots(Iteration& iteration, const Round& round) {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> keyed;
    const auto sort_by = [&](auto key_of) {
      keyed.clear();
      for (const Node& node : iteration.roots) keyed.emplace_back(key_of(node.moves), keyed.size());
      std::ranges::sort(keyed);
    };
    platform::Words dealing;
    if (round.team.rank() == 0) {
      sort_by([&](std::uint64_t moves) { return 0xFFFF - round.hindsight.promise.of(moves); });
      for (const auto& [key, root] : keyed) iteration.order.push_back(root);
      if (round.team.size() == 1) return {};
      for (const std::uint32_t root : iteration.order) dealing.push_back(iteration.roots[root].moves);
    }
    round.team.broadcast(dealing);
    if (round.team.rank() == 0) return dealing;
    sort_by(std::identity{});
    for (const std::uint64_t moves : dealing) {
      const auto found = std::ranges::lower_bound(keyed, std::pair(moves, std::uint32_t{0}));
      iteration.order.push_back(found != keyed.end() && found->first == moves ? found->second : absent);
    }
    return dealing;
  }

  void work(Iteration& iteration, const TakeSolution& take) const {
    // A wide batch hides more latency, but is later to reach the goal in a small search.
    const std::size_t width = iteration.nodes_before < 10'000 ? Expander::batch / 4 : Expander::batch;
    const std::uint64_t report_every = std::min<std::uint64_t>(4096, iteration.max_nodes / 64);
    Expander expander(guide_);
    std::array<Batch, 2> buffers;
    Node* batch = buffers[0].data();
    Node* children = buffers[1].data();
    std::vector<Node> stack;
    std::uint64_t expanded = 0;
    platform::WorkQueue::Range taken;
    const auto report = [&] {
      const double fraction = static_cast<double>(taken.first) / static_cast<double>(iteration.order.size() + 1);
      if (!iteration.meter.spend(std::exchange(expanded, 0), std::exchange(expander.generated, 0), fraction))
        iteration.queue.abandon();
    };

    for (std::size_t size = 0; !iteration.queue.abandoned();) {
      for (; size > width; --size) stack.push_back(batch[size - 1]);
      if (size + stack.size() < width && iteration.has_spare) take_spare(iteration, stack);
      for (; size < width && !stack.empty(); stack.pop_back()) batch[size++] = stack.back();
      while (size < width) {
        const platform::WorkQueue::Range range = iteration.queue.take(width - size, size == 0);
        if (range.first == range.last) break;
        taken = range;
        for (const std::uint32_t root : std::span(iteration.order).subspan(range.first, range.last - range.first))
          if (root != absent) batch[size++] = iteration.roots[root];
      }
      if (size == 0) break;

      for (const Node& node : std::span(batch, size)) {
        iteration.promise.note(node.moves, node.depth);
        if (node.depth == iteration.bound) [[unlikely]]
          finish(iteration, node.moves, take);
      }
      expanded += size;
      size = expander.expand({batch, size}, children);
      std::swap(batch, children);
      if (expanded < report_every) continue;
      report();
      if (iteration.threads > 1 && !iteration.has_spare) leave_spare(iteration, stack);
    }
    report();
  }

  // Half of the stack, from every depth. So the threads finish the subtrees that have been begun,
  // which are the more promising, before any begins another.
  static void leave_spare(Iteration& iteration, std::vector<Node>& stack) {
    const std::scoped_lock lock(iteration.sparing);
    for (std::size_t i = 0; i + 1 < stack.size(); i += 2) iteration.spare.push_back(stack[i + 1]);
    for (std::size_t i = 0; i < stack.size(); i += 2) stack[i / 2] = stack[i];
    stack.resize((stack.size() + 1) / 2);
    iteration.has_spare = !iteration.spare.empty();
  }

  static void take_spare(Iteration& iteration, std::vector<Node>& stack) {
    const std::scoped_lock lock(iteration.sparing);
    stack.insert(stack.end(), iteration.spare.begin(), iteration.spare.end());
    iteration.spare.clear();
    iteration.has_spare = false;
  }

  // A node at the bound is the goal, but it remembers only its first moves. The rest are found by
  // another search from there, which is far smaller because it starts so much nearer.
  void finish(Iteration& iteration, std::uint64_t first_moves, const TakeSolution& take) const {
    const std::scoped_lock lock(iteration.finishing);
    if (iteration.queue.abandoned() || !iteration.finished.insert(first_moves).second) return;
    Moves moves;
    Position position = start_;
    const int known = std::min(iteration.bound, remembered_moves);
    for (int i = 0; i < known; ++i, first_moves >>= Expander::move_bits)
      Expander::replay(guide_, first_moves % (1U << Expander::move_bits), position, moves);

    const auto complete = [&](const Moves& rest) {
      Moves whole = moves;
      whole.insert(whole.end(), rest.begin(), rest.end());
      if (!take(whole)) iteration.queue.abandon();
      return !iteration.queue.abandoned();
    };
    const int rest = iteration.bound - known;
    if (rest == 0) {
      complete({});
      return;
    }
    const Options alone{.threads = 1};
    detail::Meter meter(alone);
    Hindsight none;
    TableProver(guide_, position).search({rest, none, meter, complete});
  }

  typename Expander::Root root_;
  typename Expander::Guide guide_;
  Position start_;
};

// With the smallest of these nodes that holds the heuristic.
template <class Node, class... Larger>
std::unique_ptr<Prover> fitting_prover(const Heuristic& heuristic, const Pruner& pruner, const Position& start) {
  if (Expander<Node>::fits(heuristic))
    return std::make_unique<TableProver<Expander<Node>>>(typename Expander<Node>::Guide{heuristic, pruner}, start);
  if constexpr (sizeof...(Larger) > 0) return fitting_prover<Larger...>(heuristic, pruner, start);
  throw std::logic_error("a heuristic has more patterns than a search node holds");
}

}  // namespace

std::unique_ptr<Prover> table_prover(const Heuristic& heuristic, const Pruner& pruner, const Position& start) {
  using OneLine = SearchNode<16, 4, 2>;  // Sizes in cache lines.
  using TwoLines = SearchNode<max_table_cells, 10, 2>;
  using ThreeLines = SearchNode<max_table_cells, 16, 4>;
  static_assert(sizeof(OneLine) == 64 && sizeof(TwoLines) == 128 && sizeof(ThreeLines) == 192);
  return fitting_prover<OneLine, TwoLines, ThreeLines>(heuristic, pruner, start);
}

std::unique_ptr<Prover> table_prover(const RunHeuristic& heuristic, const Position& start) {
  return std::make_unique<TableProver<RunExpander>>(&heuristic, start);
}

}  // namespace fewest::tiles
