// Indexes in files. docs/stored-files.md gives the format.
#pragma once

#include <filesystem>
#include <optional>

#include "grid/index/index_data.hpp"

namespace fewest::grid {

// Both throw Error, naming the file. If the meter stops, nothing is written or read.
void write_index(const std::filesystem::path& path, const IndexData& index, Meter& meter);
std::optional<IndexData> read_index(const std::filesystem::path& path, Meter& meter);

}  // namespace fewest::grid
