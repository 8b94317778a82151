// Routes and fields on rasters, in their own coordinates.
#include "helpers/program.hpp"

namespace fewest::test {
namespace {

using nlohmann::json;

class Raster : public Program {
 protected:
  Raster() { write_grid("cellsize 10"); }

  void write_grid(const std::string& cell_size) {
    folder.write("a.asc", "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\n" + cell_size + "\n1 2 3\n9 NA 4\n");
  }

  json route_file(const std::string& flags = "", int code = 0) {
    ask("maze a.asc --weights -o a.geojson " + flags, code);
    return json::parse(content_of(folder.path / "a.geojson"));
  }
};

TEST_F(Raster, TheSummaryNamesTheFilesOwnUnit) {
  const std::string command = "fewest maze a.asc --weights --world --from 105,215 --to 125,205";
  EXPECT_TRUE(
      run(command).says("with a weighted cost of 90 map units from (105.0000, 215.0000) to (125.0000, 205.0000)"));
  folder.write("a.prj", "Units FEET");
  EXPECT_TRUE(run(command).says("cost of 90 feet"));
  folder.write("a.prj", "Units DD");
  EXPECT_TRUE(run(command).says("as (x, y) in degrees"));
  EXPECT_TRUE(run(command).says("not a length"));
}

TEST_F(Raster, ARouteIsWrittenInWorldCoordinates) {
  const json feature = route_file()["features"].at(0);
  EXPECT_EQ(feature["geometry"], json::parse(R"({"type": "LineString",
      "coordinates": [[105, 215], [115, 215], [125, 215], [125, 205]]})"));
  EXPECT_EQ(feature["properties"],
            json::parse(R"({"length": 3, "cost": 9, "world_cost": 90, "unit": "map units", "optimal": true})"));
  EXPECT_EQ(route_file()["crs"]["properties"]["name"], R"(LOCAL_CS["unknown"])");
  EXPECT_EQ(route_file("--to 0,0")["features"][0]["geometry"]["coordinates"], json::parse("[[105, 215], [105, 215]]"));
  EXPECT_EQ(route_file("--to 1,1", 1)["features"], json::array());

  const std::string wkt = R"(PROJCS["a \ b",UNIT["Meter",1.0]])";
  folder.write("a.prj", wkt);
  EXPECT_EQ(route_file()["crs"]["properties"]["name"], wkt);
}

TEST_F(Raster, OblongCellsHavePlacesButNoWorldCost) {
  write_grid("dx 10\ndy 20");
  const json feature = route_file()["features"].at(0);
  EXPECT_EQ(feature["geometry"]["coordinates"][0], json::parse("[105, 230]"));
  EXPECT_FALSE(feature["properties"].contains("world_cost"));
  expect_refusal("maze a.asc --weights --world", "not square");
}

TEST_F(Raster, AMazeWithoutCoordinatesHasNoGeoJson) {
  const Outcome outcome = run("fewest maze examples/maze.txt -o a.geojson");
  EXPECT_EQ(outcome.code, 2);
  EXPECT_TRUE(outcome.says("has world coordinates"));
  EXPECT_FALSE(std::filesystem::exists(folder.path / "a.geojson"));
}

TEST_F(Raster, AFieldKeepsTheGeoreferencing) {
  folder.write("a.prj", R"(PROJCS["P",UNIT["Meter",1.0]])");
  ask("field a.asc --weights --world --from 105,215 -o d.tif -o d.TIFF");
  EXPECT_EQ(content_of(folder.path / "d.tif"), content_of(folder.path / "d.TIFF"));
  // Read as weights, the distances on the way are 20, 50 and 90.
  EXPECT_TRUE(run("fewest maze d.tif --weights --open 0 --world --from 105,215 --to 125,205").says("cost of 1600 m "));
  EXPECT_EQ(ask("maze d.tif --wall 20 --from 0,0 --to 1,1", 1)["status"], "blocked_goal");
}

TEST_F(Raster, SourcesAreSavedAsIntegers) {
  folder.write("w.asc", "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 1 -9999\n");
  const std::string command = "field w.asc --weights --from 0,0 --from 0,1 --write sources -o s.tif";
  ask(command);
  const std::string signed_integers("\x53\x01\x03\0\x01\0\0\0\x02\0", 10);  // Tag 339, one short, with the value 2.
  EXPECT_NE(content_of(folder.path / "s.tif").find(signed_integers), std::string::npos);
  EXPECT_EQ(ask("maze s.tif --open 1 --from 0,0 --to 0,1", 1)["status"], "blocked_start");
  EXPECT_EQ(ask("maze s.tif --wall 0 --from 0,1 --to 0,2", 1)["status"], "blocked_goal");
  ask(command + " --write distances -o d.tif", 2);
}

}  // namespace
}  // namespace fewest::test
