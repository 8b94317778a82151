// NumPy arrays in and out. fewest/_arrays.py has already brought each argument to one of the forms below.
#pragma once

#include <nanobind/ndarray.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <fewest/grid/array.hpp>
#include <fewest/grid/map.hpp>
#include <fewest/grid/position.hpp>

#include "core/interpreter.hpp"

namespace fewest::python {

// A number for each cell of a map, of any type that with_numbers() takes and with any strides.
using Raster = nb::ndarray<nb::ro, nb::ndim<2>, nb::device::cpu>;

// One of these is made by NumPy for the library to fill.
template <class T>
using Table = nb::ndarray<T, nb::ndim<2>, nb::device::cpu>;

using Pairs = nb::ndarray<const double, nb::shape<-1, 2>, nb::c_contig, nb::device::cpu>;
using Values = nb::ndarray<const double, nb::ndim<1>, nb::device::cpu>;

// Throws Error unless a map may have this size.
void require_map_size(std::int64_t rows, std::int64_t cols);

template <class T>
grid::ArrayView<T> view_of(const auto& array) {
  require_map_size(array.shape(0), array.shape(1));
  return {static_cast<T*>(array.data()), static_cast<int>(array.shape(0)), static_cast<int>(array.shape(1)),
          array.stride(0), array.stride(1)};
}

[[noreturn]] void refuse_type_of_array();

// Calls `use` with a view of the raster as its own type, so that no copy is made.
void with_numbers(const Raster& raster, auto use) {
  const auto try_each = [&]<class... Number>(Number...) {
    return ((raster.dtype() == nb::dtype<Number>() && (use(view_of<const Number>(raster)), true)) || ...);
  };
  if (!try_each(float{}, double{}, std::uint8_t{}, std::int8_t{}, std::uint16_t{}, std::int16_t{}, std::uint32_t{},
                std::int32_t{}, std::uint64_t{}, std::int64_t{}))
    refuse_type_of_array();
}

// A Cell or a Position. Throws Error for numbers that are on no map, and for a fraction of a Cell.
template <class Place>
Place place_at(double row, double col);

template <class Place>
std::vector<Place> places_in(const Pairs& pairs) {
  std::vector<Place> places(pairs.shape(0));
  for (std::size_t i = 0; i < places.size(); ++i) places[i] = place_at<Place>(pairs(i, 0), pairs(i, 1));
  return places;
}

// From a tuple of two numbers.
template <class Place>
Place place_from(nb::handle pair) {
  double row = HUGE_VAL, col = HUGE_VAL;  // An int that is too large for a double leaves them so.
  nb::try_cast(pair[0], row);
  nb::try_cast(pair[1], col);
  return place_at<Place>(row, col);
}

// From such a tuple, or from Pairs.
template <class Place>
std::vector<Place> places_from(nb::handle ends) {
  if (nb::isinstance<nb::tuple>(ends)) return {place_from<Place>(ends)};
  return places_in<Place>(nb::cast<Pairs>(ends));
}

// Throws Error unless the cell is on a map of this size.
void require_on_map(grid::Cell cell, int rows, int cols);

// An array that takes over the vector's memory.
template <class T>
nb::object array_of(std::vector<T> values, std::initializer_list<std::size_t> shape) {
  values.reserve(1);  // NumPy wants an address even for an empty array.
  auto* const kept = new std::vector<T>(std::move(values));
  const nb::capsule owner(kept, [](void* vector) noexcept { delete static_cast<std::vector<T>*>(vector); });
  return nb::cast(nb::ndarray<nb::numpy, T>(kept->data(), shape, owner));
}

// A row for each: whole numbers of the type that NumPy indexes with, or else doubles.
nb::object array_of(std::span<const grid::Cell> cells);
nb::object array_of(std::span<const grid::Position> positions);

}  // namespace fewest::python
