#pragma once

#include <filesystem>
#include <memory>
#include <string>

namespace fewest::io {

namespace detail {
class InputAccess;
}

/// Names something to be read. Nothing is opened until it is read, and a copy is cheap.
class Input {
 public:
  static Input file(std::filesystem::path path);
  static Input standard_input();

  /// What a file would hold, in any format or encoding. Messages call it by `name`, if it has one.
  static Input text(std::string content, std::string name = {});

  /// The file's path, "standard input", or the text's name. It is what Diagnostic::file holds.
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  friend class detail::InputAccess;

  Input() = default;

  std::string name_;
  std::filesystem::path path_;
  std::shared_ptr<const std::string> text_;
  bool is_standard_input_ = false;
};

}  // namespace fewest::io
