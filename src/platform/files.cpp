// The parts of files.hpp that are the same on every system.
#include "platform/files.hpp"

#include <fmt/core.h>

#include <chrono>
#include <random>
#include <system_error>
#include <thread>
#include <utility>

#include "platform/file_names.hpp"

namespace fewest::platform {

std::filesystem::path after_links(const std::filesystem::path& path) {
  constexpr int most_links = 40;  // As many as Linux follows.
  std::filesystem::path target = path;
  std::error_code absent;
  for (int links = 0; std::filesystem::is_symlink(target, absent); ++links) {
    if (links == most_links) fail_to("write", path, std::make_error_code(std::errc::too_many_symbolic_link_levels));
    target = target.parent_path() / std::filesystem::read_symlink(target);
  }
  return target;
}

std::filesystem::path temporary_beside(const std::filesystem::path& path) {
  std::random_device random;
  return path.parent_path() / fmt::format(".{:08x}{:08x}{}", random(), random(), temporary_suffix);
}

void fail_to(std::string_view verb, const std::filesystem::path& path, std::error_code cause) {
  throw std::system_error(cause, fmt::format("cannot {} {}", verb, path.string()));
}

LockedFolder::LockedFolder(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code fault;
  std::filesystem::create_directories(path_, fault);
  if (fault) fail_to("make the folder", path_, fault);
}

// A job that has just been killed may take a moment to let go.
bool LockedFolder::lock() {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 3s;
  while (!try_lock()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(50ms);
  }
  return true;
}

}  // namespace fewest::platform
