// The Tower of Hanoi with four pegs: a ranked, undirected space, searched from both ends and counted.
#include <array>
#include <cstdint>
#include <iostream>

#include <fewest/search.hpp>

struct Hanoi {
  using State = std::uint32_t;  // Two bits for each disc's peg, the smallest disc first.
  static constexpr bool undirected = true;
  int discs = 8;

  void successors(State pegs, auto emit) const {
    std::array<int, 4> top{discs, discs, discs, discs};
    for (int disc = discs - 1; disc >= 0; --disc) top[pegs >> disc * 2 & 3] = disc;
    for (unsigned from = 0; from < 4; ++from)
      for (unsigned to = 0; to < 4; ++to)
        if (top[from] < top[to]) emit(pegs ^ (from ^ to) << top[from] * 2);
  }

  [[nodiscard]] std::uint64_t size() const { return std::uint64_t{1} << discs * 2; }
  [[nodiscard]] std::uint64_t rank(State pegs) const { return pegs; }
  [[nodiscard]] State unrank(std::uint64_t rank) const { return static_cast<State>(rank); }
};

int main() {
  const Hanoi hanoi;
  const auto moved = fewest::bidirectional_bfs<fewest::visited::ranked>(hanoi, 0, hanoi.unrank(hanoi.size() - 1));
  const auto counted = fewest::layers(hanoi, 0);
  std::cout << moved.cost << " moves; no position needs more than " << counted.counts.size() - 1 << '\n';
}
