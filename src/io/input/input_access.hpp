// Opening an Input, and getting its bytes within a budget.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include <fewest/io/input.hpp>

#include "platform/files.hpp"
#include "text/source.hpp"

namespace fewest::io {
namespace detail {

// An Input that is open. Every failure is an Error that names it.
class InputAccess {
 public:
  explicit InputAccess(const Input& input);

  // Empty unless the input is a named file.
  static const std::filesystem::path& path_of(const Input& input) { return input.path_; }

  [[nodiscard]] const std::string& name() const { return input_.name(); }

  [[nodiscard]] bool is_text() const { return !file_; }

  // In bytes. A pipe or a terminal has none.
  [[nodiscard]] std::optional<std::uint64_t> size() const { return size_; }

  // The bytes that have arrived, which stay valid until the next call. It waits for at least one, and
  // is empty only at the end. A text arrives whole.
  std::string_view read_some(text::Budget& budget);

  // All of it. A regular file is mapped and not copied, so that a huge one can be read in little memory.
  text::Content read_all(text::Budget& budget);

 private:
  void require_readable(std::uint64_t bytes) const;

  Input input_;
  std::optional<platform::InputFile> file_;  // Unless the input is a text.
  std::optional<std::uint64_t> size_;
  std::string_view unread_text_;
  std::vector<char> buffer_;
};

}  // namespace detail

using detail::InputAccess;

}  // namespace fewest::io
