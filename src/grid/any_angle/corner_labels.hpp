// Hub labels on the corner graph: for each corner, a few others with the lengths of the taut routes to them.
//
// The first and last turns of any shortest route have a hub in common on it. A label is split by the pass that its
// routes leave by, and sorted by their bearings. So an end reads only the entries that go on tautly from it, which
// are a small part of the labels of the corners that it sees. An entry takes 32 bytes in all. It is read-only.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "grid/any_angle/corner_numbers.hpp"

namespace fewest::grid {

struct CornerLabels {
  // A list begins with the corner itself, and ends with an entry whose bearing is infinite.
  struct Entry {
    double length;
    std::uint32_t hub;
    Bearing bearing;
  };

  // A corner in a hub's tree of routes. The hub is its own parent.
  struct TreeNode {
    Spot spot;
    std::uint32_t parent;
  };

  CornerNumbers numbers{};
  std::shared_ptr<const void> memory{};  // Of the arrays below.
  std::span<const Corner> corners{};
  std::span<const std::uint32_t> first_entries{};  // By pass.
  std::span<const Entry> entries{};
  std::span<const std::uint32_t> nodes{};  // For each entry, its corner in its hub's tree.
  std::span<const TreeNode> trees{};

  [[nodiscard]] std::size_t bytes() const {
    return numbers.bytes() + corners.size_bytes() + first_entries.size_bytes() + entries.size_bytes() +
           nodes.size_bytes() + trees.size_bytes();
  }
};

}  // namespace fewest::grid
