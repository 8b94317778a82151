#include "grid/index/index_data.hpp"

#include <fmt/core.h>

#include <string>
#include <vector>

#include <fewest/search/error.hpp>

#include "grid/terrain/terrain.hpp"
#include "support/choices.hpp"
#include "support/store.hpp"

namespace fewest::grid {
namespace {

std::string_view name_of(Diagonals diagonals) {
  return support::diagonals_names.at(static_cast<std::size_t>(diagonals));
}
std::string_view name_of(StepCost step_cost) {
  return support::step_cost_names.at(static_cast<std::size_t>(step_cost));
}

// Adds what else the rules' terrain is made from: the inflation, and the weight of each open cell's kind.
std::uint64_t with_terrain(std::uint64_t content, const MapData& map, const Rules& rules) {
  std::vector<double> factors{rules.inflate.radius, rules.inflate.weight};
  for (int row = 0; row < map.open.rows; ++row) {
    for (CellIndex cell = map.open.index({row, 0}); cell < map.open.index({row, map.open.cols}); ++cell)
      if (map.open[cell]) factors.push_back(Terrain::weight_of_kind(map.kind(cell), rules));
    content = support::digest(std::as_bytes(std::span(factors)), content);
    factors.clear();
  }
  return content;
}

// `option` is the rule's name in every front end.
void require_same_rule(const char* words, const char* option, auto built_for, auto wanted) {
  if (built_for == wanted) return;
  throw Error(ErrorCode::mismatch, fmt::format("the index is for {} {}, not {}", words, built_for, wanted),
              {{option, fmt::format("{}", built_for)}});
}

}  // namespace

// A wall's weight is left out, because it affects no route.
Signature Signature::of(const MapData& map, const Rules& rules) {
  Signature signature{map.open, rules};
  std::vector<double> weights;
  for (int row = 0; row < map.open.rows; ++row) {
    signature.content = support::digest(std::as_bytes(map.open.words(row)), signature.content);
    if (!map.weights.any()) continue;
    weights.clear();
    for (CellIndex cell = map.open.index({row, 0}); cell < map.open.index({row, map.open.cols}); ++cell)
      if (map.open[cell]) weights.push_back(map.weights[cell]);
    signature.content = support::digest(std::as_bytes(std::span(weights)), signature.content);
  }
  if (Terrain::is_needed_for(rules)) signature.content = with_terrain(signature.content, map, rules);
  return signature;
}

Signature Signature::for_any_angle(const MapData& map, const Rules& rules) {
  Signature signature = of(map, rules);
  signature.is_any_angle = true;
  return signature;
}

void require_match(const Signature& built_for, const Signature& wanted) {
  if (built_for.is_any_angle != wanted.is_any_angle) {
    throw Error(ErrorCode::mismatch,
                built_for.is_any_angle ? "the index is for any-angle routes, not for steps"
                                       : "the index is for steps, not for any-angle routes",
                {{.option = "any_angle", .leave_out = wanted.is_any_angle}});
  }
  if (built_for.layout != wanted.layout) {
    throw Error(ErrorCode::mismatch, fmt::format("the index is for a {}x{} map, not a {}x{} one", built_for.layout.rows,
                                                 built_for.layout.cols, wanted.layout.rows, wanted.layout.cols));
  }
  if (built_for.content != wanted.content)
    throw Error(ErrorCode::mismatch,
                "the index is for a map of this size, but with other walls, weights, kinds of ground or inflation");
  const Rules& had = built_for.rules;
  const Rules& has = wanted.rules;
  require_same_rule("the diagonal rule", "diagonals", name_of(had.diagonals), name_of(has.diagonals));
  require_same_rule("a diagonal cost of", "diagonal_cost", had.diagonal_cost, has.diagonal_cost);
  require_same_rule("a radius of", "radius", had.radius, has.radius);
  require_same_rule("the step cost", "step_cost", name_of(had.step_cost), name_of(has.step_cost));
}

}  // namespace fewest::grid
