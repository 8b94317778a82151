#include <utility>

#include <fewest/io/input.hpp>
#include <fewest/io/printable.hpp>

#include "text/quoting.hpp"

namespace fewest::io {

Input Input::file(std::filesystem::path path) {
  Input input;
  input.name_ = path.string();
  input.path_ = std::move(path);
  return input;
}

Input Input::standard_input() {
  Input input;
  input.name_ = "standard input";
  input.is_standard_input_ = true;
  return input;
}

Input Input::text(std::string content, std::string name) {
  Input input;
  input.name_ = std::move(name);
  input.text_ = std::make_shared<const std::string>(std::move(content));
  return input;
}

std::string printable(std::string_view text) { return text::printable(text); }

}  // namespace fewest::io
