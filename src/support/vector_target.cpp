#include "support/vector_target.hpp"

#include <hwy/targets.h>

namespace fewest::support {

std::string_view vector_target() {
  const std::string_view name = hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
  return name.starts_with("AVX3") ? "AVX-512" : name;
}

}  // namespace fewest::support
