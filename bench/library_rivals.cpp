#include <libtcod/fov.h>
#include <libtcod/path.h>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <memory>
#include <numbers>

#include "rivals.hpp"

namespace fewest::bench {
namespace {

using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, double, boost::no_property,
                                                 unsigned, unsigned>;

std::shared_ptr<const Graph> graph_of(const grid::Map& map, bool diagonals) {
  std::vector<std::pair<unsigned, unsigned>> edges;
  std::vector<double> costs;
  for (int cell = 0; cell < map.rows() * map.cols(); ++cell) {
    const grid::Cell from{cell / map.cols(), cell % map.cols()};
    for (int way = 0; way < 9 && map.is_open(from); ++way) {
      const grid::Cell to{from.row + way / 3 - 1, from.col + way % 3 - 1};
      const bool slants = way % 2 == 0;
      if (to == from || !map.is_open(to) ||
          (slants && !(diagonals && map.is_open({from.row, to.col}) && map.is_open({to.row, from.col}))))
        continue;
      edges.emplace_back(cell, to.row * map.cols() + to.col);
      costs.push_back(slants ? std::numbers::sqrt2 : 1);
    }
  }
  return std::make_shared<Graph>(boost::edges_are_sorted, edges.begin(), edges.end(), costs.begin(),
                                 map.rows() * map.cols());
}

struct Arrived {};

struct StopAt : boost::default_astar_visitor {
  unsigned goal;
  void examine_vertex(unsigned vertex, const Graph& /*graph*/) const {
    if (vertex == goal) throw Arrived{};
  }
};

}  // namespace

Rival boost_graph(const grid::Map& map, Job job) {
  const int cols = map.cols();
  return [graph = graph_of(map, job == Job::route),
          distances = std::vector<double>(static_cast<std::size_t>(map.rows()) * cols), cols,
          job](const Query& query) mutable {
    const unsigned start = query.start.row * cols + query.start.col;
    const unsigned goal = query.goal.row * cols + query.goal.col;
    const auto by_vertex = boost::make_iterator_property_map(distances.begin(), get(boost::vertex_index, *graph));
    if (job == Job::field) {
      distances[start] = 0;
      boost::breadth_first_search(
          *graph, start,
          boost::visitor(boost::make_bfs_visitor(boost::record_distances(by_vertex, boost::on_tree_edge{}))));
      return distances[goal];
    }
    const auto octile = [&](unsigned vertex) {
      const int down = std::abs(static_cast<int>(vertex) / cols - query.goal.row);
      const int across = std::abs(static_cast<int>(vertex) % cols - query.goal.col);
      return std::max(down, across) + (std::numbers::sqrt2 - 1) * std::min(down, across);
    };
    try {
      boost::astar_search(
          *graph, start, octile,
          boost::weight_map(get(boost::edge_bundle, *graph)).distance_map(by_vertex).visitor(StopAt{{}, goal}));
    } catch (const Arrived&) {
      return distances[goal];
    }
    return -1.0;
  };
}

Rival libtcod(const grid::Map& map, Job job) {
  const std::shared_ptr<TCOD_Map> cells(TCOD_map_new(map.cols(), map.rows()), TCOD_map_delete);
  for (int row = 0; row < map.rows(); ++row)
    for (int col = 0; col < map.cols(); ++col)
      TCOD_map_set_properties(cells.get(), col, row, true, map.is_open({row, col}));
  if (job == Job::route) {
    const std::shared_ptr<TCOD_Path> path(TCOD_path_new_using_map(cells.get(), 0), TCOD_path_delete);
    return [cells, path](const Query& query) {
      TCOD_path_compute(path.get(), query.start.col, query.start.row, query.goal.col, query.goal.row);
      return static_cast<double>(TCOD_path_size(path.get()));
    };
  }
  const std::shared_ptr<TCOD_Dijkstra> field(TCOD_dijkstra_new(cells.get(), 0), TCOD_dijkstra_delete);
  return [cells, field](const Query& query) {
    TCOD_dijkstra_compute(field.get(), query.start.col, query.start.row);
    return std::round(TCOD_dijkstra_get_distance(field.get(), query.goal.col, query.goal.row));
  };
}

}  // namespace fewest::bench
