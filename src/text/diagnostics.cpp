#include "text/diagnostics.hpp"

#include <memory>
#include <utility>

#include "text/quoting.hpp"

namespace fewest::text {
namespace {

class PrintableError final : public Error {
 public:
  explicit PrintableError(Diagnostic diagnostic)
      : Error(std::move(diagnostic)), message_(std::make_shared<const std::string>(printable(Error::what()))) {}

  [[nodiscard]] const char* what() const noexcept override { return message_->c_str(); }

 private:
  std::shared_ptr<const std::string> message_;  // Shared, because copying an exception must not throw.
};

}  // namespace

void refuse(Diagnostic diagnostic) {
  diagnostic.cause = printable(diagnostic.cause);
  throw PrintableError(std::move(diagnostic));
}

Diagnostic located(const Error& error, std::string file, std::size_t line) {
  Diagnostic diagnostic = error.diagnostic();
  diagnostic.file = std::move(file);
  diagnostic.line = line;
  return diagnostic;
}

std::vector<std::string> file_warnings(std::vector<Diagnostic>& diagnostics, const std::string& file) {
  std::vector<std::string> warnings;
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic.file.clear();
    warnings.push_back(to_string(diagnostic));
    diagnostic.file = file;
  }
  return warnings;
}

}  // namespace fewest::text
