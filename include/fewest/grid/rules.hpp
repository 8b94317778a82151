#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <numbers>

#include <fewest/grid/map.hpp>

namespace fewest::grid {

/// What a diagonal step needs of the two cells beside it.
enum class Diagonals : std::uint8_t {
  none,     ///< There are no diagonal steps.
  strict,   ///< Both are open.
  cut,      ///< At least one is open.
  squeeze,  ///< Nothing.
};

/// When a router builds an index for itself, which makes its queries faster.
enum class Prepare : std::uint8_t {
  /// Once the queries would have repaid it, judged by counted work. It is built a little in each
  /// query, and not at all in one that has a `max_time`. Such a query repairs only an index given to Router::use().
  automatic,
  never,
  always,  ///< In the first query. If edits outdate that index, the next is built as for `automatic`.
};

/// The weight that a step's length is multiplied by.
enum class StepCost : std::uint8_t {
  enter,  ///< That of the cell entered.
  mean,   ///< The mean of the step's two cells, as in GIS tools.
};

/// Makes the cells near walls dearer, so that routes keep clear of them. A cell's weight is multiplied by
/// 1 + (weight - 1) * max(0, 1 - d / radius), where d is the straight distance from its centre to that of
/// the nearest blocked cell. The map's edge does not count. Each edit that opens or blocks cells then takes
/// time for all those within twice the radius.
struct Inflation {
  double radius = 0;  ///< From 0 to 60,000 cells.
  double weight = 1;  ///< From 1 to 1e9.

  bool operator==(const Inflation&) const = default;
};

/// For each kind of ground, what a cell's weight is multiplied by: from 1e-9 to 1e9. Zero, a negative number
/// or infinity forbids the kind, and its cells are then walls to this unit in every way.
class KindWeights {
 public:
  static constexpr double forbidden = 0;

  struct Entry {
    GroundKind kind = 0;
    double weight = 1;
  };

  constexpr KindWeights() { weights_.fill(1); }

  /// The kinds that are not listed get the weight `others`.
  constexpr KindWeights(std::initializer_list<Entry> listed, double others = 1) {
    weights_.fill(others);
    for (const Entry& entry : listed) weights_[entry.kind] = entry.weight;
  }

  constexpr double& operator[](GroundKind kind) { return weights_[kind]; }
  constexpr double operator[](GroundKind kind) const { return weights_[kind]; }

  bool operator==(const KindWeights&) const = default;

 private:
  std::array<double, 256> weights_{};
};

/// How a unit moves.
struct Rules {
  Diagonals diagonals = Diagonals::none;
  double diagonal_cost = std::numbers::sqrt2;  ///< From 1 to 2.
  /// The unit avoids cells whose centre is this near to a blocked cell's centre, or nearer.
  double radius = 0;
  Prepare prepare = Prepare::automatic;
  StepCost step_cost = StepCost::enter;
  Inflation inflate{};
  KindWeights kind_weights{};
  /// An end that the unit cannot stand on is moved as by Router::snap().
  bool snap = false;
};

}  // namespace fewest::grid
