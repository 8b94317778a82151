// Makes a cell's label from the labels of the subgoals at which a route from there can first turn.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid/labels/hub_labels.hpp"
#include "grid/work.hpp"

namespace fewest::grid {

// A label that is not in the index.
struct LooseLabel {
  std::vector<HubEntry> entries;
  std::vector<std::uint32_t> first_nodes;

  [[nodiscard]] HubLabels::Label view() const { return {entries, first_nodes.data()}; }
  void clear() {
    entries.clear();
    first_nodes.clear();
  }
};

// A bit for each direction in which a shortest route across open ground steps.
using Directions = std::uint8_t;
Directions directions_of(Diagonals diagonals, Cell offset);

// What the builder knows of the subgoals' labels, with which needless hubs are left out.
struct Pruning {
  std::vector<HubLabels::Extent> extent_of_hub;
  std::vector<Directions> first_edges;  // By entry: the steps from the subgoal to the next on the way to the hub.
};

class LabelMerger {
 public:
  // Appends the label of an open cell that is not a subgoal, and returns the work. `pruning` may be null.
  Work merge(const HubLabels& labels, Cell cell, const Pruning* pruning, LooseLabel& into);

 private:
  // The best route so far to a hub.
  struct Offer {
    Length length = unreached;
    std::uint64_t source = 0;  // Its place in neighbours_, and below that the place of that neighbour's entry.
  };

  std::span<const std::uint32_t> useful_entries(HubLabels::Extent extent, Directions onward, const Pruning* pruning);
  std::span<const std::uint32_t> gather_offers(const HubLabels& labels, Cell cell, const Pruning* pruning, Work& work);
  bool is_covered(std::uint32_t hub, std::span<const HubEntry> its_label, Lengths lengths);

  std::vector<Offer> offers_;              // By hub.
  std::vector<std::uint32_t> last_cover_;  // By hub: where in its label. It usually serves the next cell too.
  std::vector<std::uint32_t> reached_;     // With room for every hub.
  std::span<const std::uint32_t> hubs_;    // The part of that in use.
  std::vector<std::uint32_t> useful_;
  std::vector<Cell> neighbours_;
};

}  // namespace fewest::grid
