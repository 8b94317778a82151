// Makes a label from the labels of the nodes that a route from there must pass first.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "grid/labels/hub_labels.hpp"
#include "grid/work.hpp"

namespace fewest::grid {

// The shortest known distance to each hub.
class HubDistances {
 public:
  void clear(std::size_t hubs) {
    for (const std::uint32_t hub : reached_) lengths_[hub] = unreached;
    reached_.clear();
    lengths_.resize(hubs, unreached);
  }

  // Whether that is the shortest so far.
  bool offer(std::uint32_t hub, Length length) {
    if (length >= lengths_[hub]) return false;
    if (lengths_[hub] == unreached) reached_.push_back(hub);
    lengths_[hub] = length;
    return true;
  }

  [[nodiscard]] Length operator[](std::uint32_t hub) const { return lengths_[hub]; }
  [[nodiscard]] const std::vector<std::uint32_t>& reached() const { return reached_; }

  // A hub is needless if a route to it through one of its own hubs, which are all more important, is as short.
  [[nodiscard]] bool is_covered_by(std::uint32_t hub, std::uint32_t other, Length between) const {
    return lengths_[other] + between <= lengths_[hub] && other != hub;
  }

 private:
  std::vector<Length> lengths_;
  std::vector<std::uint32_t> reached_;
};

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

class LabelMerger {
 public:
  // Appends the label of an open cell that is not a subgoal, and returns the work. Needless hubs are left
  // out if `extent_of_hub` says where each hub's own label is, which takes several times as long.
  Work merge(const HubLabels& labels, Cell cell, std::span<const HubLabels::Extent> extent_of_hub, LooseLabel& into);

 private:
  struct Source {
    std::uint32_t entry;      // In the index.
    std::uint32_t neighbour;  // In neighbours_.
  };

  HubDistances distances_;
  std::vector<Source> sources_;  // By hub.
  std::vector<Cell> neighbours_;
};

}  // namespace fewest::grid
