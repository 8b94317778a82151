// Split 8 litres evenly with jugs of 8, 5 and 3: the least that a state space needs.
#include <algorithm>
#include <array>
#include <iostream>

#include <fewest/search.hpp>

struct Jugs {
  using State = std::array<int, 3>;
  State capacity{8, 5, 3};

  void successors(const State& litres, auto emit) const {
    for (int from = 0; from < 3; ++from) {
      for (int to = 0; to < 3; ++to) {
        const int poured = std::min(litres[from], capacity[to] - litres[to]);
        if (from == to || poured == 0) continue;
        State next = litres;
        next[from] -= poured;
        next[to] += poured;
        emit(next);
      }
    }
  }
};

int main() {
  const auto result = fewest::bfs(Jugs{}, {8, 0, 0}, {4, 4, 0});
  for (const auto& [large, middle, small] : result.path) std::cout << large << ' ' << middle << ' ' << small << '\n';
  std::cout << result.cost << " pourings\n";
}
