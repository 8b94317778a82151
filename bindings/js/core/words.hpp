// Places, rules, methods and puzzles, as JavaScript passes them.
#pragma once

#include <span>
#include <vector>

#include <fewest/grid.hpp>
#include <fewest/tiles.hpp>

#include "core/call.hpp"

namespace fewest::js {

// A Cell or a Position. Throws Error for a fraction of a cell.
template <class Place>
Place place_from(double row, double col);
template <>
grid::Cell place_from(double row, double col);
template <>
grid::Position place_from(double row, double col);

// From a row and a column for each.
template <class Place>
std::vector<Place> places_from(std::span<const double> numbers) {
  std::vector<Place> places;
  places.reserve(numbers.size() / 2);
  for (std::size_t i = 0; i + 1 < numbers.size(); i += 2)
    places.push_back(place_from<Place>(numbers[i], numbers[i + 1]));
  return places;
}

// These read the call's JSON, and throw Error.
grid::Rules rules_in(const Call& call);
Method method_in(const Call& call);
tiles::Metric metric_in(const Call& call);

struct GivenPuzzle {
  tiles::Board board;
  tiles::PartialGoal goal;
  std::vector<Diagnostic> warnings;
};

// From the texts `board` and `goal`, and the `size`. Without a goal it is the second board in the text, or "last".
GivenPuzzle puzzle_in(const Call& call);

}  // namespace fewest::js
