// A map and a router of release 1.0.0, with strict diagonals. Nothing here may name the library's namespace.
#pragma once

#include <functional>
#include <memory>

namespace release {

struct Cell {
  int row, col;
};

class Router {
 public:
  // A weight of 0 is a wall. With `has_index`, the first route builds one.
  Router(int rows, int cols, const std::function<double(Cell)>& weight_of, bool has_index);
  Router(Router&&) noexcept;
  Router& operator=(Router&&) noexcept;
  ~Router();

  // Both give the cost, or -1 if there is no route.
  double route(Cell start, Cell goal);
  double field(Cell start, Cell goal);

  void set_weight(Cell cell, double weight);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace release
