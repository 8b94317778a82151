// The 8-puzzle's lesson: one breadth-first search under each visited set.
#include <absl/container/flat_hash_set.h>

#include <array>

#include <fewest/search.hpp>
#include <fewest/tiles.hpp>

#include "bench.hpp"
#include "tiles/generate.hpp"
#include "tiles/generic/space.hpp"

namespace {

struct Abseil {};

}  // namespace

// Breadth-first search asks only whether a state is new, so a set of states will do.
template <class Space>
class fewest::detail::VisitedTable<Abseil, Space> {
 public:
  VisitedTable(const Space& /*space*/, const Nodes<Space>& /*nodes*/, Meter& /*meter*/) {}
  static bool make_room() { return true; }
  std::size_t add(const typename Space::State& state) { return set_.insert(state.bits).second ? absent : 0; }

 private:
  absl::flat_hash_set<std::uint64_t> set_;
};

namespace fewest::bench {
namespace {

// The classic program: boards as arrays, hashed as nine-digit numbers into chains.
int chained_search(const tiles::Board& start, const tiles::Board& goal) {
  using Tiles = std::array<int, 9>;
  struct Node {
    Tiles tiles;
    int distance, chain;
  };
  Tiles first{};
  std::ranges::copy(start.tiles(), first.begin());
  std::vector<int> heads(1'000'003, -1);
  std::vector<Node> queue;
  queue.reserve(181'440);
  const auto add_if_new = [&](const Tiles& tiles, int distance) {
    int number = 0;
    for (const int tile : tiles) number = number * 10 + tile;
    int& head = heads[number % 1'000'003];
    for (int at = head; at >= 0; at = queue[at].chain)
      if (queue[at].tiles == tiles) return;
    queue.push_back({tiles, distance, std::exchange(head, static_cast<int>(queue.size()))});
  };
  add_if_new(first, 0);
  for (std::size_t front = 0; front < queue.size(); ++front) {  // NOLINT(modernize-loop-convert): the queue grows.
    const Node node = queue[front];
    if (std::ranges::equal(node.tiles, goal.tiles())) return node.distance;
    const auto blank = static_cast<int>(std::ranges::find(node.tiles, 0) - node.tiles.begin());
    for (const tiles::Move move : tiles::all_moves) {
      const int cell = tiles::neighbour({3, 3}, blank, move);
      if (cell < 0) continue;
      Tiles next = node.tiles;
      std::swap(next[blank], next[cell]);
      add_if_new(next, node.distance + 1);
    }
  }
  return -1;
}

template <class Visited>
double time_search(const tiles::Board& start, const tiles::Board& goal, int length, int runs) {
  const tiles::Space<tiles::PackedTiles> space(goal);
  return seconds_for(
      [&] {
        require_same(static_cast<double>(bfs<Visited>(space, space.state_of(start), space.state_of(goal)).cost),
                     length);
      },
      runs);
}

}  // namespace

void visited_sets(const Folder& /*folder*/) {
  const auto start = tiles::Board::parse("2 6 4/1 3 7/0 5 8");
  const auto goal = tiles::Board::parse("8 1 5/7 3 6/4 0 2");
  fmt::print("An 8-puzzle of 31 moves\n");
  const double chained = seconds_for([&] { require_same(chained_search(start, goal), 31); }, 15);
  const double hashed = time_search<visited::hashed>(start, goal, 31, 15);
  print_ratio("a new Solver", seconds_for([&] { require_same(tiles::Solver(goal).solve(start).cost, 31); }, 15),
              "a chained hash table", chained);
  print_ratio("bfs, hashed", hashed, "a chained hash table", chained);
  print_ratio("bfs, hashed", hashed, "absl::flat_hash_set", time_search<Abseil>(start, goal, 31, 15));
  print_ratio("bfs, ranked", time_search<visited::ranked>(start, goal, 31, 5), "a chained hash table", chained);
  print_ratio("bfs, ordered", time_search<visited::ordered>(start, goal, 31, 3), "a chained hash table", chained);

  const tiles::Board solved({4, 4});
  support::Random random(1);
  const auto larger = tiles::random_walk(solved, 19, random);
  const int length = tiles::Solver(solved).solve(larger).cost;
  fmt::print("A 15-puzzle of {} moves\n", length);
  print_ratio("bfs, hashed", time_search<visited::hashed>(larger, solved, length, 3), "absl::flat_hash_set",
              time_search<Abseil>(larger, solved, length, 3));
  fmt::print("\n");
}

}  // namespace fewest::bench
