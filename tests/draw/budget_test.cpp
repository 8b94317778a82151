// Drawing stops at a deadline and at a cancel: as a whole, and in each of its long phases.
#include <atomic>
#include <functional>

#include "draw/figure_data.hpp"
#include "draw/formats/formats.hpp"
#include "draw/maps/heat_map.hpp"
#include "draw/maps/scene.hpp"
#include "draw/page/page.hpp"
#include "draw/puzzles/boards.hpp"
#include "draw/traces/recording_data.hpp"
#include "helpers/figures.hpp"
#include "helpers/folder.hpp"

namespace fewest::test {
namespace {

using draw::Format;

// The parameter is the status that drawing must end with.
class Stopping : public testing::TestWithParam<Status> {
 protected:
  Stopping() { stop(options); }

  void stop(Options& budgets) {
    if (GetParam() == Status::time_limit) budgets.max_time = 0;
    if (GetParam() == Status::cancelled) budgets.cancel = &cancel;
  }

  // A phase must stop a meter that has not yet looked at its options, and so measure less than when it runs freely.
  void expect_cut_short(const std::function<std::size_t(draw::Meter&)>& measure_phase) const {
    const Options unlimited;
    draw::Meter free_meter(unlimited);
    draw::Meter meter(options);
    EXPECT_LT(measure_phase(meter), measure_phase(free_meter));
    EXPECT_EQ(meter.stopped(), GetParam());
  }

