#include "draw/posthoc.hpp"

#include <fmt/format.h>

#include <functional>
#include <map>

namespace fewest::show {
namespace {

constexpr std::string_view opening = R"({"version":"1.4.0",
"views":{"main":[{"$":"rect","x":"${{ $.x }}","y":"${{ $.y }}","width":1,"height":1,"fill":"${{ color[$.type] }}"}]},
"pivot":{"x":"${{ $.x + 0.5 }}","y":"${{ $.y + 0.5 }}","scale":1},
"events":[)";

// The viewer knows a node by its id, and takes a parent of 0 for none. So an id is the state plus one.
class EventWriter {
 public:
  using Place = std::function<std::string(std::uint32_t state, double g)>;

  EventWriter(Output& out, Place place) : out_(out), place_(std::move(place)) { out_.write(opening); }

  void add(std::string_view type, std::uint32_t state, std::uint32_t parent, double g, double h) {
    out_.print(
        "{}\n"
        R"({{"type":"{}","id":{},"pId":{},{},"g":{},"f":{}}})",
        std::exchange(comma_, ","), type, state + 1, parent == state ? "null" : std::to_string(parent + 1),
        place_(state, g), g, g + h);
  }

  void add_search(const Trace& trace) {
    std::array<std::vector<std::uint32_t>, 2> states;  // By side and id.
    for (const Trace::Event& event : trace.events) {
      std::vector<std::uint32_t>& known = states[event.backward ? 1 : 0];
      if (event.what == EventKind::reached) {
        known.resize(event.id);
        known.push_back(event.state);
      }
      const auto add_as = [&](std::string_view type) {
        add(type, event.state, known[event.predecessor], event.g, event.h);
      };
      if (event.what == EventKind::reached)
        add_as(event.id == event.predecessor && !event.backward ? "source" : "generating");
      if (event.what == EventKind::improved) add_as("updating");
      if (event.what == EventKind::taken) add_as("expanding");
      if (event.what == EventKind::expanded) add_as("closing");
    }
    if (trace.path.empty() || trace.cut || trace.events.empty()) return;
    const bool met = trace.method.algorithm == Algorithm::bidirectional;
    const std::size_t moves = trace.path.size() - 1;
    add("end", trace.path.back(), trace.path[moves - std::min<std::size_t>(moves, 1)],
        met ? static_cast<double>(moves) : trace.events.back().g, 0);
  }

  void close() { out_.write("\n]}\n"); }

 private:
  Output& out_;
  Place place_;
  std::string_view comma_;
};

}  // namespace

void write_posthoc(Output& out, const Trace& trace, int map_cols, grid::Cell goal) {
  EventWriter writer(out, [&](std::uint32_t state, double /*g*/) {
    return fmt::format(R"("x":{},"y":{})", state % map_cols, state / map_cols);
  });
  const auto destination = static_cast<std::uint32_t>(goal.row * map_cols + goal.col);
  writer.add("destination", destination, destination, 0, 0);
  writer.add_search(trace);
  writer.close();
}

void write_posthoc(Output& out, const Trace& trace, const Play& play) {
  const std::size_t cells = play.start.tiles().size();
  Playhead playhead(play);
  std::map<double, int> widths;
  std::vector<std::pair<double, int>> places(trace.boards.size() / cells, {-1, 0});
  EventWriter writer(out, [&](std::uint32_t state, double g) {
    if (trace.events.empty())
      return fmt::format(R"("x":{},"y":0,"board":"{}")", g,
                         fmt::join(playhead.after(static_cast<int>(state)).tiles(), " "));
    if (places[state].first < 0) places[state] = {g, widths[g]++};
    return fmt::format(R"("x":{},"y":{},"board":"{}")", places[state].first, places[state].second,
                       fmt::join(std::span(trace.boards).subspan(state * cells, cells), " "));
  });
  writer.add_search(trace);
  const int last =
      trace.events.empty() ? std::min(playhead.length(), static_cast<int>(Tracer::most_tiles / cells)) : -1;
  for (int move = 0; move <= last; ++move)
    writer.add(move == 0                   ? "source"
               : move == playhead.length() ? "end"
                                           : "expanding",
               move, std::max(move - 1, 0), move, playhead.length() - move);
  writer.close();
}

}  // namespace fewest::show
