#include <fmt/core.h>

#include <algorithm>

#include <fewest/tiles/tables.hpp>

#include "platform/environment.hpp"
#include "platform/threads.hpp"
#include "tiles/ladder.hpp"

namespace fewest::tiles {

std::filesystem::path default_cache() {
  if (const std::string named = platform::environment("FEWEST_CACHE"); !named.empty()) return named;
  const std::filesystem::path users = platform::user_cache_folder();
  return users.empty() ? users : users / "fewest";
}

TableReport build_tables(const Board& goal, const Settings& settings, const Options& options) {
  if (settings.cache.empty()) throw Error(ErrorCode::invalid_argument, "there is no cache folder");
  if (goal.shape().cells() > max_table_cells)
    throw Error(ErrorCode::too_large, fmt::format("tables are for boards of at most {} cells", max_table_cells));
  const Stocking built = Ladder(Frame(goal, settings.metric).puzzle(), TableCache(settings.cache)).fill_cache(options);
  TableReport report{built.status, list_tables(settings.cache).files, built.stats};
  std::erase_if(report.files,
                [&](const TableFile& file) { return std::ranges::count(built.names, file.path.stem().string()) == 0; });
  for (const std::string& note : built.notes) report.diagnostics.push_back({ErrorCode::damaged, note});
  return report;
}

TableReport list_tables(const std::filesystem::path& cache) {
  TableReport report{Status::complete};
  for (const std::filesystem::path& path : TableCache(cache).files())
    report.files.push_back({path, std::filesystem::file_size(path)});
  return report;
}

TableReport verify_tables(const std::filesystem::path& cache, const Options& options) {
  TableReport report = list_tables(cache);
  for (TableFile& file : report.files)
    if (std::string fault = TableCache::fault_in(file.path, platform::thread_count(options)); !fault.empty())
      file.fault = Diagnostic{.code = ErrorCode::damaged, .cause = std::move(fault), .file = file.path.string()};
  return report;
}

TableReport clear_tables(const std::filesystem::path& cache) {
  TableReport report = list_tables(cache);
  for (const TableFile& file : report.files) std::filesystem::remove(file.path);
  support::sweep_abandoned(cache);
  return report;
}

}  // namespace fewest::tiles
