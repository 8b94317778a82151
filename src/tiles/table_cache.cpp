#include "tiles/table_cache.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>

namespace fewest::tiles {
namespace {

constexpr std::string_view extension = ".fewest-table";

// The label repeats the file's name, so a table under another's name is not mistaken for it.
bool read_table(const std::filesystem::path& path, std::span<std::byte> into, unsigned threads,
                const support::KeepGoing& keep_going) {
  const support::StoredFile file(path);
  if (file.version() != table_format_version)
    throw support::Damaged(fmt::format("its format version, {}, is unknown", file.version()));
  if (file.label() != path.stem().string()) throw support::Damaged("it holds another table");
  return file.read(into, threads, keep_going);
}

}  // namespace

std::filesystem::path TableCache::path_of(const std::string& name) const {
  return folder_ / (name + std::string(extension));
}

bool TableCache::has(const std::string& name) const {
  std::error_code ignored;
  return !folder_.empty() && std::filesystem::is_regular_file(path_of(name), ignored);
}

bool TableCache::load(const std::string& name, std::span<std::byte> into, unsigned threads,
                      const support::KeepGoing& keep_going, Notes& notes) const {
  if (!has(name)) return false;
  try {
    return read_table(path_of(name), into, threads, keep_going);
  } catch (const support::Damaged& fault) {
    notes.push_back(fmt::format("{} was damaged ({}), so it was rebuilt", path_of(name).string(), fault.what()));
  } catch (const std::system_error& fault) {
    notes.push_back(fmt::format("{}, so the table was rebuilt", fault.what()));
  }
  std::ranges::fill(into, std::byte{});
  return false;
}

void TableCache::save(const std::string& name, std::span<const std::byte> table, const support::KeepGoing& keep_going,
                      Notes& notes) const {
  if (folder_.empty()) return;
  try {
    std::filesystem::create_directories(folder_);
    support::sweep_abandoned(folder_);
    support::save(path_of(name), {.version = table_format_version, .label = name}, table, keep_going);
  } catch (const std::system_error& fault) {
    const auto note = fmt::format("cannot keep tables in {} ({}), so the next run will build them again",
                                  folder_.string(), fault.code().message());
    if (std::ranges::find(notes, note) == notes.end()) notes.push_back(note);
  }
}

std::vector<std::filesystem::path> TableCache::files() const {
  std::vector<std::filesystem::path> files;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored))
    if (entry.path().extension() == extension) files.push_back(entry.path());
  std::ranges::sort(files);
  return files;
}

std::string TableCache::fault_in(const std::filesystem::path& file, unsigned threads) {
  try {
    read_table(file, {}, threads, {});
    return {};
  } catch (const std::runtime_error& fault) {
    return fault.what();
  }
}

}  // namespace fewest::tiles
