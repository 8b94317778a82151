// An algorithm and a visited set of the generic engine, chosen at run time.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace fewest::support {

enum class Algorithm : std::uint8_t { automatic, bfs, dfs, bidirectional, dijkstra, astar, ida, jps };
enum class Visited : std::uint8_t { automatic, linear, ordered, hashed, ranked };

inline constexpr std::array<std::string_view, 8> algorithm_names{"auto",     "bfs",   "dfs", "bidirectional",
                                                                 "dijkstra", "astar", "ida", "jps"};
inline constexpr std::array<std::string_view, 5> visited_names{"auto", "linear", "ordered", "hashed", "ranked"};

inline std::string_view name_of(Algorithm algorithm) { return algorithm_names[static_cast<std::size_t>(algorithm)]; }
inline std::string_view name_of(Visited visited) { return visited_names[static_cast<std::size_t>(visited)]; }

struct Method {
  Algorithm algorithm = Algorithm::bfs;
  Visited visited = Visited::automatic;
};

// The visited set that a method uses on a maze or a puzzle.
inline std::string_view visited_name(Method method) {
  if (method.algorithm == Algorithm::ida || method.algorithm == Algorithm::automatic) return "none";
  return name_of(method.visited == Visited::automatic ? Visited::hashed : method.visited);
}

// The kinds of event in fewest/search/events.hpp, for observers that are chosen at run time too.
enum class Happening : std::uint8_t { reached, repeated, improved, pruned, taken, expanded, deepened };

}  // namespace fewest::support
