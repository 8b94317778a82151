#include "grid/labels/hub_tree.hpp"

#include <utility>

namespace fewest::grid {

std::span<const Branch> TreeArranger::arrange(std::span<Branch> grown) {
  placings_.assign(grown.size(), {});
  for (auto child = static_cast<std::uint32_t>(grown.size()); child-- > 1;) {
    const std::uint32_t parent = grown[child].parent;
    grown[parent].size += grown[child].size;
    std::uint32_t& heaviest = placings_[parent].heaviest_child;
    if (heaviest == 0 || grown[child].size > grown[heaviest].size) heaviest = child;
  }
  tree_.resize(grown.size());
  for (std::uint32_t number = 0; number < grown.size(); ++number) {
    const Branch& branch = grown[number];
    Placing& own = placings_[number];
    Placing& parent = placings_[branch.parent];
    if (number > 0) {
      own.position = number == parent.heaviest_child ? parent.position + 1
                                                     : std::exchange(parent.next_free, parent.next_free + branch.size);
    }
    own.next_free = own.position + 1 + (own.heaviest_child != 0 ? grown[own.heaviest_child].size : 0);
    tree_[own.position] = {branch.vertex, parent.position, branch.size};
  }
  return tree_;
}

}  // namespace fewest::grid
