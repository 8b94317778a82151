// What the tables of both metrics have in common: distances for the tiles of one pattern, in words
// that can be built, saved and loaded.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "platform/memory.hpp"
#include "support/store.hpp"
#include "tiles/planes.hpp"

namespace fewest::tiles {

class Table {
 public:
  virtual ~Table() = default;

  // Needs as much memory again while it runs. False if `keep_going` gave it up.
  [[nodiscard]] virtual bool build(unsigned threads, const support::KeepGoing& keep_going) = 0;

  [[nodiscard]] const Planes& planes() const { return *planes_; }
  [[nodiscard]] const std::shared_ptr<const Planes>& shared_planes() const { return planes_; }
  [[nodiscard]] CellSet pattern() const { return pattern_; }
  [[nodiscard]] const std::uint64_t* words() const { return bits_.data(); }
  [[nodiscard]] std::span<std::byte> bytes() { return bits_.bytes(); }

  // A pattern's tiles are numbered from 0 in the order of their homes.
  [[nodiscard]] int number_of(int tile) const { return std::popcount(pattern_ & (only(tile) - 1)); }

 protected:
  // An empty table, to be filled by build() or through bytes(). `pattern` is the tiles' home cells.
  Table(const std::shared_ptr<const Planes>& planes, int home, CellSet pattern, std::size_t words)
      : planes_(planes), home_(home), pattern_(pattern), bits_(words, platform::Paging::huge) {}

  std::shared_ptr<const Planes> planes_;
  int home_;
  CellSet pattern_;
  platform::ZeroArray<std::uint64_t> bits_;
};

}  // namespace fewest::tiles
