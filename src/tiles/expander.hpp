// Expands IDA* nodes a batch at a time.
//
// Nearly every table lookup misses the cache. So a node carries all of its state and has no parent
// to return to, and each stage runs over the whole batch: every address is prefetched before any
// is read, and the misses overlap. A child that one view prunes is not looked up in the next. No
// stage branches on the data.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "tiles/heuristic.hpp"
#include "tiles/pruner.hpp"

namespace fewest::tiles {

template <std::size_t Cells, std::size_t Slots, std::size_t Views>
struct alignas(64) SearchNode {
  static constexpr std::size_t max_cells = Cells, max_slots = Slots, max_views = Views;

  std::array<Slot, Slots> slots;
  std::array<std::uint8_t, Cells> tiles;
  std::uint64_t moves;  // As many of the first moves as fit.
  Pruner::State state;
  std::uint16_t depth;
  std::array<std::uint8_t, Views> slack;  // How many more moves may go the wrong way in each view.
};

template <class NodeType>
class Expander {
 public:
  using Node = NodeType;
  static constexpr std::size_t batch = 128;
  static constexpr std::size_t most_children = batch * 4;
  static constexpr unsigned move_bits = 2;

  struct Guide {
    const Heuristic& heuristic;
    const Pruner& pruner;
  };

  class Root {
   public:
    Root(const Guide& guide, const Position& position) : reading_(guide.heuristic.read(position)) {
      std::ranges::copy(reading_.slots, node_.slots.begin());
      for (std::size_t cell = 0; cell < position.tiles.size(); ++cell)
        node_.tiles[cell] = static_cast<std::uint8_t>(position.tiles[cell]);
      node_.state = Pruner::start(position.blank);
    }

    [[nodiscard]] int estimate() const { return reading_.estimate; }

    [[nodiscard]] Node node(int bound) const {
      Node node = node_;
      for (std::size_t view = 0; view < reading_.distances.size(); ++view)
        node.slack[view] = static_cast<std::uint8_t>((bound - reading_.distances[view]) / 2);
      return node;
    }

   private:
    Node node_{};
    Heuristic::Reading reading_;
  };

  explicit Expander(const Guide& guide) : views_(guide.heuristic.views()), pruner_(guide.pruner) {}

  static bool fits(const Heuristic& heuristic) {
    return std::cmp_less_equal(heuristic.puzzle().shape.cells(), Node::max_cells) &&
           heuristic.slot_count() <= Node::max_slots && heuristic.views().size() <= Node::max_views;
  }

  static void replay(const Guide& guide, unsigned move, Position& position, Moves& moves) {
    position.slide(guide.heuristic.puzzle().shape, moves.emplace_back(move));
  }

  std::uint64_t generated = 0;

  // Writes the children that are within the bound, and returns how many there are.
  std::size_t expand(std::span<const Node> parents, Node* children) {
    std::size_t live = list_moves(parents);
    generated += live;
    for (std::size_t view = 0; view < views_.size(); ++view) {
      move_patterns(view, live);
      find_bits(live);
      live = sift(view, live);
    }
    for (std::size_t i = 0; i < live; ++i) make(*live_[i], children[i]);
    return live;
  }

 private:
  static constexpr unsigned remembered_moves = 64 / move_bits;

  struct Change {
    Slot slot;
    std::uint8_t which;
    std::uint8_t slack;
  };

  struct Candidate {
    const Node* parent;
    Pruner::State state;
    std::uint32_t step;  // The parent's blank * 4 + the move.
    std::array<Change, Node::max_views> changes;
  };

  // A candidate's way to its bit in the current view.
  struct Lookup {
    const Planes::Regions* regions;
    const std::uint64_t* word;  // In the table's first plane, until find_bits() has run.
    std::uint32_t plane_words;
    std::uint32_t blank;
  };

