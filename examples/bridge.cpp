// Four people cross a bridge at night, at most two at a time and with one torch: moves with costs,
// a goal that is a predicate, and a heuristic.
#include <algorithm>
#include <array>
#include <iostream>

#include <fewest/search.hpp>

struct Bridge {
  using State = unsigned;  // A bit for each person who has crossed, and one for the torch.
  using Cost = int;
  static constexpr unsigned everyone = 0b1111, torch = 0b10000;
  std::array<int, 4> minutes{1, 2, 5, 10};

  void successors(State crossed, auto emit) const {
    const unsigned by_the_torch = (crossed & torch) != 0 ? crossed : ~crossed;
    for (int one = 0; one < 4; ++one) {
      for (int other = one; other < 4; ++other) {
        const unsigned party = 1U << one | 1U << other;
        if ((party & by_the_torch) == party) emit(crossed ^ party ^ torch, std::max(minutes[one], minutes[other]));
      }
    }
  }
};

int main() {
  const Bridge bridge;
  const auto all_across = [](unsigned crossed) { return (crossed & Bridge::everyone) == Bridge::everyone; };
  const auto slowest_left = [&](unsigned crossed) {
    int slowest = 0;
    for (int person = 0; person < 4; ++person)
      if ((crossed >> person & 1) == 0) slowest = std::max(slowest, bridge.minutes[person]);
    return slowest;
  };
  std::cout << fewest::astar(bridge, 0, all_across, slowest_left).cost << " minutes\n";
}
