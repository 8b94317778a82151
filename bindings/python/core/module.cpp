// fewest._core, the private half of the Python package. fewest/_core.pyi gives its types.
#include <fewest/system.hpp>

#include "core/records.hpp"
#include "core/shared.hpp"

NB_MODULE(_core, module) {
  using namespace fewest::python;
  nb::set_leak_warnings(false);  // A daemon thread may rightly hold objects at the exit.
  use_records();
  module.def("version", fewest::version);
  module.def("default_max_memory", fewest::default_max_memory);
  nb::module_::import_("os").attr("register_at_fork")(nb::arg("after_in_child") =
                                                          nb::cpp_function(Claim::drop_those_of_other_threads));
  bind_maps(module);
  bind_answers(module);
  bind_figures(module);
  bind_routers(module);
  bind_readers(module);
  bind_boards(module);
  bind_puzzles(module);
  bind_searches(module);
}
