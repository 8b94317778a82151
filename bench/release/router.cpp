#include "router.hpp"

#include <fewest/grid/router.hpp>

namespace release {

namespace grid = fewest::grid;

struct Router::Impl {
  Impl(int rows, int cols, grid::Prepare prepare)
      : map(rows, cols), router(map, {.diagonals = grid::Diagonals::strict, .prepare = prepare}) {}

  grid::Map map;
  grid::Router router;
  grid::Field field;
};

Router::Router(int rows, int cols, const std::function<double(Cell)>& weight_of, bool has_index)
    : impl_(std::make_unique<Impl>(rows, cols, has_index ? grid::Prepare::always : grid::Prepare::never)) {
  for (int row = 0; row < rows; ++row)
    for (int col = 0; col < cols; ++col) set_weight({row, col}, weight_of({row, col}));
}

Router::Router(Router&&) noexcept = default;
Router& Router::operator=(Router&&) noexcept = default;
Router::~Router() = default;

double Router::route(Cell start, Cell goal) {
  const grid::Route found = impl_->router.route({start.row, start.col}, {goal.row, goal.col});
  return found ? found.cost : -1;
}

double Router::field(Cell start, Cell goal) {
  impl_->router.field({start.row, start.col}, impl_->field);
  return impl_->field.at({goal.row, goal.col}).value_or(-1);
}

void Router::set_weight(Cell cell, double weight) {
  if (weight > 0 && weight != impl_->map.weight({cell.row, cell.col}))
    impl_->map.set_weight({cell.row, cell.col}, weight);
  impl_->map.set_open({cell.row, cell.col}, weight > 0);
}

}  // namespace release
