#include "io/source.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <system_error>

#include <fewest/search/error.hpp>

#include "platform/files.hpp"

namespace fewest::io {

std::string located(std::string_view name, std::size_t line, std::string_view cause) {
  if (line == 0) return name.empty() ? std::string(cause) : fmt::format("{}: {}", name, cause);
  return fmt::format("{}{}line {}: {}", name, name.empty() ? "" : ", ", line, cause);
}

Source::Source(const std::filesystem::path& path) : name_(path.string()), path_(path) {
  try {
    take(platform::InputFile(path));
  } catch (const std::system_error& fault) {
    fail(fault.code().message());
  }
}

Source::Source(const platform::InputFile& file, std::string name) : name_(std::move(name)) { take(file); }

void Source::take(const platform::InputFile& file) {
  const auto require_within_limit = [&](std::uint64_t size) {
    if (size > max_bytes) fail("the file is too large: the limit is 8 GiB");
  };
  require_within_limit(file.size().value_or(0));
  bytes_ = mapping_.emplace(file).bytes();
  if (!bytes_.empty()) return;
  std::array<char, 65536> buffer{};
  try {
    while (const std::size_t got = file.read_some(std::as_writable_bytes(std::span(buffer)))) {
      require_within_limit(owned_.size() + got);
      owned_.append(buffer.data(), got);
    }
  } catch (const std::system_error& fault) {
    fail(fault.code().message());
  }
  bytes_ = owned_;
}

void Source::release() const {
  resident_ = 0;
  if (release_pages_) release_pages_();
  if (mapping_) mapping_->release_pages();
}

void Source::fail(std::size_t line, std::string_view cause) const { throw Error(located(name_, line, cause)); }

}  // namespace fewest::io
