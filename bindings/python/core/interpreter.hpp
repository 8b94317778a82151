// The interpreter's lock (the GIL), and calls into Python.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <string_view>
#include <thread>

namespace fewest::python {

namespace nb = nanobind;

// Makes a call of Python's C API that may take the GIL or run Python code.
//
// Before Python 3.14, a daemon thread that asks for the GIL while the interpreter exits is ended by pthread_exit(),
// which unwinds its stack. Our destructors would then run without the GIL, and abort the process. The C API throws
// nothing else, so such a thread sleeps here until the process ends, as it does in later Pythons.
auto entering_python(auto call) noexcept {
  try {
    return call();
  } catch (...) {
    for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

// Takes a new reference from the C API, where null means that an exception is set.
inline nb::object owned(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

// Takes an answer of the C API, where -1 means that an exception is set.
inline bool truth_of(int result) {
  if (result < 0) throw nb::python_error();
  return result != 0;
}

inline bool is_true(nb::handle value) {
  return truth_of(entering_python([&] { return PyObject_IsTrue(value.ptr()); }));
}

inline std::string_view view_of_bytes(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

inline nb::object call_python(nb::handle callable, nb::handle argument) {
  return owned(entering_python([&] { return PyObject_CallOneArg(callable.ptr(), argument.ptr()); }));
}

// The same for any number of values that nanobind can convert.
template <class... Arguments>
nb::object call_python_with(nb::handle callable, const Arguments&... arguments) {
  const nb::tuple all = nb::make_tuple(arguments...);
  return owned(entering_python([&] { return PyObject_CallObject(callable.ptr(), all.ptr()); }));
}

// How long a thread waits before it looks for signals again. Ctrl-C then seems immediate.
inline constexpr std::chrono::milliseconds signal_interval{50};

// Runs the handlers of any signals that have come, and so throws after Ctrl-C. Only the main thread has any.
inline void handle_signals() {
  if (entering_python(PyErr_CheckSignals) != 0) throw nb::python_error();
}

// Lets other Python threads run for as long as it lives.
class WithoutGil {
 public:
  WithoutGil() : thread_(PyEval_SaveThread()) {}
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil() { take(); }

  // Holds the GIL again for some work, which must not throw.
  void pause_for(auto work) noexcept {
    take();
    work();
    thread_ = PyEval_SaveThread();
  }

 private:
  void take() {
    entering_python([this] { PyEval_RestoreThread(thread_); });
  }

  PyThreadState* thread_;
};

}  // namespace fewest::python
