// The folder in which tables are kept between runs. Trouble with it is never fatal: it becomes a
// note, and the table is built or kept in memory instead.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "support/store.hpp"

namespace fewest::tiles {

inline constexpr std::uint32_t table_format_version = 1;

using Notes = std::vector<std::string>;

class TableCache {
 public:
  explicit TableCache(std::filesystem::path folder) : folder_(std::move(folder)) {}  // Empty for none.

  [[nodiscard]] bool has(const std::string& name) const;

  // False, with `into` all zero, if the table is absent or damaged. False too if given up.
  bool load(const std::string& name, std::span<std::byte> into, unsigned threads, const support::KeepGoing& keep_going,
            Notes& notes) const;
  void save(const std::string& name, std::span<const std::byte> table, const support::KeepGoing& keep_going,
            Notes& notes) const;

  [[nodiscard]] std::vector<std::filesystem::path> files() const;

  // What is wrong with a table's file; empty if nothing is.
  static std::string fault_in(const std::filesystem::path& file, unsigned threads);

 private:
  [[nodiscard]] std::filesystem::path path_of(const std::string& name) const;

  std::filesystem::path folder_;
};

}  // namespace fewest::tiles