  std::atomic<bool> cancel = true;
  Options options;
};

INSTANTIATE_TEST_SUITE_P(Draw, Stopping, testing::Values(Status::time_limit, Status::cancelled),
                         [](const auto& test) { return std::string(to_string(test.param)); });

std::size_t painted_pixels(const draw::Bitmap& bitmap) {
  return bitmap.pixels.size() - std::ranges::count(bitmap.pixels, draw::colour::paper);
}

// An open square inside a wall, read from a picture.
grid::Reading picture_of_a_room() {
  std::string picture = "P5 40 40 255\n";
  for (int row = 0; row < 40; ++row)
    for (int col = 0; col < 40; ++col) picture += static_cast<char>(row % 39 == 0 || col % 39 == 0 ? 10 : 255);
  return grid::parse(picture, {.wall = "dark", .format = "pixels"});
}

TEST_P(Stopping, LeavesNoFileAndNoBytes) {
  const RecordedRoute problem;
  const draw::Puzzle puzzle = easy_puzzle();
  const tiles::Solution solution = tiles::Solver(puzzle.goal).solve(puzzle.board);
  const draw::Comparison comparison = draw::compare(puzzle, {.budgets = {.max_nodes = 50}, .record = true});
  const Folder folder;
  std::size_t files = 0;
  for (const draw::Figure& figure :
       {problem.figure(), draw::of_routes(problem.map, {problem.route}), draw::of_field(problem.map, problem.field),
        draw::of_solution(puzzle, solution), draw::of_census(tiles::census(tiles::Board({2, 2})), {2, 2}),
        draw::of_comparison(comparison)}) {
    for (const auto& [format, writer] : draw::detail::FigureData::of(figure).writers) {
      const auto file = folder.write(fmt::format("{}.{}", ++files, draw::extension_of(format)), "old");
      std::string bytes = "old";
      EXPECT_EQ(figure.save(file, options), GetParam());
      EXPECT_EQ(figure.render(format, bytes, options), GetParam());
      EXPECT_EQ(content_of(file), "old");
      EXPECT_EQ(bytes, "");

      // Each writer must also survive the unfinished results of its own phases.
      draw::Meter meter(options);
      draw::Sink sink(meter, [&](std::string_view more) { bytes += more; });
      writer(sink);
      sink.flush();
      EXPECT_EQ(bytes, "");
    }
  }
  EXPECT_EQ(files, 22U);
  EXPECT_EQ(folder.files().size(), files);
}

TEST_P(Stopping, EndsALongFileAtItsNextPiece) {
  const RecordedRoute problem(250);
  const draw::Figure field = draw::of_field(problem.map, problem.field);
  for (const auto& [figure, format] : {std::pair{field, Format::csv},
                                       {field, Format::npy},
                                       {problem.figure(), Format::trace},
                                       {problem.figure(), Format::html}}) {
    Options budgets;
    int pieces = 0;
    const Status status = draw::detail::FigureData::of(figure).write(format, budgets, [&](std::string_view) {
      ++pieces;
      stop(budgets);
    });
    EXPECT_EQ(status, GetParam()) << draw::extension_of(format);
    EXPECT_EQ(pieces, 1);
  }
}

TEST_P(Stopping, EndsABackdrop) {
  const RecordedRoute problem;
  const grid::Reading picture = picture_of_a_room();
  for (const draw::MapView& view : {draw::MapView(problem.map), draw::MapView(picture)})
    expect_cut_short([&](draw::Meter& meter) { return painted_pixels(draw::Scene(view, 100, meter).backdrop()); });
}

TEST_P(Stopping, EndsACentreLine) {
  const grid::Reading picture = picture_of_a_room();
  const grid::Route route = grid::Router(picture.map).route({1, 1}, {38, 38});
  expect_cut_short([&](draw::Meter& meter) { return draw::centre_line(picture.map, route, meter).points.size(); });
}

TEST_P(Stopping, EndsAHeatMap) {
  const RecordedRoute problem;
  expect_cut_short([&](draw::Meter& meter) {
    const draw::Drawing drawing = draw::lay_out_heat_map(problem.map, problem.field, "", meter);
    return painted_pixels(*std::get<draw::Image>(drawing.shapes[0]).bitmap);
  });
}

TEST_P(Stopping, EndsALayoutOfBoardsAndItsPixels) {
  const auto lay_out = [](draw::Meter& meter) { return draw::lay_out_boards(easy_puzzle(), "DRR", "", meter); };
  expect_cut_short([&](draw::Meter& meter) { return lay_out(meter).shapes.size(); });
  const Options unlimited;
  draw::Meter free_meter(unlimited);
  const draw::Drawing boards = lay_out(free_meter);
  expect_cut_short([&](draw::Meter& meter) { return painted_pixels(draw::rasterise(boards, meter)); });
}

TEST_P(Stopping, EndsAPng) {
  expect_cut_short([](draw::Meter& meter) {
    draw::Sink sink(meter, {});
    draw::write_png(sink, {10, 10});
    return sink.stopped() ? 0U : 1U;
  });
}

TEST_P(Stopping, EndsAGifAtItsNextFrame) {
  Options budgets;
  draw::Meter meter(budgets);
  draw::Sink sink(meter, [](std::string_view) {});
  std::vector<int> asked;
  const auto frame = [&](int number) {
    asked.push_back(number);
    if (number == 5) stop(budgets);
    return draw::Animation::Frame{{4, 4, "", {draw::Box{0, 0, 2, 2, draw::colour::ink}}}, 1};
  };
  draw::write_gif(sink, {100, frame});
  EXPECT_EQ(asked.back(), 5);
  EXPECT_EQ(meter.stopped(), GetParam());
}

TEST_P(Stopping, EndsAPagesPathAndColumns) {
  const draw::Puzzle puzzle = easy_puzzle();
  const draw::RecordedSolution small = draw::record_small_search(puzzle).value();
  const auto show = [&](draw::Meter& meter) {
    return draw::page_of_solution(puzzle, small.solution, draw::detail::RecordingData::of(small.recording).trace, {},
                                  meter);
  };
  expect_cut_short([&](draw::Meter& meter) { return show(meter).searches.at(0).path.size(); });
  expect_cut_short([&](draw::Meter& meter) {
    const Options unlimited;
    draw::Meter free_meter(unlimited);
    draw::Sink sink(meter, [](std::string_view) {});
    draw::write_html(sink, show(free_meter), "");
    return sink.stopped() ? 0U : 1U;
  });
}

TEST_P(Stopping, EndsEachTrialOfAComparisonAndTheSmallSearch) {
  const draw::Comparison comparison = draw::compare(easy_puzzle(), {.budgets = options, .record = true});
  EXPECT_EQ(comparison.trials.at(0).status, GetParam());
  EXPECT_EQ(comparison.trials.size() == 1, GetParam() == Status::cancelled);
  EXPECT_EQ(comparison.status, GetParam() == Status::cancelled ? Status::cancelled : Status::complete);
  EXPECT_FALSE(draw::record_small_search(easy_puzzle(), options));
}

}  // namespace
}  // namespace fewest::test
