// web/data.js reads what this writes.
#include "draw/page.hpp"

#include "draw/outcome.hpp"

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <new>
#include <numeric>

#include "draw/markup.hpp"

namespace fewest::show {

extern const std::string_view page_template;  // Made by cmake/embed_page.cmake.

namespace {

constexpr int largest_backdrop = 2048;

// The numbers' bytes, deflated, in base 64.
template <class Number>
std::string packed(const std::vector<Number>& numbers) {
  static_assert(std::endian::native == std::endian::little);
  const uLong bytes = numbers.size() * sizeof(Number);
  uLongf size = compressBound(bytes);
  std::string deflated(size, 0);
  if (compress2(reinterpret_cast<Bytef*>(deflated.data()), &size, reinterpret_cast<const Bytef*>(numbers.data()), bytes,
                4) != Z_OK)
    throw std::bad_alloc();
  return base64(std::string_view(deflated).substr(0, size));
}

// Each less the one before, which deflates far better.
std::string packed_differences(std::vector<std::uint32_t> numbers) {
  std::adjacent_difference(numbers.begin(), numbers.end(), numbers.begin());
  return packed(numbers);
}

std::string column(const Trace& trace, auto value_of) {
  std::vector<std::remove_cvref_t<std::invoke_result_t<decltype(value_of), const Trace::Event&>>> values(
      trace.events.size());
  std::ranges::transform(trace.events, values.begin(), value_of);
  if constexpr (std::same_as<decltype(values), std::vector<std::uint32_t>>)
    return packed_differences(std::move(values));
  else
    return packed(values);
}

void add_search(Output& out, const Shown& shown) {
  using Event = Trace::Event;
  const Trace& trace = shown.trace;
  const auto cost = [](double Event::* member) {
    return [=](const Event& event) {
      using enum EventKind;
      return event.what == repeated || event.what == taken || event.what == expanded ? 0 : event.*member;
    };
  };
  Record record(out);
  record.add("algorithm", to_string(trace.method.algorithm)).add("visited", visited_name(trace.method));
  record.add("verdict", shown.verdict).add("cut", trace.cut).add("status", to_string(trace.status));
  record.add("kinds", column(trace, [](const Event& event) {
               return static_cast<std::uint8_t>(static_cast<int>(event.what) + (event.backward ? 8 : 0));
             }));
  record.add("states", column(trace, &Event::state)).add("ids", column(trace, &Event::id));
  record.add("predecessors", column(trace, &Event::predecessor)).add("probes", column(trace, &Event::probes));
  record.add("g", column(trace, cost(&Event::g))).add("h", column(trace, cost(&Event::h)));
  record.add("path", packed_differences(trace.path)).add("boards", packed(trace.boards)).end();
}

void write(Output& out, std::string_view title, std::span<const Shown> searches, auto add_problem) {
  std::string_view rest = page_template;
  const auto write_up_to = [&](std::string_view mark) {
    const std::size_t at = rest.find(mark);
    out.write(rest.substr(0, at));
    rest.remove_prefix(at + mark.size());
  };
  write_up_to("{{title}}");
  out.write(escaped(title));
  write_up_to("{{data}}");

  // A "<" can only be in a string, where its escape means the same and cannot end the script.
  Output data([&](std::string_view text) {
    for (std::size_t at = 0; (at = text.find('<')) != std::string_view::npos; text.remove_prefix(at + 1))
      out.print("{}\\u003c", text.substr(0, at));
    out.write(text);
  });
  data.write("[");
  Record problem(data);
  add_problem(problem.add("title", title));
  problem.end();
  for (const Shown& shown : searches) {
    data.write(",");
    add_search(data, shown);
  }
  data.write("]");
  data.flush();
  out.write(rest);
}

}  // namespace

void write_page(Output& out, const Maze& maze, const Journey& journey, const Units& units,
                std::span<const Shown> searches) {
  const grid::Map& map = maze.reading.map;
  const MazeScene scene(maze, Zoom(map.rows(), map.cols(), largest_backdrop));
  write(out, maze.name, searches, [&](Record& record) {
    record.add("kind", "maze").add("rows", map.rows()).add("cols", map.cols()).add("shrink", scene.zoom.shrink);
    record.add("start", journey.start)
        .add("goal", journey.goal)
        .add("xy", units.xy)
        .add("rooms", maze.reading.in_rooms);
    record.add("backdrop", base64(png_of(scene.backdrop())));
  });
}

void write_page(Output& out, const Play& play, std::string_view verdict, std::span<const Shown> searches) {
  write(out, play.name, searches, [&](Record& record) {
    record.add("kind", "puzzle").add("rows", play.start.shape().rows).add("cols", play.start.shape().cols);
    record.add("start", play.start.tiles()).add("goal", play.goal.tiles()).add("moves", play.moves);
    record.add("runs", play.metric == tiles::Metric::multi_tile).add("verdict", verdict);
  });
}

}  // namespace fewest::show
