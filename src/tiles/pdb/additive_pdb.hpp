// A pattern database for the single-tile metric, at one bit an entry.
//
// An entry's distance counts only the moves of the pattern's own tiles, so the distances of disjoint
// patterns add up (Korf and Felner, 2002). An entry includes the blank's region, and therefore each such
// move changes the distance by exactly one. Of d - 1 and d + 1, only one has bit 1 set, so that bit is all
// that is stored (Clausecker and Reinefeld, 2019). A search carries the distance along with it, and
// distance() finds the first one by walking to the goal.
#pragma once

#include <memory>
#include <span>

#include "tiles/pdb/pattern_database.hpp"

namespace fewest::tiles {

class AdditivePdb final : public PatternDatabase {
 public:
  AdditivePdb(const std::shared_ptr<const PlaneIndex>& index, int blank_home, CellSet pattern)
      : PatternDatabase(index, blank_home, pattern, std::uint64_t{index->plane_count()} * index->orders().words()) {}

  [[nodiscard]] bool build(unsigned threads, const support::KeepGoing& keep_going) override;

  // `order` is the numbers of the tiles in `cells`, in reading order.
  [[nodiscard]] int distance(CellSet cells, int blank, std::span<const int> order) const;
};

}  // namespace fewest::tiles
