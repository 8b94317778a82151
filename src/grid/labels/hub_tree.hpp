// A tree of shortest routes, as a hub keeps it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace fewest::grid {

// A vertex of a graph in such a tree. The root is first, and is its own parent.
struct Branch {
  std::uint32_t vertex;
  std::uint32_t parent;
  std::uint32_t size = 1;  // Of its subtree, which follows it once the tree is arranged.
};

// Puts each branch before its largest subtree, so that most of a route lies together in memory.
class TreeArranger {
 public:
  // In `grown`, each branch comes after its parent. The result is valid until the next call.
  std::span<const Branch> arrange(std::span<Branch> grown);

  [[nodiscard]] std::uint32_t position_of(std::size_t grown) const { return placings_[grown].position; }

 private:
  struct Placing {
    std::uint32_t heaviest_child = 0;
    std::uint32_t position = 0;
    std::uint32_t next_free = 0;
  };

  std::vector<Placing> placings_;
  std::vector<Branch> tree_;
};

}  // namespace fewest::grid
