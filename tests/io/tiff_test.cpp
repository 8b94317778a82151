#include "io/raster/tiff.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <cmath>
#include <limits>
#include <random>

#include "helpers/folder.hpp"
#include "io/rasters.hpp"
#include "io/tiff_files.hpp"

namespace fewest::test {
namespace {

#if FEWEST_HAS_TIFF

namespace tag = tiff_tag;

// Cells of 10 m in UTM zone 33, with the top left corner at (1000, 2000).
TiffPage placed(TiffPage page = {}) {
  page.doubles.try_emplace(tag::pixel_scale, std::vector<double>{10, 10, 0});
  page.doubles.try_emplace(tag::tie_points, std::vector<double>{0, 0, 0, 1000, 2000, 0});
  page.shorts.try_emplace(tag::geo_keys,
                          std::vector<std::uint64_t>{1, 1, 0, 3, 1024, 0, 1, 1, 3072, 0, 1, 32633, 3076, 0, 1, 9001});
  return page;
}

std::string with_matrix(double x_across, double x_down, double y_across, double y_down) {
  const std::vector<double> matrix{x_across, x_down, 0, 1000, y_across, y_down, 0, 2000, 0, 0, 0, 0, 0, 0, 0, 1};
  return tiff_of({{.doubles = {{tag::transformation, matrix}}}});
}

TEST(Tiff, EveryLayoutAndSampleTypeGivesItsNumbers) {
  using enum TiffPage::Format;
  const std::vector<std::pair<TiffPage::Format, int>> types{{unsigned_integer, 1},
                                                            {unsigned_integer, 4},
                                                            {unsigned_integer, 8},
                                                            {unsigned_integer, 12},
                                                            {unsigned_integer, 16},
                                                            {unsigned_integer, 24},
                                                            {unsigned_integer, 32},
                                                            {unsigned_integer, 64},
                                                            {signed_integer, 8},
                                                            {signed_integer, 16},
                                                            {signed_integer, 32},
                                                            {signed_integer, 64},
                                                            {real, 32},
                                                            {real, 64}};
  std::mt19937 random(5);
  for (const auto& [format, bits] : types) {
    for (int layout = 0; layout < 32; ++layout) {
      const auto has = [&](int bit) { return ((layout >> bit) & 1) != 0; };
      const std::uint64_t salt = random();
      const auto value = [=, type = format, width = bits](int row, int col, int band) {
        const int size = std::min(width, type == real ? 20 : 50);
        const std::uint64_t mixed = (salt + 1'000'003U * row + 1009U * col + band) * 0x9E37'79B9'7F4A'7C15;
        const double below_zero = type == unsigned_integer ? 0 : std::ldexp(1, size - 1);
        return (static_cast<double>(mixed >> (64 - size)) - below_zero) / (type == real ? 8 : 1);
      };
      const TiffPage page{.rows = 17 + static_cast<int>(random() % 5),
                          .cols = 13 + static_cast<int>(random() % 25),
                          .value = value,
                          .bits = bits,
                          .format = format,
                          .bands = has(0) ? 3 : 1,
                          .has_planes = has(1),
                          .tile_side = has(2) ? 16 : 0};
      const grid::Map map =
          grid::parse(tiff_of({page}, has(3), has(4)), {.weights = true, .layers = {has(0) ? "2" : "1"}}).map;
      ASSERT_EQ(std::pair(map.rows(), map.cols()), std::pair(page.rows, page.cols));
      for (grid::Cell cell; cell.row < page.rows; ++cell.row)
        for (cell.col = 0; cell.col < page.cols; ++cell.col)
          ASSERT_EQ(map.is_open(cell) ? map.weight(cell) : 0, std::max(0.0, value(cell.row, cell.col, has(0) ? 1 : 0)))
              << bits << " bits of format " << int{format} << " in layout " << layout;
    }
  }
}

TEST(Tiff, NoDataIsComparedAsTheSamplesHoldIt) {
  const auto read = [](int bits, double sample, const std::string& no_data) {
    const auto value = [=](int, int, int) { return sample; };
    return raster_read(
        tiff_of({{1, 1, value, bits, TiffPage::real, 1, false, 0, {}, {}, {}, {{tag::no_data, no_data}}}}));
  };
  EXPECT_EQ(read(32, 9999.9, "9999.9"), "#");
  EXPECT_EQ(read(64, 9999.900390625, "9999.9"), "9999.900390625");
  EXPECT_EQ(read(32, std::numeric_limits<float>::max(), "3.40282e+38"), "#");
  EXPECT_EQ(read(64, std::numeric_limits<double>::max(), "1.79769313486232e+308"), "#");
  EXPECT_EQ(read(16, 0x70E2, "9999"), "#");  // 10,000 is the nearest half.
  EXPECT_EQ(read(16, 0x70E1, "9999"), "9992");
  EXPECT_EQ(read(32, 2, "-nan"), "2");
  EXPECT_EQ(read(32, 2, "two"), "damaged");
  EXPECT_EQ(raster_read(tiff_of({{.texts = {{tag::no_data, "5"}}}})), "1 2 3/4 # 6");
  EXPECT_EQ(raster_read(tiff_of({{.texts = {{tag::no_data, "261"}}}})), "1 2 3/4 5 6");
}

TEST(Tiff, ScaleAndOffsetComeAfterNoData) {
  const std::string metadata = R"(<GDALMetadata><Item name="SCALE" sample="1" role="scale">7</Item>
    <Item name="OFFSET" sample="0" role="offset">10</Item><Item name="SCALE" sample="0" role="scale">0.5</Item>)";
  EXPECT_EQ(raster_read(tiff_of({{.texts = {{tag::gdal_metadata, metadata}, {tag::no_data, "2"}}}})),
            "10.5 # 11.5/12 12.5 13");
}

TEST(Tiff, OverviewsArePassedOverAndMasksApplied) {
  const auto all_but_one = [](int row, int col, int) { return row == 0 && col == 1 ? 0 : 1; };
  const TiffPage overview{.rows = 1, .cols = 2, .shorts = {{tag::role, {1}}}};
  const TiffPage mask{.value = all_but_one, .bits = 1, .shorts = {{tag::role, {4}}, {tag::photometric, {4}}}};
  const TiffPage overviews_mask{.rows = 1, .cols = 2, .bits = 1, .shorts = {{tag::role, {5}}, {tag::photometric, {4}}}};
  EXPECT_EQ(raster_read(tiff_of({overview, {}})), "1 2 3/4 5 6");
  EXPECT_EQ(raster_read(tiff_of({{}, mask, overview, overviews_mask})), "1 # 3/4 5 6");
  EXPECT_EQ(raster_read(tiff_of({{.rows = 3}, mask})), "damaged");
  EXPECT_EQ(raster_read(tiff_of({{}, {}})), "unsupported");
  const auto with_alpha = [&](int row, int col, int band) { return band == 0 ? 7 : 200 * all_but_one(row, col, 0); };
  EXPECT_EQ(raster_read(tiff_of({{.value = with_alpha, .bands = 2, .shorts = {{tag::extra_samples, {2}}}}})),
            "7 # 7/7 7 7");
}

TEST(Tiff, AbsentBlocksAreNoDataOrElseZero) {
  TiffPage page{.rows = 1, .cols = 17, .tile_side = 16, .absent_blocks = {0}};
  EXPECT_TRUE(raster_read(tiff_of({page}), {.open = "0"}).ends_with("1 1 #"));
  page.texts[tag::no_data] = "99";
  EXPECT_TRUE(raster_read(tiff_of({page}), {.open = "0,17"}).ends_with("# # 1"));
}

TEST(Tiff, WhatIsUnclearOrUnreadIsRefused) {
  EXPECT_EQ(raster_read(tiff_of({{.bands = 2}})), "ambiguous layer=N");
  EXPECT_EQ(raster_read(tiff_of({{.bands = 2}}), {.weights = true, .layers = {"3"}}), "invalid_argument layer=N");
  const TiffPage colour{.bands = 3, .shorts = {{tag::photometric, {2}}}};
  EXPECT_EQ(raster_read(tiff_of({colour})), "ambiguous -weights layer=N");
  EXPECT_EQ(raster_read(tiff_of({placed(colour)}), {}), "ambiguous wall=dark layer=N");
  EXPECT_EQ(raster_read(tiff_of({placed()}), {}), "ambiguous weights wall=VALUES");
  EXPECT_EQ(raster_read(tiff_of({{.bits = 64, .shorts = {{tag::sample_format, {6}}}}})), "unsupported");
  EXPECT_EQ(raster_read(tiff_of({{.shorts = {{tag::compression, {60000}}}}})), "unsupported");
  EXPECT_EQ(raster_read(tiff_of({{.shorts = {{tag::orientation, {4}}}}})), "unsupported");
  EXPECT_EQ(raster_read(tiff_of({{.shorts = {{tag::compression, {8}}}}})), "damaged");
  EXPECT_EQ(raster_read(tiff_of({{.shorts = {{tag::width, {65535}}, {tag::height, {65535}}}}})), "too_large");
  EXPECT_EQ(
      raster_read(tiff_of({{.tile_side = 16, .shorts = {{tag::tile_width, {65520}}, {tag::tile_height, {65520}}}}})),
      "too_large");
}

TEST(Tiff, AFileThatIsCutAnywhereIsRefused) {
  const std::string whole = tiff_of({placed({.texts = {{tag::no_data, "5.000000"}}})});
  for (std::size_t size = 4; size < whole.size(); ++size)
    ASSERT_EQ(raster_read(whole.substr(0, size)), "damaged") << size;
}

TEST(Tiff, SidecarsThatAreNotReadGetAWarning) {
  const Folder folder;
  const auto file = folder.write("a.tif", tiff_of({placed()}));
  folder.write("a.tif.aux.xml", "<PAMDataset><Metadata/></PAMDataset>");
  EXPECT_EQ(grid::read(file, {.weights = true}).diagnostics.size(), 0U);
  folder.write("a.tif.aux.xml", "<PAMDataset><NoDataValue>5</NoDataValue></PAMDataset>");
  folder.write("a.tif.msk", "");
  EXPECT_EQ(grid::read(file, {.weights = true}).diagnostics.size(), 2U);
  folder.write("a.tif.aux.xml",
               std::string(100'000, ' ') + "<Scale>2</Scale><GeoTransform>0,1,0,0,0,-1</GeoTransform>");
  EXPECT_EQ(grid::read(file, {.weights = true}).diagnostics.size(), 3U);
}

TEST(Tiff, APlainOneIsAPicture) {
  const auto is_floor = [](int row, int col) { return row == 1 || (row == 0 && col == 1); };
  const grid::ReadOptions dark_walls{.wall = "dark", .format = "pixels"};
  const auto drawn_with = [&](double floor, double wall) {
    return [=](int row, int col, int) { return is_floor(row, col) ? floor : wall; };
  };
  for (const TiffPage& page : std::vector<TiffPage>{
           {.value = drawn_with(255, 0)},
           {.value = drawn_with(0, 1), .bits = 1, .shorts = {{tag::photometric, {0}}}},
           {.value = drawn_with(65535, 0), .bits = 16, .tile_side = 16},
           {.value = drawn_with(0, 1), .bits = 1, .tile_side = 16, .shorts = {{tag::photometric, {0}}}},
           {.value = drawn_with(255, 0), .bands = 3, .shorts = {{tag::photometric, {2}}}},
           placed({.value = drawn_with(255, 0)})})
    EXPECT_EQ(raster_read(tiff_of({page}), dark_walls), "# 1 #/1 1 1");
  EXPECT_EQ(raster_read(tiff_of({{.value = drawn_with(255, 0), .shorts = {{tag::orientation, {6}}}}}), dark_walls),
            "1 #/1 1/1 #");
  const std::string tall =
      tiff_of({{.rows = 5, .value = [](int row, int col, int) { return col == 1 || row == 4 ? 255 : 0; }}});
  EXPECT_EQ(raster_read(tall, dark_walls), "# 1 #/# 1 #/# 1 #/# 1 #/1 1 1");
  EXPECT_TRUE(grid::parse(tall).description.starts_with("a TIFF picture"));
  EXPECT_EQ(raster_read(tiff_of({{.value = drawn_with(0, 1)}}), {.wall = "1"}), "# 1 #/1 1 1");
}

TEST(Tiff, APictureIsTheSameInEveryLayout) {
  const auto is_floor = [](int row, int col) { return (row * 7 + col * col) % 3 != 0; };
  const auto read = [&](int bits, int bands, bool has_planes, int tile_side) {
    const auto value = [=](int row, int col, int band) {
      const bool is_alpha = bands % 2 == 0 && band == bands - 1;  // The floor is then black, but transparent.
      const bool is_full = bands % 2 == 0 ? is_alpha && !is_floor(row, col) : is_floor(row, col);
      return is_full ? (1 << bits) - 1 : 0;
    };
    TiffPage page{19, 21, value, bits, TiffPage::unsigned_integer, bands, has_planes, tile_side};
    if (bands >= 3) page.shorts[tag::photometric] = {2};
    if (bands % 2 == 0) page.shorts[tag::extra_samples] = {2};
    return raster_read(tiff_of({page}), {.wall = "dark", .format = "pixels"});
  };
  const std::string want = read(1, 1, false, 0);
  ASSERT_TRUE(want.starts_with("# 1 1 # 1 1")) << want;
  for (const int bits : {8, 16})
    for (int bands = 1; bands <= 4; ++bands)
      for (int layout = 0; layout < 4; ++layout)
        EXPECT_EQ(read(bits, bands, layout % 2 == 1, layout / 2 * 16), want) << bits << ' ' << bands << ' ' << layout;
  EXPECT_EQ(raster_read(tiff_of({{.bits = 16, .format = TiffPage::signed_integer}}), {.wall = "dark"}),
            "unsupported weights wall=VALUES");
}

TEST(Tiff, CellsLieWhereTheTagsSay) {
  const grid::Reading plain = weighted(tiff_of({placed()}));
  EXPECT_EQ(world_place(plain, {1, 2}), "(1025.0000, 1985.0000)");
  EXPECT_EQ(plain.world->unit, grid::WorldUnit::metres);
  EXPECT_EQ(io::georeference_of(plain).epsg_code, 32633);
  EXPECT_TRUE(plain.diagnostics.empty());
  const TiffPage tied_inside = placed({.doubles = {{tag::tie_points, {2, 1, 0, 1000, 2000, 0}}}});
  EXPECT_EQ(world_place(weighted(tiff_of({tied_inside})), {1, 2}), "(1005.0000, 1995.0000)");
  const TiffPage points = placed({.shorts = {{tag::geo_keys, {1, 1, 0, 2, 1025, 0, 1, 2, 3076, 0, 1, 9003}}}});
  EXPECT_EQ(world_place(weighted(tiff_of({points})), {0, 0}), "(1000.0000, 2000.0000)");
  EXPECT_EQ(weighted(tiff_of({points})).world->unit, grid::WorldUnit::feet);

  const grid::Reading angles =
      weighted(tiff_of({{.shorts = {{tag::geo_keys, {1, 1, 0, 2, 1024, 0, 1, 2, 2048, 0, 1, 4326}}},
                         .doubles = {{tag::pixel_scale, {1e-5, 1e-5, 0}}, {tag::tie_points, {0, 0, 0, 8, 47, 0}}}}}));
  EXPECT_EQ(world_place(angles, {0, 0}), "(8.0000050, 46.9999950)");
  EXPECT_EQ(angles.diagnostics.size(), 1U);
  const TiffPage web_mercator = placed({.shorts = {{tag::geo_keys, {1, 1, 0, 1, 3072, 0, 1, 3857}}}});
  EXPECT_EQ(weighted(tiff_of({web_mercator})).diagnostics.size(), 1U);
}

TEST(Tiff, TurnedAndMirroredCellsLieWhereTheMatrixSays) {
  for (const auto& [x_across, x_down, y_across, y_down] : std::vector<std::array<double, 4>>{
           {10, 0, 0, 10}, {-10, 0, 0, -10}, {8, 6, 6, -8}, {0, 10, 10, 0}, {6, -8, 8, 6}}) {
    const grid::World world = weighted(with_matrix(x_across, x_down, y_across, y_down)).world.value();
    const grid::Point centre{1000 + 2.5 * x_across + 1.5 * x_down, 2000 + 2.5 * y_across + 1.5 * y_down};
    EXPECT_NEAR(world.centre_of({1, 2}).x, centre.x, 1e-9);
    EXPECT_NEAR(world.centre_of({1, 2}).y, centre.y, 1e-9);
    EXPECT_EQ(world.cell_at(centre), (grid::Cell{1, 2}));
    const grid::Point again = io::georeference_of(grid::Reading{.world = world}).transform->point_at(1.5, 2.5);
    EXPECT_NEAR(std::hypot(again.x - centre.x, again.y - centre.y), 0, 1e-9);
  }
}

TEST(Tiff, WithoutSquareCellsThereIsNoWorld) {
  const std::vector<std::pair<std::string, std::string>> files{
      {with_matrix(10, 0, 0, -20), "10 wide and 20 high"},
      {with_matrix(10, 6, 0, -8), "skewed"},
      {with_matrix(0, 0, 0, 0), "no size"},
      {tiff_of({placed({.doubles = {{tag::pixel_scale, {10, -10, 0}}}})}), "negative"},
      {tiff_of({{.doubles = {{tag::tie_points, std::vector<double>(18, 1)}}}}), "control points"},
      {tiff_of({{}}), "does not say"}};
  for (const auto& [file, reason] : files) {
    const grid::Reading reading = weighted(file);
    const Diagnostic refusal = refusal_of([&] { return world_place(reading, {}); });
    EXPECT_EQ(data_of(refusal), "unsupported -world");
    EXPECT_NE(refusal.cause.find(reason), std::string::npos) << refusal.cause;
  }
  EXPECT_EQ(weighted(files[0].first).diagnostics.size(), 1U);
}

TEST(Tiff, WhatIsWrittenIsReadBackWithItsTags) {
  io::GeoTags tags = io::tags_for({{5, 6}, {3, 4}, {4, -3}});
  io::add_esri_projection(tags, R"(PROJCS["P",UNIT["Meter",1.0]])");
  tags.key_numbers = {0.5};
  const auto fill_row = [](int row, std::span<double> numbers) {
    for (std::size_t col = 0; col < numbers.size(); ++col) numbers[col] = row + static_cast<double>(col) / 3;
    return true;
  };
  const grid::Reading reading = weighted(io::geotiff_of({300, 200, tags, 2, fill_row}));
  EXPECT_EQ(reading.map.weight({299, 199}), 299 + 199.0 / 3);
  EXPECT_FALSE(reading.map.is_open({1, 3}));
  const io::GeoTags read = io::georeference_of(reading).tags;
  EXPECT_EQ(std::tie(read.transformation, read.keys, read.key_numbers, read.key_texts),
            std::tie(tags.transformation, tags.keys, tags.key_numbers, tags.key_texts));
}

TEST(Tiff, ReadingStopsInsideLibtiff) {
  const std::string file = tiff_of({{.rows = 3, .cols = 40'000}});
  for (const bool as_weights : {true, false}) {
    std::atomic<bool> cancel = false;
    const Options options{.cancel = &cancel};
    const Status status = text::within_budget(options, [&](text::Budget& budget) {
      const text::Source source({.bytes = file}, "", budget);
      cancel = true;
      if (as_weights) io::read_tiff_raster(source, {}, {.weights = true});
      if (!as_weights) io::tiff_picture(source).decode([](const io::PixelRun&) {});
    });
    EXPECT_EQ(status, Status::cancelled);
  }
}

#else

TEST(Tiff, IsRefusedByNameWithoutItsLibrary) {
  EXPECT_NE(refusal_of([] { return weighted(tiff_of({{}})); }).cause.find("libtiff"), std::string::npos);
}

#endif

}  // namespace
}  // namespace fewest::test
