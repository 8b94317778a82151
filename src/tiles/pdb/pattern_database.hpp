// A pattern database (PDB), which users know as a table: for each way in which some of the tiles can
// stand, the moves that those tiles need to get home (Culberson and Schaeffer, 1998). The tiles are the
// pattern. This class is what the databases of the two metrics share: words to build, save and load.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "platform/memory.hpp"
#include "support/store.hpp"
#include "tiles/pdb/plane_index.hpp"

namespace fewest::tiles {

class PatternDatabase {
 public:
  virtual ~PatternDatabase() = default;

  // Needs as much memory again while it runs. False if `keep_going` gave it up.
  [[nodiscard]] virtual bool build(unsigned threads, const support::KeepGoing& keep_going) = 0;

  [[nodiscard]] const PlaneIndex& index() const { return *index_; }
  [[nodiscard]] const std::shared_ptr<const PlaneIndex>& shared_index() const { return index_; }
  [[nodiscard]] CellSet pattern() const { return pattern_; }
  [[nodiscard]] const std::uint64_t* words() const { return words_.data(); }
  [[nodiscard]] std::span<std::byte> bytes() { return words_.bytes(); }

  // A pattern's tiles are numbered from 0 in the order of their homes.
  [[nodiscard]] int number_of(int tile) const {
    assert(has_cell(pattern_, tile));
    return std::popcount(pattern_ & cells_before(tile));
  }

 protected:
  // No distance comes near this. A walk to the goal that takes longer is on a database that is wrong.
  static constexpr int longest_walk = 1000;

  // What a builder spends on finding a plane's neighbours is about what it spends on this many of its words.
  static constexpr std::size_t overhead_words_per_plane = 30;

  // An empty database, to be filled by build() or through bytes(). `pattern` is the tiles' homes.
  PatternDatabase(const std::shared_ptr<const PlaneIndex>& index, int blank_home, CellSet pattern, std::uint64_t words)
      : index_(index), blank_home_(blank_home), pattern_(pattern), words_(words, platform::Paging::huge) {
    assert(std::popcount(pattern) == index->orders().tiles() && !has_cell(pattern, blank_home));
  }

  std::shared_ptr<const PlaneIndex> index_;
  int blank_home_;
  CellSet pattern_;
  platform::ZeroArray<std::uint64_t> words_;
};

}  // namespace fewest::tiles
