#include "core/records.hpp"

#include <fmt/core.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>

#include <array>
#include <exception>
#include <tuple>

#include <fewest/io/printable.hpp>

#include "core/gate.hpp"
#include "support/choices.hpp"

namespace fewest::python {
namespace {

// They are kept for the life of the process.
struct Classes {
  nb::handle stats, progress, event, remedy, diagnostic, error, stopped;
} classes;

// How a remedy is written in a call: diagonals="strict", or weights=True.
std::string as_keyword(const Remedy& remedy) {
  if (remedy.option == "from") return "a start";
  if (remedy.option == "to") return "a goal";
  if (remedy.leave_out) return remedy.option + "=";
  if (remedy.option == "batch") return "the input to read_maps() or read_boards()";
  if (remedy.option == "world" && !remedy.leave_out) return "a value that Coordinates(world=True) has converted,";
  if (remedy.option == "world" || remedy.option == "xy") return remedy.option + "=True to Coordinates";
  if (remedy.option == "size") return "size=(rows, cols)";
  const bool is_no_text = remedy.option == "depth" || remedy.option == "radius" || remedy.option == "weighted";
  if (is_no_text) return remedy.option + "=" + remedy.value;
  if (!remedy.value.empty()) return fmt::format("{}={:?}", remedy.option, remedy.value);
  const bool is_switch = remedy.option == "weights" || remedy.option == "snap" || remedy.option == "any_angle";
  return remedy.option + (is_switch ? "=True" : "=");
}

void raise(const nb::object& exception) { PyErr_SetObject(exception.type().ptr(), exception.ptr()); }

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    try {
      raise(call_python_with(classes.error, to_python(error.diagnostic())));
    } catch (nb::python_error& interruption) {
      interruption.restore();
    }
  }
}

}  // namespace

void use_records() {
  const nb::module_ records = nb::module_::import_("fewest._records");
  const nb::module_ errors = nb::module_::import_("fewest._errors");
  const auto kept = [](nb::object found) { return found.release(); };
  classes = {kept(records.attr("Stats")),  kept(records.attr("Progress")),   kept(records.attr("Event")),
             kept(records.attr("Remedy")), kept(records.attr("Diagnostic")), kept(errors.attr("Error")),
             kept(errors.attr("Stopped"))};
  nb::register_exception_translator(translate);
}

nb::object to_python(std::string_view text) {
  return owned(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "surrogateescape"));
}

nb::object to_python(Status status) { return to_python(to_string(status)); }

nb::object to_python(const Stats& stats) {
  return call_python_with(classes.stats, stats.expanded, stats.generated, stats.probes, stats.peak_bytes, stats.seconds,
                          stats.setup_seconds);
}

nb::object to_python(const Progress& progress) {
  return call_python_with(classes.progress, to_python(progress.phase), progress.expanded, progress.seconds,
                          progress.lower_bound, progress.best, progress.fraction);
}

nb::object to_python(const Diagnostic& diagnostic) {
  nb::list remedies;
  for (const Remedy& remedy : diagnostic.remedies) {
    remedies.append(call_python_with(classes.remedy, remedy.option, to_python(remedy.value), to_python(remedy.purpose),
                                     remedy.leave_out));
  }
  return call_python_with(classes.diagnostic, io::printable(to_string(diagnostic, as_keyword)),
                          to_string(diagnostic.code), to_python(diagnostic.cause), to_python(diagnostic.file),
                          diagnostic.line, nb::tuple(remedies));
}

nb::object to_python(std::span<const Diagnostic> diagnostics) {
  nb::list all;
  for (const Diagnostic& diagnostic : diagnostics) all.append(to_python(diagnostic));
  return nb::tuple(all);
}

nb::object to_python(EventKind kind, const event::Visit<nb::handle>& visit) {
  constexpr std::array names{"reached", "repeated", "improved", "pruned", "taken", "expanded", "deepened"};
  return call_python_with(classes.event, names.at(static_cast<std::size_t>(kind)), visit.state, visit.id,
                          visit.predecessor, visit.g, visit.h, visit.probes, visit.backward);
}

Status status_from(nb::handle name) {
  for (auto code = 0; code <= static_cast<int>(Status::cancelled); ++code)
    if (to_string(static_cast<Status>(code)) == nb::cast<std::string_view>(name)) return static_cast<Status>(code);
  throw Error("there is no such status");
}

Stats stats_from(nb::handle stats) {
  using Members = std::tuple<std::uint64_t, std::uint64_t, std::uint64_t, std::size_t, double, double>;
  return std::apply([](auto... members) { return Stats{members...}; }, nb::cast<Members>(stats));
}

void require_not_stopped(Status status) {
  if (status < Status::node_limit) return;
  const InCallback making_the_exception;  // The caller may have claims, and Python may collect garbage.
  raise(call_python_with(classes.stopped, to_python(status)));
  throw nb::python_error();
}

}  // namespace fewest::python