  std::size_t list_moves(std::span<const Node> parents) {
    std::size_t count = 0;
    for (const Node& parent : parents) {
      const Pruner::Row row = pruner_.after(parent.state);
      const unsigned first_step = Pruner::blank_of(parent.state) * 4;
      for (unsigned move = 0; move < 4; ++move) {
        Candidate& candidate = candidates_[count];
        candidate.parent = &parent;
        candidate.state = row[move];
        candidate.step = first_step + move;
        count += row[move] != Pruner::forbidden ? 1 : 0;
      }
    }
    for (std::size_t i = 0; i < count; ++i) live_[i] = &candidates_[i];
    return count;
  }

  void move_patterns(std::size_t index, std::size_t live) {
    constexpr std::size_t most_passed = Node::max_cells <= 16 ? 3 : 4;
    const View& view = views_[index];
    for (std::size_t i = 0; i < live; ++i) {
      Candidate& candidate = *live_[i];
      const Node& parent = *candidate.parent;
      const View::Step& step = view.steps[candidate.step];
      const unsigned tile = parent.tiles[step.cell];
      const View::Tile& pattern = view.tiles[tile];

      int reordering = 0;
      for (std::size_t k = 0; k < most_passed; ++k) reordering += view.passing[tile][parent.tiles[step.passed[k]]];
      const Slot& before = parent.slots[pattern.slot];
      const CellSet cells = before.cells ^ step.flip;
      const auto order = static_cast<std::uint16_t>(before.order + step.sign * reordering);
      const Planes::Regions* const regions = &pattern.planes->regions_of(cells);
      __builtin_prefetch(regions);
      lookups_[i] = {regions, pattern.table + order / 64, pattern.plane_words, step.blank};
      candidate.changes[index] = {
          {cells, order, before.distance}, static_cast<std::uint8_t>(pattern.slot), parent.slack[index]};
    }
  }

  void find_bits(std::size_t live) {
    for (Lookup& lookup : std::span(lookups_).first(live)) {
      lookup.word += lookup.regions->plane(lookup.blank) * lookup.plane_words;
      __builtin_prefetch(lookup.word, 0, 0);  // Read once: it should not push the small tables out.
    }
  }

  std::size_t sift(std::size_t index, std::size_t live) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < live; ++i) {
      Candidate* const candidate = live_[i];
      Change& change = candidate->changes[index];
      const unsigned farther = change.slot.distance + 1U;
      const auto nearer = static_cast<unsigned>((*lookups_[i].word >> change.slot.order % 64 ^ farther >> 1) & 1);
      const unsigned allowed = change.slack + nearer;
      change.slot.distance = static_cast<std::uint16_t>(farther - 2 * nearer);
      change.slack = static_cast<std::uint8_t>(allowed - 1);
      live_[kept] = candidate;
      kept += allowed > 0 ? 1 : 0;
    }
    return kept;
  }

  void make(const Candidate& candidate, Node& child) const {
    const Node& parent = *candidate.parent;
    child = parent;
    for (std::size_t view = 0; view < views_.size(); ++view) {
      const Change& change = candidate.changes[view];
      child.slots[change.which] = change.slot;
      child.slack[view] = change.slack;
    }
    const unsigned blank = candidate.step / 4;
    const unsigned cell = Pruner::blank_of(candidate.state);
    child.tiles[blank] = parent.tiles[cell];
    child.tiles[cell] = parent.tiles[blank];
    const std::uint64_t move = parent.depth < remembered_moves ? candidate.step % 4 : 0;
    child.moves = parent.moves | move << parent.depth % remembered_moves * 2;
    child.state = candidate.state;
    child.depth = static_cast<std::uint16_t>(parent.depth + 1);
    __builtin_prefetch(&pruner_.after(candidate.state));
  }

  std::span<const View> views_;
  const Pruner& pruner_;
  std::array<Candidate, most_children + 1> candidates_;
  std::array<Candidate*, most_children> live_;
  std::array<Lookup, most_children> lookups_;
};

}  // namespace fewest::tiles
