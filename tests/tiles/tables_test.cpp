// The public calls that look after the cache.
#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>

#include "helpers/boards.hpp"
#include "helpers/folder.hpp"

namespace fewest::test {
namespace {

using namespace tiles;

// The smallest board with tables that are worth a file.
Board cached_goal() { return Board({6, 2}, Goal::first); }

std::vector<std::filesystem::path> paths_in(const TableReport& report) {
  std::vector<std::filesystem::path> paths(report.files.size());
  std::ranges::transform(report.files, paths.begin(), &TableFile::path);
  return paths;
}

TEST(Tables, AreBuiltListedAndCleared) {
  const Folder folder;
  const auto other_file = folder.write("notes.txt", "mine");
  const TableReport built = build_tables(cached_goal(), {.cache = folder.path});
  ASSERT_TRUE(built);
  ASSERT_FALSE(built.files.empty());
  EXPECT_EQ(built.files[0].bytes, std::filesystem::file_size(built.files[0].path));
  EXPECT_EQ(paths_in(list_tables(folder.path)), paths_in(built));
  EXPECT_EQ(paths_in(clear_tables(folder.path)), paths_in(built));
  EXPECT_EQ(folder.files(), std::vector{other_file});
  EXPECT_TRUE(list_tables(folder.path / "absent").files.empty());
}

TEST(Tables, WhateverIsDamagedIsFoundAndBuiltAgain) {
  const Folder folder;
  const auto build = [&] { return build_tables(cached_goal(), {.cache = folder.path}); };
  const TableReport built = build();
  ASSERT_TRUE(built.diagnostics.empty());
  const std::filesystem::path file = std::ranges::min(built.files, {}, &TableFile::bytes).path;
  const std::string good = content_of(file);
  const auto flipped = [&](std::size_t at) {
    return std::string(good).replace(at, 1, 1, static_cast<char>(good[at] ^ 4));
  };
  for (const std::string& bad : {good.substr(0, good.size() / 2), std::string(), flipped(8), flipped(25),
                                 flipped(good.size() / 2), good + "x"}) {
    folder.write(file.filename().string(), bad);
    const TableReport verified = verify_tables(folder.path);
    ASSERT_EQ(paths_in(verified), paths_in(built));
    for (const TableFile& table : verified.files) EXPECT_EQ(table.fault.has_value(), table.path == file);
    const std::vector<Diagnostic> diagnostics = build().diagnostics;
    ASSERT_EQ(diagnostics.size(), 1U);
    EXPECT_EQ(diagnostics[0].code, ErrorCode::damaged);
    EXPECT_EQ(diagnostics[0].file, file.string());
    EXPECT_TRUE(content_of(file) == good);
  }
}

TEST(Tables, WhatCannotBeBuiltOrKeptIsRefused) {
  const Folder folder;
  EXPECT_EQ(refusal_of([&] { build_tables(Board({2, 13}), {.cache = folder.path}); }).code, ErrorCode::too_large);
  EXPECT_THROW(build_tables(cached_goal(), {}), Error);
  EXPECT_THROW(build_tables(cached_goal(), {.cache = folder.write("file", "") / "inside"}), std::runtime_error);
}

TEST(Tables, BuildingAndVerifyingKeepToTheirBudgets) {
  const Folder folder;
  const Settings settings{.cache = folder.path};
  with_each_spent_budget([&](const Options& options, Status status) {
    EXPECT_EQ(build_tables(cached_goal(), settings, options).status, status);
  });
  EXPECT_EQ(build_tables(cached_goal(), settings, {.max_memory = 100'000}).status, Status::memory_limit);
  EXPECT_TRUE(folder.files().empty());

  ASSERT_TRUE(build_tables(cached_goal(), settings));
  with_each_spent_budget([&](const Options& options, Status status) {
    const TableReport stopped = verify_tables(folder.path, options);
    EXPECT_EQ(stopped.status, status);
    EXPECT_TRUE(stopped.files.empty());
  });
}

// These tables take far longer than the first report of progress does to come.
TEST(Tables, ACancelWhileOneIsBuiltLeavesOnlyWholeFiles) {
  const Folder folder;
  std::atomic<bool> cancel = false;
  const auto cancel_building = [&](const Progress& progress) {
    if (progress.phase.starts_with("building")) cancel = true;
  };
  const TableReport stopped = build_tables(Board({4, 4}), {.cache = folder.path},
                                           {.threads = 1, .cancel = &cancel, .progress = cancel_building});
  EXPECT_EQ(stopped.status, Status::cancelled);
  for (const TableFile& file : verify_tables(folder.path).files) EXPECT_FALSE(file.fault);
  EXPECT_EQ(list_tables(folder.path).files.size(), folder.files().size());
}

}  // namespace
}  // namespace fewest::test
