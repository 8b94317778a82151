// What a search tells its observer.
//
// An observer is any callable. It receives the events that it can be called with; the others are
// never made. References in an event are valid during the call.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace fewest {

namespace event {

/// A state, and the way by which the search has just come to it.
template <class State>
struct Visit {
  const State& state;
  std::size_t id = 0;           ///< States are numbered from 0 as they are first reached.
  std::size_t predecessor = 0;  ///< A start is its own predecessor.
  double g = 0;                 ///< The cost from the start; moves, in a search that ignores costs.
  double h = 0;                 ///< The heuristic's estimate of the rest.
  std::uint64_t probes = 0;     ///< What the visited set spent on its verdict.
  bool backward = false;        ///< From the goal's side of a bidirectional search, with its own ids.
};

/// A new state enters the frontier.
template <class State>
struct Reached : Visit<State> {};

/// A successor is dropped, because it was seen before.
template <class State>
struct Repeated : Visit<State> {};

/// A known state enters the frontier again, by a cheaper way.
template <class State>
struct Improved : Visit<State> {};

/// IDA* drops a successor whose g + h is over the bound.
template <class State>
struct Pruned : Visit<State> {};

/// A state leaves the frontier, to be tested against the goal.
template <class State>
struct Taken : Visit<State> {};

/// All of a state's successors have been looked at.
template <class State>
struct Expanded : Visit<State> {};

/// IDA* starts again, with ids from 0.
struct Deepened {
  double bound = 0;
};

}  // namespace event

namespace detail {

struct NoObserver {};

// Sends the event that `describe` makes, if the observer takes it. Otherwise this is no code at all.
template <class Event, class Observer>
void notify([[maybe_unused]] Observer& observer, [[maybe_unused]] auto describe) {
  if constexpr (std::invocable<Observer&, const Event&>) observer(Event{describe()});
}

}  // namespace detail
}  // namespace fewest
