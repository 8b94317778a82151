// A game loop. Carts and boats find routes within 2 ms a frame, a crowd follows a field, and buildings go up meanwhile.
#include <chrono>
#include <deque>
#include <iostream>

#include <fewest/grid.hpp>

namespace {

using namespace fewest::grid;
using Clock = std::chrono::steady_clock;

enum : GroundKind { grass, road, swamp, river };

Map make_world() {
  Map map(256, 256);
  map.fill_kind({{40, 20}, 120, 70}, swamp);
  map.fill_kind({{0, 120}, 220, 12}, river);
  map.fill_kind({{230, 0}, 3, 256}, road);
  return map;
}

}  // namespace

int main() {
  Map map = make_world();
  Router carts(map, {.diagonals = Diagonals::strict,
                     .kind_weights = {{road, 0.5}, {swamp, 4}, {river, KindWeights::forbidden}},
                     .snap = true});  // A cart that is built over starts from the nearest free cell.
  Router boats(map,
               {.diagonals = Diagonals::strict, .kind_weights = KindWeights({{river, 1}}, KindWeights::forbidden)});

  std::deque<RouteJob> jobs;
  for (int cart = 0; cart < 100; ++cart) jobs.push_back(carts.begin({2 * cart, 5}, {200 - cart, 250}));
  for (int boat = 0; boat < 10; ++boat) jobs.push_back(boats.begin({0, 120 + boat}, {219, 131 - boat}));

  const Cell market{10, 200};
  Field to_market;
  carts.field_to(market, to_market);
  Cell shopper{10, 10};  // One of a crowd, all of whom can read the same field.

  int routes = 0;
  for (int frame = 0; !jobs.empty() || shopper != market; ++frame) {
    const Clock::time_point began = Clock::now();
    const auto time_left = [&] { return 0.002 - std::chrono::duration<double>(Clock::now() - began).count(); };
    if (frame % 5 == 0 && frame < 100) map.fill_open({{228, 20 + 2 * frame}, 4, 4}, false);

    carts.repair(to_market, {.max_time = time_left()});
    shopper = to_market.next(shopper).value_or(shopper);  // It waits while a repair is unfinished.

    while (!jobs.empty() && time_left() > 0 && jobs.front().run({.max_time = time_left()})) {
      if (jobs.front().result()) ++routes;  // A unit would now follow its cells().
      jobs.pop_front();
    }
  }
  std::cout << routes << " units have routes, and the shopper is at the market\n";
}
