// An algorithm, a visited set and an observer that are chosen at run time, for maps and puzzles.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

#include <fewest/search/events.hpp>

namespace fewest {

/// `automatic` is the fastest exact method, and `jps` is jump point search, for maps without weights.
/// The others are the generic engine's, which are there to be compared and watched.
enum class Algorithm : std::uint8_t { automatic, bfs, dfs, bidirectional, dijkstra, astar, ida, jps };

/// The tags of <fewest/search/visited.hpp>.
enum class VisitedSet : std::uint8_t { automatic, linear, ordered, hashed, ranked };

namespace detail {

// The name of each enumerator, in order.
inline constexpr std::array<std::string_view, 8> algorithm_names{"auto",     "bfs",   "dfs", "bidirectional",
                                                                 "dijkstra", "astar", "ida", "jps"};
inline constexpr std::array<std::string_view, 5> visited_names{"auto", "linear", "ordered", "hashed", "ranked"};

}  // namespace detail

/// The word that the command line has for it.
constexpr std::string_view to_string(Algorithm algorithm) {
  return detail::algorithm_names[static_cast<std::size_t>(algorithm)];
}
constexpr std::string_view to_string(VisitedSet set) { return detail::visited_names[static_cast<std::size_t>(set)]; }

/// How to search. Naming only a visited set asks for the plainest algorithm that is exact on the
/// problem: `bfs` where every move costs the same, and otherwise `dijkstra`.
struct Method {
  Algorithm algorithm = Algorithm::automatic;
  VisitedSet visited = VisitedSet::automatic;

  bool operator==(const Method&) const = default;
};

/// One enumerator for each struct in <fewest/search/events.hpp>.
enum class EventKind : std::uint8_t { reached, repeated, improved, pruned, taken, expanded, deepened };

/// Receives every event of a search. A `deepened` event has the first start as its state, and the
/// new bound as its `h`.
template <class State>
using EventObserver = std::function<void(EventKind, const event::Visit<State>&)>;

}  // namespace fewest
