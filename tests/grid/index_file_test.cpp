// Indexes in files: each kind comes back as it was, those of format version 1 keep opening, and a wrong one is refused.
#include <gtest/gtest.h>

#include <fstream>

#include "helpers/angles.hpp"
#include "helpers/folder.hpp"
#include "helpers/maps.hpp"
#include "support/store.hpp"

namespace fewest::test {
namespace {

using namespace grid;

struct Stored {
  const char* kind;
  Rules rules;
};

const std::array<Stored, 3> stored_kinds{{
    {"labels", {.diagonals = Diagonals::strict, .prepare = Prepare::never}},
    {"hierarchy", {.prepare = Prepare::never}},
    {"landmarks", {.diagonals = Diagonals::cut, .prepare = Prepare::never, .step_cost = StepCost::mean}},
}};

// The fixtures were built for these maps, so they must never change.
Map stored_map(std::string_view kind) {
  Map map(19, 23);
  for (Cell cell; cell.row < map.rows(); ++cell.row) {
    for (cell.col = 0; cell.col < map.cols(); ++cell.col) {
      if (kind == "landmarks") map.set_weight(cell, 1 + (cell.row * 7 + cell.col * 3) % 5);
      if (cell.row % 4 == 2 && (cell.col + cell.row) % 9 != 0) map.set_open(cell, false);
    }
  }
  return map;
}

void expect_right_routes(const Index& index, const Stored& stored) {
  ASSERT_EQ(index.kind(), stored.kind);
  const Map map = stored_map(stored.kind);
  Router router(map, stored.rules);
  router.use(index);
  support::Random random(45);
  for (int query = 0; query < 60; ++query) {
    const Cell start = open_cell(map, random);
    const Cell goal = open_cell(map, random);
    const Route route = router.route(start, goal);
    ASSERT_TRUE(Reference(map, stored.rules, {start}).agrees(route, {goal}));
    ASSERT_TRUE(route.algorithm.ends_with(stored.kind));
  }
  std::vector<Cell> places(32);
  for (Cell& place : places) place = open_cell(map, random);
  const Costs costs = router.matrix(places, places);
  const Reference reference(map, stored.rules, {places[9]});
  for (std::size_t col = 0; col < places.size(); ++col)
    ASSERT_TRUE(Reference::same(costs.at(9, col), reference.at(places[col])));
}

Diagnostic fault_of(auto call) {
  try {
    call();
  } catch (const Error& error) {
    return error.diagnostic();
  }
  return {.cause = "no error"};
}

TEST(IndexFile, GivesBackEachKindAndIsTheSameFromAnyNumberOfThreads) {
  const Folder folder;
  for (const Stored& stored : stored_kinds) {
    const Map map = stored_map(stored.kind);
    std::size_t memory = 300'000;
    while (memory > 0 && Index::build(map, stored.rules, {.max_memory = memory}).kind() != stored.kind) memory -= 1000;
    const Index built = Index::build(map, stored.rules, {.max_memory = memory, .threads = 1});
    built.save(folder.path / "one");
    Index::build(Map(map), stored.rules, {.max_memory = memory, .threads = 3}).save(folder.path / "three");
    EXPECT_EQ(content_of(folder.path / "one"), content_of(folder.path / "three")) << stored.kind;
    const Index loaded = Index::load(folder.path / "one");
    EXPECT_EQ(loaded.bytes(), built.bytes());
    expect_right_routes(loaded, stored);
    EXPECT_EQ(Index::load(folder.path / "one", {.max_memory = 1000}).status, Status::memory_limit);
  }
}

TEST(IndexFile, IsNotWrittenOnceTheCallIsStopped) {
  const Folder folder;
  const std::atomic<bool> cancelled = true;
  const Index index = Index::build(stored_map("labels"));
  EXPECT_EQ(index.save(folder.path / "index", {.cancel = &cancelled}), Status::cancelled);
  EXPECT_EQ(index.save(folder.path / "index", {.max_time = 0}), Status::time_limit);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path));
  EXPECT_EQ(index.save(folder.path / "index"), Status::complete);
}

TEST(IndexFile, OfVersion1KeepsOpening) {
  const std::filesystem::path fixtures = FEWEST_SOURCE_DIR "/tests/fixtures/index-v1";
  for (const Stored& stored : stored_kinds)
    expect_right_routes(Index::load(fixtures / (std::string(stored.kind) + ".fewest-index")), stored);
}

void expect_right_angles(const Index& index, std::string_view kind) {
  ASSERT_EQ(index.kind(), kind);
  const Map map = stored_map(kind);
  const PlainAngles plain(map);
  AnyAngleRouter router(map, {.prepare = Prepare::never});
  router.use(index);
  support::Random random(46);
  for (int query = 0; query < 40; ++query) {
    const Position start = any_position(map, random), goal = any_position(map, random);
    const AnyAngleRoute route = router.route(start, goal);
    ASSERT_TRUE(plain.agrees(route, {start}, {goal}));
    ASSERT_TRUE(route.waypoints.size() <= 2 || route.algorithm == (kind == "corner-labels" ? kind : "taut-astar"));
  }
}

