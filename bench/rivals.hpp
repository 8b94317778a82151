// What fewest's grid searches are measured against. Each call answers with the cost to the goal.
#pragma once

#include <functional>

#include "bench.hpp"

namespace fewest::bench {

using Rival = std::function<double(const Query&)>;

enum class Job : std::uint8_t { route, field };

// An array of distances and a queue, 4-connected.
Rival plain_queue(const grid::Map& map, Job job);

// A* or Dijkstra on a binary heap, with the map's weights; strict diagonals, or none.
Rival plain_heap(const grid::Map& map, bool diagonals, Job job);

// Breadth-first search, or A* with strict diagonals, on a compressed sparse row graph.
Rival boost_graph(const grid::Map& map, Job job);

// libtcod's 4-connected Dijkstra grid, or its A*.
Rival libtcod(const grid::Map& map, Job job);

// The time a query takes, having checked each answer against `costs`.
inline double time_rival(const Rival& rival, const std::vector<Query>& queries, const std::vector<double>& costs,
                         int runs = 3) {
  const auto pass = [&] {
    for (std::size_t i = 0; i < queries.size(); ++i) require_same(costs[i], rival(queries[i]));
  };
  return seconds_for(pass, runs) / static_cast<double>(queries.size());
}

}  // namespace fewest::bench
