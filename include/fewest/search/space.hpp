// What the engine asks of a state space.
//
//   struct Space {
//     using State = ...;                                // copyable, with ==
//     void successors(const State&, auto emit) const;   // calls emit(next) for each move
//   };
//
// The concepts below are the optional parts.
#pragma once

#include <concepts>
#include <cstdint>

namespace fewest {
namespace detail {

struct AnyEmit {
  void operator()(const auto&... /*next_and_cost*/) const {}
};

template <class Space>
struct CostOf {
  using type = std::int64_t;
};

template <class Space>
  requires requires { typename Space::Cost; }
struct CostOf<Space> {
  using type = typename Space::Cost;
};

}  // namespace detail

template <class Space>
concept state_space =
    std::copyable<typename Space::State> && std::equality_comparable<typename Space::State> &&
    requires(const Space& space, const typename Space::State& state) { space.successors(state, detail::AnyEmit{}); };

/// Moves differ in cost: the space names a `Cost` and calls `emit(next, cost)`, with cost >= 0.
template <class Space>
concept weighted_space = state_space<Space> && requires { typename Space::Cost; };

/// `rank` gives each state its own number below `size()`, and `unrank` gives the state back.
template <class Space>
concept ranked_space = state_space<Space> && requires(const Space& space, const typename Space::State& state) {
  { space.size() } -> std::convertible_to<std::uint64_t>;
  { space.rank(state) } -> std::convertible_to<std::uint64_t>;
  { space.unrank(std::uint64_t{}) } -> std::convertible_to<typename Space::State>;
};

/// Moves can be followed backwards: by `predecessors(state, emit)`, or because the space declares
/// `static constexpr bool undirected = true`.
template <class Space>
concept reversible_space =
    state_space<Space> && (requires(const Space& space, const typename Space::State& state) {
      space.predecessors(state, detail::AnyEmit{});
    } || requires { requires Space::undirected; });

/// The space's `Cost`, or a 64-bit count of moves.
template <class Space>
using cost_t = typename detail::CostOf<Space>::type;

}  // namespace fewest
