// A warehouse robot on a ROS map. It keeps clear of the shelves, finds the nearest charger, and thinks again when
// its sensor sees a pallet.
#include <iostream>
#include <string>
#include <vector>

#include <fewest/grid.hpp>
#include <fewest/io.hpp>

int main(int argc, char** argv) try {
  using namespace fewest;
  grid::Reading warehouse = grid::read(argc > 1 ? argv[1] : "examples/warehouse.yaml");
  const io::Coordinates metres(warehouse, io::Axes::world);

  // The robot is 0.25 m in radius, and would rather stay 0.6 m from any wall.
  std::vector<Diagnostic> warnings;
  const grid::Rules rules = metres.rules_to_map(
      {.diagonals = grid::Diagonals::strict, .radius = 0.25, .inflate = {.radius = 0.6, .weight = 5}, .snap = true},
      warnings);
  grid::Router router(warehouse.map, rules);

  const std::vector<std::string> names{"door", "aisle", "bay"};
  const std::vector<grid::Cell> chargers{metres.cell_at(0.55, 5.45), metres.cell_at(5.05, 0.55),
                                         metres.cell_at(9.45, 0.55)};
  grid::Field to_a_charger;
  router.field_to(chargers, to_a_charger);

  const grid::Cell robot = router.snap(metres.cell_at(7.85, 0.85)).value();  // It has stopped too near a shelf.
  const auto report = [&] {
    const std::size_t nearest = to_a_charger.source(robot).value();
    const grid::Route route = router.route(robot, chargers[nearest]);
    std::cout << "To the " << names[nearest] << " charger, by " << route.waypoints.size() << " waypoints from "
              << metres.text_of(robot) << " to " << metres.text_of(route.waypoints.back()) << '\n';
  };
  report();

  warehouse.map.fill_open({metres.cell_at(5.65, 0.95), 9, 6}, false);  // The pallet, from its top left corner.
  router.repair(to_a_charger);
  report();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
