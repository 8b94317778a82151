#include "tiles/ida/frontier_search.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <span>
#include <utility>

#include "platform/compiler.hpp"
#include "tiles/ida/additive_expander.hpp"

namespace fewest::tiles {
namespace {

// A wide batch hides more of the memory's latency, but takes nodes that a narrow one would never have needed. So an
// iteration begins narrow, as it may be about to reach the goal, and widens by one for every so many nodes.
constexpr std::size_t narrowest_batch = 16;
constexpr std::size_t nodes_per_width = 48;

template <class Expander>
class FrontierSearch final : public IdaSearch {
 public:
  FrontierSearch(const ViewedPosition& root, NodeArena& arena)
      : root_(root),
        tables_(root),
        expander_(tables_),
        capacity_(arena.bytes / sizeof(Node)),
        nodes_(static_cast<Node*>(arena.nodes.data())),
        links_(arena.links.data()),
        moves_(arena.moves.data()) {
    assert(capacity_ > first_node && capacity_ <= arena.links.size());
    const typename Expander::Root first(root.evaluations, root.position);
    bound_ = estimate_ = first.estimate();
    nodes_[first_node] = first.node(bound_);
    moves_[first_node] = every_move;
    due_.push(links_, first_node, 0);
  }

  [[nodiscard]] bool uses_databases() const override { return true; }
  [[nodiscard]] int estimate() const override { return estimate_; }

  void search(const Iteration& iteration) override {
    detail::Meter& meter = iteration.meter;
    Outcome outcome = Outcome::exhausted;
    for (; !outgrown_ && outcome == Outcome::exhausted && bound_ <= iteration.bound; bound_ += 2) {
      outcome = expand_due(iteration);
      due_ = std::exchange(deferred_, {});
      if (outcome == Outcome::full) outgrown_ = pdb_search(root_);
    }
    const std::size_t held = size_ * bytes_per_node;  // It counts towards the peak.
    meter.charge_briefly(held);
    if (outgrown_) outgrown_->search(iteration);
  }

 private:
  using Node = typename Expander::Node;

  static constexpr std::uint32_t no_node = 0, first_node = 1;
  static constexpr std::size_t bytes_per_node = sizeof(Node) + sizeof(std::uint32_t) + sizeof(MoveSet);

  // A stack of nodes for each depth, as linked lists. Within a bound, the deepest nodes are the nearest to the goal.
  class Buckets {
   public:
    void push(std::uint32_t* links, std::uint32_t node, int depth) {
      const int bucket = std::min(depth, buckets - 1);
      links[node] = std::exchange(tops_[bucket], node);
      deepest_ = std::max(deepest_, bucket);
    }

    std::uint32_t pop(const std::uint32_t* links) {
      while (deepest_ > 0 && tops_[deepest_] == no_node) --deepest_;
      const std::uint32_t node = tops_[deepest_];
      if (node != no_node) tops_[deepest_] = links[node];
      return node;
    }

   private:
    static constexpr int buckets = 128;
    std::array<std::uint32_t, buckets> tops_{};
    int deepest_ = 0;
  };

  enum class Outcome : std::uint8_t { exhausted, ended, full };

  Outcome expand_due(const Iteration& iteration) {
    for (std::size_t expanded = 0;;) {
      const auto parents = take_batch(std::clamp(expanded / nodes_per_width, narrowest_batch, Expander::batch_size));
      if (parents.empty()) return Outcome::exhausted;
      if (size_ + parents.size() * all_moves.size() > capacity_) return Outcome::full;
      const std::size_t children = expander_.expand(nodes_, parents, moves_, nodes_ + size_);
      for (const std::uint32_t parent : parents)
        if (moves_[parent] != 0) defer(parent);
      const bool wants_more = take_in(children, iteration);
      expanded += parents.size();
      iteration.meter.stats.generated += std::exchange(expander_.generated, 0);
      if (!iteration.meter.spend(parents.size()) || !wants_more) return Outcome::ended;
    }
  }

  std::span<const std::uint32_t> take_batch(std::size_t width) {
    std::size_t size = 0;
    while (size < width && (batch_[size] = due_.pop(links_)) != no_node) platform::prefetch(&nodes_[batch_[size++]]);
    return std::span(batch_).first(size);
  }

  // The next bound is two moves more, which is one unit of slack.
  void defer(std::uint32_t place) {
    for (std::uint8_t& slack : nodes_[place].slack) ++slack;
    deferred_.push(links_, place, nodes_[place].depth);
  }

  // Makes the new nodes at the end of the arena due. False if one was a solution, and no more are wanted.
  bool take_in(std::size_t children, const Iteration& iteration) {
    for (const std::size_t end = size_ + children; size_ < end; ++size_) {
      const int depth = nodes_[size_].depth;
      moves_[size_] = every_move;
      if (depth < bound_) {
        due_.push(links_, static_cast<std::uint32_t>(size_), depth);
      } else if (!iteration.on_solution(path_to(size_))) {
        return false;
      }
    }
    return true;
  }

  [[nodiscard]] Moves path_to(std::size_t place) const {
    const auto blank_at = [&](std::size_t at) {
      return static_cast<int>(MovePruningAutomaton::blank_of(nodes_[at].state));
    };
    Moves moves;
    for (std::size_t parent = 0; place != first_node; place = parent) {
      parent = static_cast<std::size_t>(nodes_[place].path);
      moves.push_back(move_towards(root_.shape, blank_at(parent), blank_at(place)));
    }
    std::ranges::reverse(moves);
    return moves;
  }

  ViewedPosition root_;
  typename Expander::Tables tables_;
  Expander expander_;
  int estimate_ = 0;
  int bound_ = 0;  // Of the nodes that are due.

  std::size_t capacity_;
  Node* nodes_;           // A node's `path` is its parent's place here.
  std::uint32_t* links_;  // By place: the next in its bucket.
  MoveSet* moves_;        // By place: those that are yet to be made.
  std::size_t size_ = first_node + 1;
  Buckets due_, deferred_;

  std::array<std::uint32_t, Expander::batch_size> batch_;
  std::unique_ptr<IdaSearch> outgrown_;
};

}  // namespace

std::unique_ptr<IdaSearch> frontier_search(const ViewedPosition& root, NodeArena& arena) {
  if (arena.nodes.data() == nullptr) {
    constexpr std::size_t smallest_node = 64;
    arena.links = platform::ZeroArray<std::uint32_t>(arena.bytes / smallest_node);
    arena.moves = platform::ZeroArray<MoveSet>(arena.bytes / smallest_node);
    arena.nodes = platform::Pages(arena.bytes, platform::Paging::huge);
  }
  return with_smallest_expander(root.evaluations, root.position, [&]<class Kind>(Kind) -> std::unique_ptr<IdaSearch> {
    return std::make_unique<FrontierSearch<typename Kind::type>>(root, arena);
  });
}

}  // namespace fewest::tiles
