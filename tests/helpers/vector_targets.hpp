#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace fewest::test {

// Runs `check` under each instruction set that this processor has.
void for_each_vector_target(auto check) {
#if defined(HWY_COMPILE_ONLY_STATIC)
  check();
#else
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
#endif
}

}  // namespace fewest::test
