#include <gtest/gtest.h>

#include <string>

#include <fewest/io.hpp>

#include "helpers/folder.hpp"
#include "io/image/original.hpp"
#include "io/refusals.hpp"

namespace fewest::test {
namespace {

class Ros : public testing::Test {
 protected:
  void SetUp() override {
    if (!FEWEST_HAS_YAML) GTEST_SKIP() << "this build has no yaml-cpp";
  }

  grid::Reading read(const std::string& keys, const grid::ReadOptions& options = {}) const {
    folder.write("map.pgm", "P2 5 2 255  0 80 128 205 254  254 254 254 254 100\n");
    return grid::read(folder.write("map.yaml", "image: map.pgm\nresolution: 0.5\noccupied_thresh: 0.65\n" + keys),
                      options);
  }

  std::string top_row(const std::string& keys, const grid::ReadOptions& options = {}) const {
    const grid::Map map = read("origin: [0, 0, 0]\n" + keys, options).map;
    std::string row;
    for (int col = 0; col < map.cols(); ++col) row += map.is_open({0, col}) ? '.' : '#';
    return row;
  }

  Folder folder;
};

TEST_F(Ros, EachModeSortsTheGreysAsNav2Does) {
  EXPECT_EQ(top_row("negate: 0\nfree_thresh: 0.196\n"), "####.");
  EXPECT_EQ(top_row("negate: 0\nfree_thresh: 0.196\n", {.unknown_is_open = true}), "##...");
  EXPECT_EQ(top_row("negate: true\nfree_thresh: 0.35\n"), "..###");
  EXPECT_EQ(top_row("negate: 0\nfree_thresh: 0.196\nmode: scale\n"), "##...");
  EXPECT_EQ(top_row("negate: 0\nfree_thresh: 0.196\nmode: Raw\n"), "..###");
  EXPECT_EQ(read("origin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.25\n").warnings.size(), 1U);
}

TEST_F(Ros, MetresFollowTheOriginAndYaw) {
  const grid::World world = read("origin: [10, 20, 1.5707963267948966]\nnegate: 0\nfree_thresh: 0.196\n").world.value();
  EXPECT_NEAR(world.centre_of({1, 4}).x, 9.75, 1e-9);
  EXPECT_NEAR(world.centre_of({1, 4}).y, 22.25, 1e-9);
  EXPECT_EQ(world.cell_at({9.4, 20.6}), (grid::Cell{0, 1}));
}

TEST_F(Ros, ItNamesBothOfItsFiles) {
  const grid::Reading reading = read("origin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.196\n");
  EXPECT_EQ(reading.files, (std::vector{folder.path / "map.yaml", folder.path / "map.pgm"}));
  EXPECT_TRUE(io::has_picture(reading));
}

TEST_F(Ros, AdviceOffersTheUnknownCellsIfTheyAreBlocked) {
  const std::string keys = "origin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.196\n";
  EXPECT_EQ(data_of(io::advice_for(read(keys), Status::unreachable, {}, {}).at(0)), "no_answer unknown=open");
  EXPECT_TRUE(io::advice_for(read(keys, {.unknown_is_open = true}), Status::unreachable, {}, {}).empty());
}

TEST_F(Ros, ARefusalHasACodeAndALine) {
  const std::string yaml = (folder.path / "map.yaml").string();
  EXPECT_EQ(refusal_data([&] { top_row("negate: 0\n"); }), "malformed " + yaml);
  EXPECT_EQ(refusal_data([&] { top_row("negate: 0\nfree_thresh: 0.2\nmode: other\n"); }), "malformed " + yaml + ":7");
  EXPECT_EQ(refusal_data([&] { top_row("", {.open = "0"}); }), "unsupported " + yaml + " -open");
}

TEST(RosImage, ItsNameCannotReachTheTerminal) {
  const std::string yaml =
      "resolution: 1\nimage: \"a\\e[2J.pgm\"\norigin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.2\noccupied_thresh: 0.6\n";
  const Diagnostic fault = refusal_of([&] { grid::parse(yaml); });
  EXPECT_EQ(data_of(fault), FEWEST_HAS_YAML ? "unreadable :2" : "unsupported");
  EXPECT_NE(fault.cause.find(FEWEST_HAS_YAML ? R"(a\x1b[2J.pgm)" : "yaml-cpp"), std::string::npos) << fault.cause;
}

}  // namespace
}  // namespace fewest::test
