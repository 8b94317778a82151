#include <gtest/gtest.h>

#include <string>

#include <fewest/io.hpp>

#include "helpers/folder.hpp"
#include "io/image/original.hpp"
#include "io/refusals.hpp"
#include "io/ros/occupancy.hpp"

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

TEST_F(Ros, AYawThatIsNotANumberIsTakenAs0) {
  const std::string rest = "]\nnegate: 0\nfree_thresh: 0.196\n";
  for (const std::string origin : {"origin: [1, 2, -nan", "origin: [1, 2, nan", "origin: [1, 2, .NaN"}) {
    const grid::Reading reading = read(origin + rest);
    EXPECT_EQ(reading.world.value().yaw, 0);
    EXPECT_EQ(reading.diagnostics.at(0).line, 4U);
  }
  EXPECT_EQ(refusal_of([&] { read("origin: [nan, 2, 0" + rest); }).code, ErrorCode::malformed);
}

TEST_F(Ros, TheImagesNameIsTakenAsItIsWritten) {
  const std::string keys = "\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.1\noccupied_thresh: 0.65\n";
  const auto file = folder.write("map.yaml", "image: 地图（１）.pgm" + keys);
  folder.write("地图(1).pgm", "P2 1 1 255  0\n");
  EXPECT_EQ(refusal_of([&] { grid::read(file); }).code, ErrorCode::unreadable);
  folder.write("地图（１）.pgm", "P2 2 1 255  0 0\n");
  EXPECT_EQ(grid::read(file).map.cols(), 2);
  folder.write("a.pgm", "P2 3 1 255  0 0 0\n");
  EXPECT_EQ(grid::read(folder.write("typed.yaml", "image： a.pgm" + keys)).map.cols(), 3);
}

TEST_F(Ros, AMapThatHumbleReadsDifferentlyGetsAWarning) {
  const auto warning_for = [&](const std::string& picture, const std::string& free) {
    folder.write("map.pnm", picture);
    const std::string keys = "image: map.pnm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\n";
    const grid::Reading reading = grid::read(folder.write("map.yaml", keys + "free_thresh: " + free));
    return reading.diagnostics.empty() ? "" : reading.diagnostics.front().cause;
  };
  EXPECT_EQ(warning_for("P2 3 1 255  0 205 254\n", "0.196"), "");
  // White lies on the threshold. Yellow is bright, but the mean of its channels is not.
  EXPECT_NE(warning_for("P2 3 1 255  0 255 255\n", "0").find("2 cells"), std::string::npos);
  EXPECT_NE(warning_for("P3 2 1 255  0 0 0  255 255 0\n", "0.196").find("row 0, column 1"), std::string::npos);
}

TEST(RosOccupancy, HumbleAveragesTheAlphaChannelInTrinaryMode) {
  const io::RosSettings settings{.free_threshold = 0.196, .occupied_threshold = 0.65};
  const io::Colour grey{205, 205, 205};
  EXPECT_EQ(io::JazzyOccupancy(settings).of(grey), io::occupancy::unknown);
  EXPECT_EQ(io::HumbleOccupancy(settings, false).of(grey), io::occupancy::unknown);
  EXPECT_EQ(io::HumbleOccupancy(settings, true).of(grey), io::occupancy::free);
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
  EXPECT_EQ(data_of(io::advice_for(read(keys), Status::blocked_start, {}, {}).at(0)), "no_answer unknown=open snap");
  const grid::Reading all_mapped = read("origin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.64\n");
  EXPECT_TRUE(io::advice_for(all_mapped, Status::unreachable, {}, {}).empty());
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
