// Python's objects and functions as state spaces for the generic engine. They are used with the GIL held, and whatever
// Python raises passes through the engine as an exception.
#pragma once

#include <cmath>
#include <cstddef>
#include <utility>

#include <fewest/search/error.hpp>

#include "core/interpreter.hpp"

namespace fewest::python {

inline bool truth_of(int result) {
  if (result < 0) throw nb::python_error();
  return result != 0;
}

inline double number_in(nb::handle number) {
  const double value = entering_python([&] { return PyFloat_AsDouble(number.ptr()); });
  if (value == -1 && PyErr_Occurred() != nullptr) throw nb::python_error();
  return value;
}

// Its hash is taken once, so a state that changes afterwards cannot lead a visited set astray.
struct PythonState {
  nb::object value;
  Py_hash_t hash = 0;

  bool operator==(const PythonState& other) const { return hash == other.hash && compares(other, Py_EQ); }
  bool operator<(const PythonState& other) const { return compares(other, Py_LT); }

  [[nodiscard]] bool compares(const PythonState& other, int how) const {
    return truth_of(entering_python([&] { return PyObject_RichCompareBool(value.ptr(), other.value.ptr(), how); }));
  }
};

// A space whose moves all count as one.
struct StepSpace {
  using State = PythonState;

  nb::handle forwards;
  nb::handle backwards{};
  bool is_hashed = true;  // The other visited sets serve states that cannot be hashed, too.

  [[nodiscard]] State state_of(nb::handle value) const {
    const Py_hash_t hash = is_hashed ? entering_python([&] { return PyObject_Hash(value.ptr()); }) : 0;
    if (hash == -1) throw nb::python_error();
    return {nb::borrow(value), hash};
  }

  static std::size_t hash(const State& state) { return static_cast<std::size_t>(state.hash); }

  void successors(const State& state, auto emit) const { list(forwards, state, emit); }
  void predecessors(const State& state, auto emit) const { list(backwards, state, emit); }

 protected:
  // A built-in iterator runs no Python code that would handle Ctrl-C, and it may have no end.
  static void for_each_in(nb::handle items, auto visit) {
    const nb::object iterator = owned(entering_python([&] { return PyObject_GetIter(items.ptr()); }));
    while (PyObject* const item = entering_python([&] { return PyIter_Next(iterator.ptr()); })) {
      visit(nb::steal(item));
      handle_signals();
    }
    if (PyErr_Occurred() != nullptr) throw nb::python_error();
  }

 private:
  void list(nb::handle neighbours, const State& state, auto emit) const {
    for_each_in(call_python(neighbours, state.value), [&](const nb::object& next) { emit(state_of(next)); });
  }
};

// A space whose functions give pairs of a state and a cost, or a dict of them; unless it is not `weighted`.
struct CostSpace : StepSpace {
  using Cost = double;

  bool weighted = true;
  bool* are_costs_whole = nullptr;  // It is cleared when a move's cost is not an int.

  void successors(const State& state, auto emit) const { list(forwards, state, emit); }
  void predecessors(const State& state, auto emit) const { list(backwards, state, emit); }

 private:
  void list(nb::handle neighbours, const State& state, auto emit) const {
    nb::object moves = call_python(neighbours, state.value);
    if (!weighted) return for_each_in(moves, [&](const nb::object& next) { emit(state_of(next), 1.0); });
    if (nb::isinstance<nb::dict>(moves)) moves = owned(PyDict_Items(moves.ptr()));
    for_each_in(moves, [&](const nb::object& move) {
      const auto [next, given] = pair_in(move);
      const double cost = number_in(given);
      if (cost == HUGE_VAL) return;  // As on a map, that is a wall.
      if (PyIndex_Check(given.ptr()) == 0) *are_costs_whole = false;
      emit(state_of(next), cost);
    });
  }

  static std::pair<nb::object, nb::object> pair_in(const nb::object& move) {
    const bool is_listed = nb::isinstance<nb::tuple>(move) || nb::isinstance<nb::list>(move);
    if (is_listed && nb::len(move) == 2) return {move[0], move[1]};
    throw Error(ErrorCode::invalid_argument, "each move must be a pair of a state and its cost",
                {{"weighted", "False", "if they are states alone"}});
  }
};

}  // namespace fewest::python
