#pragma once

#include <stdexcept>

namespace fewest {

/// Bad input. The message names the file and line, where there are any, and the cause.
/// "No way through" and "out of budget" are outcomes, not errors: see Status.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace fewest
