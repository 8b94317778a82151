// The public calls, on plain maps and boards as a binding would make them.
#include <algorithm>
#include <cstring>
#include <limits>
#include <set>

#include "helpers/figures.hpp"
#include "helpers/folder.hpp"
#include "helpers/pixels.hpp"

namespace fewest::test {
namespace {

using draw::Format;

bool has(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

TEST(Figure, AFormatIsKnownByTheEndOfAName) {
  EXPECT_EQ(draw::format_of("a/Route.PNG"), Format::png);
  EXPECT_EQ(draw::format_of("a.trace.json"), Format::trace);
  for (const char* name : {"a.json", "png", "a.png/b", ""}) EXPECT_FALSE(draw::format_of(name)) << name;
}

TEST(Figure, ARouteOnAPlainMapIsDrawnOnItsCells) {
  const RecordedRoute problem(5);
  Pixels png = Pixels::in(rendered(problem.figure(), Format::png));
  const std::vector<grid::Cell> cells = problem.route.cells();
  EXPECT_EQ(png.cells_with(route_colour, problem.map.cols()), std::set(cells.begin(), cells.end()));
  EXPECT_EQ(Pixels::in(rendered(problem.figure(), Format::gif)).cols, png.cols);
}

TEST(Figure, AFileHoldsWhatMemoryDoes) {
  const Folder folder;
  const RecordedRoute problem(3);
  for (const Format format : {Format::png, Format::svg, Format::gif, Format::html, Format::trace}) {
    const std::filesystem::path file = folder.path / ("a." + std::string(draw::extension_of(format)));
    ASSERT_EQ(problem.figure().save(file), Status::complete);
    EXPECT_GT(content_of(file).size(), 500U);
    EXPECT_EQ(content_of(file), rendered(problem.figure(), format));
  }
}

TEST(Figure, APageKeepsItsLabelsAsText) {
  const std::string page = rendered(RecordedRoute().figure({"<mark>", "</script><mark>"}), Format::html);
  EXPECT_TRUE(has(page, "<title>&#60;mark&#62;"));
  EXPECT_FALSE(has(page, "<mark>"));
}

TEST(Figure, ALegendHasWhatIsDrawnAndNothingElse) {
  RecordedRoute problem;
  const std::string plain = rendered(problem.figure(), Format::svg);
  for (const char* words : {">start<", ">goal<", ">route<"}) EXPECT_TRUE(has(plain, words)) << words;
  for (const char* words : {">weight<", "nearest", "shortest"}) EXPECT_FALSE(has(plain, words)) << words;

  problem.map.set_weight({1, 1}, 0.25);
  problem.map.set_weight({1, 2}, 40);
  problem.map.set_open({4, 8}, false);
  const grid::Route route = grid::Router(problem.map).nearest({0, 0}, {8, 0});
  const draw::RouteSearch search{.starts = {{0, 0}, {0, 8}}, .goals = {{8, 0}}, .on_shortest = route.cells()};
  const draw::Figure figure = draw::of_route(problem.map, route, {}, search);
  const std::string svg = rendered(figure, Format::svg);
  for (const char* words : {">weight<", ">0.25<", ">40<", "nearest", "shortest"}) EXPECT_TRUE(has(svg, words)) << words;
  const Pixels png = Pixels::in(rendered(figure, Format::png));
  EXPECT_EQ(png.cells_with(start_colour, 9), (std::set<grid::Cell>{{0, 0}, {0, 8}}));
  EXPECT_EQ(png.cells_with(goal_colour, 9), (std::set<grid::Cell>{{3, 0}, {8, 0}}));
}

TEST(Figure, ASmallMazeHasAFrameAndAGrid) {
  const grid::Map map(5, 5);
  Pixels png = Pixels::in(rendered(draw::of_routes(map, {}), Format::png));
  const std::size_t side = png.cols;
  EXPECT_EQ(png.cells[0x262C36].size(), side * side - (side - 4) * (side - 4));
  EXPECT_EQ(png.cells[0xFFFFFF].size(), (side - 8) * (side - 8));
}

TEST(Figure, AHeatMapMarksItsEnds) {
  const grid::Map map(9, 9);
  grid::Field field;
  grid::Router(map).field({{1, 1}, {7, 2}}, field);
  const auto picture = [&] { return Pixels::in(rendered(draw::of_field(map, field), Format::png)); };
  EXPECT_EQ(picture().cells_with(start_colour, 9), (std::set<grid::Cell>{{1, 1}, {7, 2}}));
  grid::Router(map).field_to({4, 4}, field);
  EXPECT_EQ(picture().cells_with(goal_colour, 9), (std::set<grid::Cell>{{4, 4}}));
}

TEST(Figure, LogarithmicBarsHaveAnAxis) {
  const std::string svg = rendered(draw::of_census({.counts = {1, 30, 4500}}, {4, 4}), Format::svg);
  for (const char* tick : {">10<", ">100<", ">1,000<"}) EXPECT_TRUE(has(svg, tick)) << tick;
}

TEST(Figure, AMapFromAPictureInMemoryIsDrawnOverIt) {
  const grid::Reading reading = grid::parse("P2 3 2 255 250 250 250 20 20 250\n", {.wall = "dark", .format = "pixels"});
  const grid::Route route = grid::Router(reading.map).route({0, 0}, {1, 2});
  const int its_walls = 0x141414;
  EXPECT_TRUE(Pixels::in(rendered(draw::of_route(reading, route), Format::png)).cells.contains(its_walls));
  EXPECT_FALSE(Pixels::in(rendered(draw::of_route(reading.map, route), Format::png)).cells.contains(its_walls));
}

TEST(Figure, ManyRoutesTakeColoursByTurnsAndMissingOnesArePassedOver) {
  const RecordedRoute problem;
  const grid::Route other = grid::Router(problem.map).route({8, 8}, {8, 4});
  const std::string svg = rendered(draw::of_routes(problem.map, {{}, problem.route, {}, other}), Format::svg);
  EXPECT_TRUE(has(svg, R"(stroke="#d55e00")") && has(svg, R"(stroke="#56b4e9")"));
  EXPECT_FALSE(has(svg, R"(stroke="#cc79a7")"));
}

TEST(Figure, AFieldIsATableOfDistances) {
  grid::Map map(2, 2);
  map.set_open({1, 0}, false);
  map.set_weight({1, 1}, 2.5);
  grid::Field field;
  grid::Router(map).field({0, 0}, field);
  EXPECT_EQ(rendered(draw::of_field(map, field), Format::csv), "0,1\n,3.5\n");
  const std::string npy = rendered(draw::of_field(map, field), Format::npy);
  ASSERT_EQ(npy.size(), 128U + 4 * 8);
  EXPECT_TRUE(npy.starts_with(std::string("\x93NUMPY\x01\x00\x76\x00{", 11)) && npy[127] == '\n');
  std::array<double, 4> distances{};
  std::memcpy(distances.data(), &npy[128], sizeof distances);
  EXPECT_EQ(distances, (std::array{0.0, 1.0, std::numeric_limits<double>::infinity(), 3.5}));
}

TEST(Figure, CostsAreATableWithARowForEachStart) {
  constexpr double none = std::numeric_limits<double>::infinity();
  const grid::Map map(2, 2);
  grid::Costs costs{.status = Status::complete, .rows = 2, .cols = 3, .values = {0, 1.5, none, none, 4, 5}};
  EXPECT_EQ(rendered(draw::of_costs(map, costs), Format::csv), "0,1.5,\n,4,5\n");
  const std::string npy = rendered(draw::of_costs(map, costs), Format::npy);
  ASSERT_EQ(npy.size(), 128U + 6 * 8);
  EXPECT_TRUE(has(npy, "'shape': (2, 3)"));
  std::vector<double> saved(6);
  std::memcpy(saved.data(), &npy[128], npy.size() - 128);
  EXPECT_EQ(saved, costs.values);

  EXPECT_EQ(refusal_of([&] { rendered(draw::of_costs(map, costs), Format::png); }), ErrorCode::unsupported);
  costs.values.pop_back();
  EXPECT_EQ(refusal_of([&] { draw::of_costs(map, costs); }), ErrorCode::mismatch);
  costs.status = Status::time_limit;
  EXPECT_EQ(refusal_of([&] { draw::of_costs(map, costs); }), ErrorCode::invalid_argument);
}

TEST(Figure, ASolutionIsShownWithOrWithoutItsSearch) {
  const draw::Puzzle puzzle = easy_puzzle();
  const std::optional<draw::RecordedSolution> small = draw::record_small_search(puzzle);
  ASSERT_TRUE(small);
  EXPECT_EQ(small->solution.algorithm, "bfs");
  EXPECT_TRUE(
      has(rendered(draw::of_solution(puzzle, small->solution, {}, small->recording), Format::trace), "closing"));
  const std::string alone = rendered(draw::of_solution(puzzle, small->solution), Format::trace);
  EXPECT_TRUE(has(alone, R"("type":"end")") && !has(alone, "closing"));

  std::vector<tiles::Board> taken;
  small->recording.replay([&](EventKind kind, const event::Visit<tiles::Board>& visit) {
    if (kind == EventKind::taken) taken.push_back(visit.state);
  });
  ASSERT_EQ(taken.size(), small->solution.stats.expanded + 1);
  EXPECT_EQ(taken.front(), puzzle.board);
  EXPECT_EQ(taken.back(), puzzle.goal);
}

TEST(Figure, TheSmallSearchIsTheFirstThatFits) {
  EXPECT_EQ(draw::record_small_search(easy_puzzle(), {.max_nodes = 5}).value().solution.algorithm, "astar");
  EXPECT_FALSE(draw::record_small_search(easy_puzzle(), {.max_nodes = 1}));
}

TEST(Figure, ARecordingKeepsOnlyWhatItsFormatsNeed) {
  const grid::Map map(5, 5);
  const draw::Recording recording(map, {}, {}, {Format::gif});
  grid::Router router(map);
  router.observe(recording);
  const draw::Figure figure = draw::of_route(map, router.route({0, 0}, {4, 4}), {}, {.recording = recording});
  EXPECT_EQ(recording.size(), 0U);
  EXPECT_TRUE(rendered(figure, Format::gif).starts_with("GIF89a"));
  EXPECT_EQ(refusal_of([&] { rendered(figure, Format::html); }), ErrorCode::unsupported);
}

TEST(Figure, AnAnswerToAnotherProblemIsRefused) {
  const RecordedRoute problem;
  const grid::Map smaller(3, 3);
  const grid::Map empty;
  const tiles::Solution solution = tiles::Solver({3, 3}).solve(easy_puzzle().board);
  EXPECT_EQ(refusal_of([&] { draw::of_route(smaller, problem.route); }), ErrorCode::outside_map);
  EXPECT_EQ(refusal_of([&] { draw::of_routes(smaller, {problem.route}); }), ErrorCode::outside_map);
  EXPECT_EQ(refusal_of([&] { draw::of_route(smaller, {}, {}, {.goals = {{3, 0}}}); }), ErrorCode::outside_map);
  EXPECT_EQ(refusal_of([&] { draw::of_route(empty, {}); }), ErrorCode::invalid_argument);
  EXPECT_EQ(refusal_of([&] { draw::of_route(smaller, {}, {}, {.recording = problem.recording}); }),
            ErrorCode::mismatch);
  EXPECT_EQ(refusal_of([&] { draw::of_field(smaller, problem.field); }), ErrorCode::mismatch);
  EXPECT_EQ(refusal_of([&] { draw::of_field(smaller, {}); }), ErrorCode::invalid_argument);
  EXPECT_EQ(refusal_of([&] { draw::of_solution({easy_puzzle().goal.example()}, solution); }), ErrorCode::mismatch);
  EXPECT_EQ(refusal_of([&] { draw::of_solution(easy_puzzle(), solution, {}, problem.recording); }),
            ErrorCode::mismatch);
  grid::Router router(problem.map);
  router.observe(draw::Recording(smaller));
  EXPECT_EQ(refusal_of([&] { router.route({0, 0}, {8, 8}); }), ErrorCode::mismatch);
}

TEST(Figure, AFileThatCannotBeMadeIsAnError) {
  const Folder folder;
  const RecordedRoute problem;
  for (const char* name : {"a.csv", "a.bmp"})
    EXPECT_EQ(refusal_of([&] { return problem.figure().save(folder.path / name); }), ErrorCode::unsupported);
  EXPECT_EQ(refusal_of([&] { return problem.figure().save(folder.path / "absent/a.png"); }), ErrorCode::unwritable);
  EXPECT_TRUE(folder.files().empty());
}

TEST(Comparison, EveryProvenTrialAgreesAndDijkstraRunsOnlyWhereCostsDiffer) {
  RecordedRoute problem(5);
  const auto has_dijkstra = [](const draw::Comparison& comparison) {
    return std::ranges::count(comparison.trials, Method{Algorithm::dijkstra, VisitedSet::hashed}, &draw::Trial::method);
  };
  const draw::CompareSettings settings{.budgets = {.max_nodes = 10'000}};
  EXPECT_FALSE(has_dijkstra(draw::compare(problem.map, {}, {0, 0}, {4, 0}, settings)));
  problem.map.set_weight({2, 4}, 3);
  const draw::Comparison weighted = draw::compare(problem.map, {}, {0, 0}, {4, 0}, settings);
  EXPECT_TRUE(has_dijkstra(weighted));
  EXPECT_EQ(std::ranges::count(weighted.trials, true, &draw::Trial::compares_visited_sets), 4);
  EXPECT_GE(std::ranges::count(weighted.trials, true, &draw::Trial::optimal), 3);
  for (const draw::Trial& trial : weighted.trials) EXPECT_TRUE(!trial.optimal || trial.cost == 14);
  EXPECT_EQ(refusal_of([&] { rendered(draw::of_comparison(weighted), Format::html); }), ErrorCode::unsupported);
}

TEST(Comparison, ATrialThatMeetsABudgetIsChartedAsStopped) {
  const draw::Comparison comparison = draw::compare(easy_puzzle(), {.budgets = {.max_nodes = 5}});
  EXPECT_EQ(comparison.status, Status::complete);
  EXPECT_TRUE(has(rendered(draw::of_comparison(comparison), Format::svg), "5, stopped"));
}

TEST(Figure, AnAnyAngleRouteThatEndsShortOfItsGoalSaysSo) {
  grid::Map map(3, 5);
  map.fill_open({{0, 3}, 3, 1}, false);
  const auto svg_to = [&](grid::Cell goal) {
    return rendered(draw::of_any_angle_route(map, grid::AnyAngleRouter(map).nearest({0, 0}, goal)), draw::Format::svg);
  };
  EXPECT_NE(svg_to({1, 4}).find("nearest"), std::string::npos);
  EXPECT_EQ(svg_to({1, 2}).find("nearest"), std::string::npos);
}

}  // namespace
}  // namespace fewest::test
