// The folder in which pattern databases are kept between runs. docs/stored-files.md defines the files.
//
// Trouble with the folder never ends a search. It becomes a Diagnostic, and the database is built again or
// kept only in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "support/store.hpp"
#include "tiles/diagnostics.hpp"
#include "tiles/frame.hpp"
#include "tiles/pdb/pattern_database.hpp"

namespace fewest::tiles {

// The name of a database's file, without the extension.
std::string database_name(const Puzzle& puzzle, const PdbKey& key);

// Reads a database's file to see that it is whole. False if `keep_going` gave it up. Throws support::Damaged or
// std::system_error.
[[nodiscard]] bool check_database(const std::filesystem::path& path, unsigned threads,
                                  const support::KeepGoing& keep_going);

class PdbCache {
 public:
  // With an empty path there is no cache: nothing is found, and nothing is saved.
  explicit PdbCache(std::filesystem::path folder = {}) : folder_(std::move(folder)) {}

  [[nodiscard]] std::filesystem::path path_of(const std::string& name) const;
  [[nodiscard]] bool is_kept() const { return !folder_.empty(); }
  [[nodiscard]] bool has(const std::string& name) const;
  [[nodiscard]] std::vector<std::filesystem::path> files() const;  // Sorted.

  // Maps the file in as the database's entries, and checks all of it. False, with the database as it was, if the
  // file is absent or damaged or if `keep_going` gave it up.
  [[nodiscard]] bool load(const std::string& name, PatternDatabase& database, unsigned threads,
                          const support::KeepGoing& keep_going, Diagnostics& diagnostics) const;

  // The file appears whole or not at all.
  void save(const std::string& name, std::span<const std::byte> bytes, const support::KeepGoing& keep_going,
            Diagnostics& diagnostics) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace fewest::tiles
