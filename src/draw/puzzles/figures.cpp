// A solution with its search, and a census.
#include <algorithm>
#include <memory>

#include <fewest/draw/puzzles.hpp>
#include <fewest/search/error.hpp>

#include "draw/charts/chart.hpp"
#include "draw/figure_data.hpp"
#include "draw/page/page.hpp"
#include "draw/puzzles/boards.hpp"
#include "draw/traces/posthoc.hpp"
#include "draw/traces/recording_data.hpp"
#include "support/words.hpp"

namespace fewest::draw {
namespace {

void require_solution_of(const Puzzle& puzzle, const tiles::Solution& solution) {
  if (puzzle.board.shape() != puzzle.goal.shape())
    throw Error(ErrorCode::mismatch, "the board and its goal differ in shape");
  tiles::Board board = puzzle.board;
  const bool are_legal = std::ranges::all_of(solution.moves, [&](char step) { return board.slide(step) != 0; });
  if (!are_legal || (solution.start && *solution.start != puzzle.board))
    throw Error(ErrorCode::mismatch, "the solution is for another board");
}

}  // namespace

Figure of_solution(const Puzzle& puzzle, const tiles::Solution& solution, const Labels& labels,
                   const std::optional<Recording>& recording) {
  require_solution_of(puzzle, solution);
  const detail::RecordingData* const recorded = recording ? &detail::RecordingData::of(*recording) : nullptr;
  if (recorded != nullptr && !recorded->is_for(puzzle.board.shape()))
    throw Error(ErrorCode::mismatch, "the recording is for another problem");

  const auto kept = std::make_shared<const tiles::Solution>(solution);
  const std::shared_ptr<const Trace> trace = recorded != nullptr && recording->size() > 0 ? recorded->trace : nullptr;
  const Method method = recorded != nullptr ? recorded->method : Method{};
  detail::FigureData figure{"a solution"};
  figure.add_still([=](Meter& meter) { return lay_out_boards(puzzle, kept->moves, labels.title, meter); });
  figure.writers[Format::gif] = [=](Sink& sink) { write_sliding_gif(sink, puzzle, kept->moves); };
  figure.writers[Format::html] = [=](Sink& sink) {
    Page page = page_of_solution(puzzle, *kept, trace, method, sink.meter());
    if (!labels.caption.empty()) page.verdict = labels.caption;
    write_html(sink, page, labels.title);
  };
  figure.writers[Format::trace] = [=](Sink& sink) {
    if (!trace) return write_posthoc(sink, puzzle, kept->moves);
    write_posthoc(sink, show_search(trace, method, puzzle, *kept, sink.meter()));
  };
  return detail::FigureData::make(std::move(figure));
}

// The counts of a census that was cut off grow by a factor with each depth, so they get a logarithmic scale.
Figure of_census(const tiles::Census& census, tiles::Shape shape, const Labels& labels) {
  Chart chart{.heading = fmt::format("{}x{} boards at each depth", shape.rows, shape.cols),
              .bars = {},
              .logarithmic = census.farthest.empty()};
  for (std::size_t depth = 0; depth < census.counts.size(); ++depth) {
    const std::uint64_t count = census.counts[depth];
    chart.bars.push_back({std::to_string(depth), static_cast<double>(count), support::grouped(count)});
  }
  detail::FigureData figure{"a census"};
  figure.add_still([=](Meter&) { return lay_out_charts(labels.title, {chart}); });
  return detail::FigureData::make(std::move(figure));
}

}  // namespace fewest::draw
