#include "tiles/quick.hpp"

#include "tiles/peeler.hpp"

namespace fewest::tiles {

Quick::Quick(const Puzzle& puzzle, const Position& start) {
  Peeler peeler(puzzle, start);
  peeler.peel_to(max_beam_cells);
  peeled_ = peeler.moves();
  core_ = peeler.core();
  core_start_ = peeler.core_position();
  peeler.finish();
  best_ = peeler.moves();
  core_length_ = length() - length_in(core_.metric, peeled_);
}

void Quick::improve(Beam& beam) {
  if (core_.shape.cols == 1) return;
  const std::optional<Moves> rest = beam.solve(core_, core_start_, core_length_);
  if (!rest) return;
  core_length_ = length_in(core_.metric, *rest);
  best_ = peeled_;
  auto next = rest->begin();
  for (; !best_.empty() && next != rest->end() && best_.back() == opposite(*next); ++next) best_.pop_back();
  best_.insert(best_.end(), next, rest->end());
}

}  // namespace fewest::tiles
