// Python's objects and functions as state spaces for the generic engine. They are used with the GIL held, and whatever
// Python raises passes through the engine as an exception.
#pragma once

#include <cmath>
#include <cstddef>
#include <utility>

#include <fewest/search/error.hpp>

#include "core/interpreter.hpp"

namespace fewest::python {

[[noreturn]] inline void refuse(const char* name, const char* expected, nb::handle value) {
  const nb::object error =
      call_python_with(nb::module_::import_("fewest._values").attr("refuse"), name, expected, value);
  PyErr_SetObject(error.type().ptr(), error.ptr());
  throw nb::python_error();
}

inline double number_in(nb::handle number, const char* name) {
  const double value = entering_python([&] { return PyFloat_AsDouble(number.ptr()); });
  if (value != -1 || PyErr_Occurred() == nullptr) return value;
  if (PyErr_ExceptionMatches(PyExc_TypeError) == 0) throw nb::python_error();
  PyErr_Clear();
  refuse(name, "a number", number);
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
  // None is refused, since it comes from a missing `return` as readily as from a dict without the state.
  static nb::object moves_from(nb::handle neighbours, const State& state) {
    nb::object moves = call_python(neighbours, state.value);
    if (moves.is_none()) refuse("the moves of each state", "listed, even if there are none", moves);
    return moves;
  }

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
    for_each_in(moves_from(neighbours, state), [&](const nb::object& next) { emit(state_of(next)); });
  }
};

// A space whose functions give pairs of a state and a cost, or a mapping of them; unless it is not `weighted`.
struct CostSpace : StepSpace {
  using Cost = double;

  bool weighted = true;
  bool* are_costs_whole = nullptr;  // It is cleared when a move's cost is not an int.

  void successors(const State& state, auto emit) const { list(forwards, state, emit); }
  void predecessors(const State& state, auto emit) const { list(backwards, state, emit); }

 private:
  void list(nb::handle neighbours, const State& state, auto emit) const {
    nb::object moves = moves_from(neighbours, state);
    if (!weighted) return for_each_in(moves, [&](const nb::object& next) { emit(state_of(next), 1.0); });
    if (is_mapping(moves)) moves = owned(entering_python([&] { return PyMapping_Items(moves.ptr()); }));
    for_each_in(moves, [&](const nb::object& move) {
      const auto [next, given] = pair_in(move);
      const double cost = number_in(given, "the cost in a move's (state, cost)");
      if (cost == HUGE_VAL) return;  // As on a map, that is a wall.
      if (PyIndex_Check(given.ptr()) == 0 || cost != std::floor(cost)) *are_costs_whole = false;
      emit(state_of(next), cost);
    });
  }

  static bool is_listed(nb::handle items) {
    return nb::isinstance<nb::tuple>(items) || nb::isinstance<nb::list>(items);
  }

  static bool is_mapping(nb::handle moves) {
    return !is_listed(moves) && entering_python([&] { return nb::hasattr(moves, "items"); });
  }

  static std::pair<nb::object, nb::object> pair_in(const nb::object& move) {
    if (is_listed(move) && nb::len(move) == 2) return {move[0], move[1]};
    throw Error(ErrorCode::invalid_argument, "each move must be a pair of a state and its cost",
                {{"weighted", "False", "if they are states alone"}});
  }
};

}  // namespace fewest::python
