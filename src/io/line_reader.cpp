#include "io/line_reader.hpp"

#include <array>
#include <cerrno>
#include <system_error>

#include <fewest/search/error.hpp>

#include "platform/files.hpp"

namespace fewest::io {

void for_each_line(const platform::InputFile& file, const std::string& name,
                   const std::function<bool(const Line&)>& take, const std::function<void()>& caught_up) {
  constexpr std::size_t longest_line = std::size_t{256} << 20;
  std::array<char, 65536> buffer{};
  std::string waiting;
  std::size_t number = 0;
  bool is_wide = false;  // UTF-16 cannot be cut at a newline byte, so it is read to the end first.
  for (bool more = true; more;) {
    std::size_t got = 0;
    try {
      got = file.read_some(std::as_writable_bytes(std::span(buffer)));
    } catch (const std::system_error& fault) {
      throw Error(located(name, 0, fault.code().message()));
    }
    const std::string_view fresh(buffer.data(), static_cast<std::size_t>(got));
    is_wide = is_wide || (number == 0 && fresh.find('\0') != std::string_view::npos);
    waiting += fresh;
    more = got > 0;
    if (waiting.size() > longest_line)
      throw Error(located(name, number + 1, "the line is too large: the limit is 256 MiB"));
    if (more && (is_wide || fresh.find('\n') == std::string_view::npos)) continue;

    const std::size_t whole = more ? waiting.rfind('\n') + 1 : waiting.size();
    Source source(std::string_view(waiting).substr(0, whole), name);
    make_plain(source);
    for (const Line& line : lines_of(source))
      if (!take({line.text, ++number})) return;
    waiting.erase(0, whole);
    if (caught_up) caught_up();
  }
}

void for_each_line(const std::string& file, const std::function<bool(const Line&)>& take,
                   const std::function<void()>& caught_up) {
  std::optional<platform::InputFile> input;
  try {
    input.emplace(file);
  } catch (const std::system_error& fault) {
    throw Error(located(file, 0, fault.code().message()));
  }
  for_each_line(*input, file, take, caught_up);
}

}  // namespace fewest::io
