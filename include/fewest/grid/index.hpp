#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string_view>

#include <fewest/grid/map.hpp>
#include <fewest/grid/rules.hpp>
#include <fewest/search/options.hpp>
#include <fewest/search/result.hpp>

namespace fewest::grid {

namespace detail {
struct IndexData;
}

/// What makes the routes on one map, under one set of rules, many times faster. Give it to
/// Router::use(). It never changes and does not need its map to live on. Copies share its memory,
/// and any number of threads may use them.
class Index {
 public:
  /// Builds the best kind that fits in Options::max_memory, on Options::threads threads. It reads
  /// the map as a query does, so it may run on any thread while the map is not being changed.
  /// Throws Error for rules out of range.
  static Index build(const Map& map, const Rules& rules = {}, const Options& options = {});

  /// The same for AnyAngleRouter::use(), on one thread. Throws Error as that router's constructor does.
  static Index build_any_angle(const Map& map, const Rules& rules = {}, const Options& options = {});

  /// Throws Error if the file cannot be read, is damaged, or is not an index.
  static Index load(const std::filesystem::path& path, const Options& options = {});

  /// Writes the file whole or not at all. Returns `complete`, unless Options::max_time or Options::cancel
  /// stopped it. Throws Error if it cannot write, or if the index is not complete.
  Status save(const std::filesystem::path& path, const Options& options = {}) const;

  Status status = Status::cancelled;  ///< `complete`, or the budget that stopped it, which leaves it empty.
  Stats stats{};

  /// "labels", "hierarchy" or "landmarks"; for any-angle routes, "corner-labels" or "corner-graph". It is "none" if it
  /// is empty, or if no kind fits in the memory or would help.
  [[nodiscard]] std::string_view kind() const;
  [[nodiscard]] std::size_t bytes() const;

  explicit operator bool() const { return status == Status::complete; }

 private:
  friend struct detail::IndexData;
  std::shared_ptr<const detail::IndexData> data_;
};

}  // namespace fewest::grid
