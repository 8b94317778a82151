#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

namespace fewest::support {
namespace {

constexpr std::string_view temporary_suffix = ".fewest-part";

[[noreturn]] void fail_to(std::string_view verb, const std::filesystem::path& path) {
  throw std::system_error(errno, std::generic_category(), fmt::format("cannot {} {}", verb, path.string()));
}

std::filesystem::path made(const std::filesystem::path& folder) {
  std::error_code fault;
  std::filesystem::create_directories(folder, fault);
  if (fault) throw std::system_error(fault, fmt::format("cannot make the folder {}", folder.string()));
  return folder;
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& path)
    : path_(path), descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) fail_to("read", path_);
}

InputFile::~InputFile() { close(descriptor_); }

std::uint64_t InputFile::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) fail_to("read", path_);
  return static_cast<std::uint64_t>(status.st_size);
}

bool InputFile::read_at(std::uint64_t offset, std::span<std::byte> into) const {
  while (!into.empty()) {
    const ssize_t got = pread(descriptor_, into.data(), into.size(), static_cast<off_t>(offset));
    if (got == 0) return false;
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) fail_to("read", path_);
    into = into.subspan(static_cast<std::size_t>(got));
    offset += static_cast<std::uint64_t>(got);
  }
  return true;
}

NewFile::NewFile(std::filesystem::path path) : path_(std::move(path)) {
  std::random_device random;
  temporary_ = path_.parent_path() / fmt::format(".{:08x}{:08x}{}", random(), random(), temporary_suffix);
  descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail();
  flock(descriptor_, LOCK_EX);  // Held while this process lives: see is_abandoned().
}

NewFile::~NewFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
  close(descriptor_);
}

void NewFile::fail() const { fail_to("write", path_); }

void NewFile::write(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t put = ::write(descriptor_, bytes.data(), bytes.size());
    if (put < 0 && errno == EINTR) continue;
    if (put < 0) fail();
    bytes = bytes.subspan(static_cast<std::size_t>(put));
  }
}

void NewFile::sync() {
  if (fsync(descriptor_) != 0) fail();
}

void NewFile::commit() {
  // Network file systems report a full disk on closing. A duplicate keeps the lock for the rename.
  if (close(std::exchange(descriptor_, dup(descriptor_))) != 0) fail();
  if (rename(temporary_.c_str(), path_.c_str()) != 0) fail();
  temporary_.clear();
}

bool NewFile::is_abandoned(const std::filesystem::path& path) {
  if (path.extension() != temporary_suffix) return false;
  try {
    const InputFile file(path);
    return file.size() > 0 && flock(file.descriptor(), LOCK_EX | LOCK_NB) == 0;
  } catch (const std::system_error&) {
    return false;
  }
}

HeldFolder::HeldFolder(const std::filesystem::path& path) : folder_(made(path)) {}

// A file system without locks is trusted.
bool HeldFolder::lock() const {
  for (int tries = 0; tries < 60; ++tries, usleep(50'000))
    if (flock(folder_.descriptor(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return true;
  return false;
}

void HeldFolder::sync() const { fsync(folder_.descriptor()); }

}  // namespace fewest::support