TEST(IndexFile, ForAnyAngleComesBackAsItWasAndKeepsOpening) {
  const Folder folder;
  const std::filesystem::path fixtures = FEWEST_SOURCE_DIR "/tests/fixtures/index-v1";
  Options options;
  for (const std::string kind : {"corner-labels", "corner-graph"}) {
    const Index built = Index::build_any_angle(stored_map(kind), {}, options);
    built.save(folder.path / kind);
    expect_right_angles(Index::load(folder.path / kind), kind);
    expect_right_angles(Index::load(fixtures / (kind + ".fewest-index")), kind);
    options.max_memory = built.stats.peak_bytes - 1;
  }
}

TEST(IndexFile, ServesEitherStepsOrAnyAngle) {
  const Map map = stored_map("labels");
  const Index of_angles = Index::build_any_angle(map, {.diagonals = Diagonals::cut});
  AnyAngleRouter(map, {.diagonal_cost = 2}).use(of_angles);
  EXPECT_EQ(fault_of([&] { Router(map).use(of_angles); }).remedies, std::vector<Remedy>{{.option = "any_angle"}});
  EXPECT_EQ(fault_of([&] { AnyAngleRouter(map).use(Index::build(map)); }).code, ErrorCode::mismatch);
  EXPECT_EQ(fault_of([&] { AnyAngleRouter(map, {.radius = 1}).use(of_angles); }).code, ErrorCode::mismatch);
}

TEST(IndexFile, ThatIsDamagedOrForeignIsRefusedByName) {
  const Folder folder;
  const std::filesystem::path path = folder.path / "index";
  const auto code_of_loading = [&] {
    const Diagnostic fault = fault_of([&] { Index::load(path); });
    EXPECT_EQ(fault.file, path.string());
    return fault.code;
  };
  EXPECT_EQ(code_of_loading(), ErrorCode::unreadable);

  const Index index = Index::build(stored_map("labels"));
  index.save(path);
  const std::string whole = content_of(path);
  for (std::size_t at = 0; at < whole.size(); at += at < 64 ? 1 : 997) {
    std::string flipped = whole;
    flipped[at] ^= 1;
    const bool is_the_version = at >= 8 && at < 12;
    std::ofstream(path, std::ios::binary) << flipped;
    EXPECT_EQ(code_of_loading(), is_the_version ? ErrorCode::unsupported : ErrorCode::damaged) << at;
    std::ofstream(path, std::ios::binary) << whole.substr(0, at);
    EXPECT_EQ(code_of_loading(), ErrorCode::damaged) << at;
  }
  for (const char* label : {"index", "a table"}) {
    support::save(path, {1, label}, std::as_bytes(std::span(whole)));
    EXPECT_EQ(code_of_loading(), ErrorCode::damaged) << label;
  }
  EXPECT_EQ(fault_of([&] { index.save(folder.path / "no folder" / "index"); }).code, ErrorCode::unwritable);
}

TEST(IndexFile, IsTiedToTheMapsContentAndTheRules) {
  const Map map = stored_map("landmarks");
  const Index index = Index::build(map);
  const auto fault_with = [&](const Map& other, const Rules& rules) {
    return fault_of([&] { Router(other, rules).use(index); });
  };
  for (const auto& [rules, option] :
       {std::pair{Rules{.diagonals = Diagonals::cut}, "diagonals"},
        std::pair{Rules{.diagonal_cost = 1.5}, "diagonal_cost"}, std::pair{Rules{.radius = 1}, "radius"},
        std::pair{Rules{.step_cost = StepCost::mean}, "step_cost"}}) {
    EXPECT_EQ(fault_with(map, rules).code, ErrorCode::mismatch);
    EXPECT_EQ(fault_with(map, rules).remedies.at(0).option, option);
  }
  EXPECT_EQ(fault_with(Map(23, 19), {}).code, ErrorCode::mismatch);
  Map other = map;
  other.set_weight({18, 22}, 7);
  other.set_open({18, 22}, map.is_open({18, 22}));
  EXPECT_EQ(fault_with(other, {}).cause, "no error") << "a wall's weight affects no route";
  other.set_weight({0, 0}, std::nextafter(1.0, 2.0));
  EXPECT_EQ(fault_with(other, {}).code, ErrorCode::mismatch);
  other.set_weight({0, 0}, 1);
  other.set_open({2, 0}, true);
  EXPECT_EQ(fault_with(other, {}).code, ErrorCode::mismatch);
}

}  // namespace
}  // namespace fewest::test
