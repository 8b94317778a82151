#include "read/source.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include <fewest/search/error.hpp>

#include "support/files.hpp"

namespace fewest::read {

std::string located(std::string_view name, std::size_t line, std::string_view cause) {
  if (line == 0) return name.empty() ? std::string(cause) : fmt::format("{}: {}", name, cause);
  return fmt::format("{}{}line {}: {}", name, name.empty() ? "" : ", ", line, cause);
}

Source::Source(const std::filesystem::path& path) : name_(path.string()), path_(path) {
  try {
    take(support::InputFile(path).descriptor());
  } catch (const std::system_error& fault) {
    fail(fault.code().message());
  }
}

Source::Source(int descriptor, std::string name) : name_(std::move(name)) { take(descriptor); }

Source::~Source() {
  if (mapping_ != nullptr) munmap(mapping_, mapped_bytes_);
}

void Source::take(int descriptor) {
  const auto require_within_limit = [&](std::size_t size) {
    if (size > max_bytes) fail("the file is too large: the limit is 8 GiB");
  };
  struct stat status{};
  if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0 &&
      lseek(descriptor, 0, SEEK_CUR) == 0) {
    mapped_bytes_ = static_cast<std::size_t>(status.st_size);
    require_within_limit(mapped_bytes_);
    if (void* const mapping = mmap(nullptr, mapped_bytes_, PROT_READ, MAP_PRIVATE, descriptor, 0);
        mapping != MAP_FAILED) {
      mapping_ = mapping;
      bytes_ = {static_cast<const char*>(mapping), mapped_bytes_};
      return;
    }
  }
  std::array<char, 65536> buffer{};
  for (ssize_t got = 0; (got = ::read(descriptor, buffer.data(), buffer.size())) != 0;) {
    if (got < 0) fail(std::generic_category().message(errno));
    require_within_limit(owned_.size() + static_cast<std::size_t>(got));
    owned_.append(buffer.data(), static_cast<std::size_t>(got));
  }
  bytes_ = owned_;
}

void Source::release() const {
  resident_ = 0;
  if (mapping_ != nullptr) madvise(mapping_, mapped_bytes_, MADV_DONTNEED);
}

void Source::fail(std::size_t line, std::string_view cause) const { throw Error(located(name_, line, cause)); }

}  // namespace fewest::read
