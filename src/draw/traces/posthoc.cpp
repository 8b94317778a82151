#include "draw/traces/posthoc.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <span>

#include "draw/puzzles/playhead.hpp"

namespace fewest::draw {
namespace {

constexpr std::string_view posthoc_opening = R"({"version":"1.4.0",
"views":{"main":[{"$":"rect","x":"${{ $.x }}","y":"${{ $.y }}","width":1,"height":1,"fill":"${{ color[$.type] }}"}]},
"pivot":{"x":"${{ $.x + 0.5 }}","y":"${{ $.y + 0.5 }}","scale":1},
"events":[)";

// Posthoc's name for an event; empty if it has none.
std::string_view posthoc_type(const Trace::Event& event) {
  switch (event.kind) {
    case EventKind::reached: return event.id == event.predecessor && !event.backward ? "source" : "generating";
    case EventKind::improved: return "updating";
    case EventKind::taken: return "expanding";
    case EventKind::expanded: return "closing";
    default: return {};
  }
}

class PosthocWriter {
 public:
  // Gives the fields that say where a state is drawn.
  using Place = std::function<std::string(std::uint32_t state, double g)>;

  PosthocWriter(Sink& sink, Place place) : sink_(sink), place_(std::move(place)) { sink_.write(posthoc_opening); }

  // The viewer takes a parent of 0 for none, so a node's id is its state plus one. A root is its own parent here.
  void add(std::string_view type, std::uint32_t state, std::uint32_t parent, double g, double h) {
    sink_.write(std::exchange(separator_, ",\n"));
    sink_.print(R"({{"type":"{}","id":{},"pId":{},{},"g":{},"f":{}}})", type, state + 1,
                parent == state ? "null" : std::to_string(parent + 1), place_(state, g), g, g + h);
  }

  void add_search(const ShownSearch& search) {
    const std::vector<Trace::Event>& events = search.trace->events();
    std::array<std::vector<std::uint32_t>, 2> states_by_id;  // Each side of a bidirectional search has its own ids.
    for (const Trace::Event& event : events) {
      if (sink_.stopped()) return;
      std::vector<std::uint32_t>& states = states_by_id[event.backward ? 1 : 0];
      if (event.kind == EventKind::reached) {
        states.resize(event.id);  // Each iteration of IDA* numbers its states afresh.
        states.push_back(event.state);
      }
      const std::string_view type = posthoc_type(event);
      if (!type.empty()) add(type, event.state, states.at(event.predecessor), event.g, event.h);
    }
    if (search.path.empty() || search.trace->is_cut() || events.empty()) return;

    if (search.algorithm == to_string(Algorithm::bidirectional)) join_sides(search);
    const std::size_t moves = search.path.size() - 1;
    add("end", search.path.back(), search.path[moves > 0 ? moves - 1 : 0], search.cost, 0);
  }

  void close() { sink_.write("\n]}\n"); }

 private:
  // The viewer follows each node's latest parent back from the end. On the goal's side those lead to the goal, so every
  // node of the answer is given the one before it.
  void join_sides(const ShownSearch& search) {
    const std::vector<std::uint32_t>& path = search.path;
    const auto ahead = last_arrivals(*search.trace, path, false);
    const auto behind = last_arrivals(*search.trace, path, true);
    const auto g_of = [](const Trace::Event* arrival) { return arrival != nullptr ? arrival->g : 0; };
    const double whole = g_of(ahead[search.meeting]) + g_of(behind[search.meeting]);
    for (std::size_t i = 0; i + 1 < path.size() && !sink_.stopped(); ++i)
      add("updating", path[i], path[i > 0 ? i - 1 : 0], i <= search.meeting ? g_of(ahead[i]) : whole - g_of(behind[i]),
          0);
  }

  Sink& sink_;
  Place place_;
  std::string_view separator_ = "\n";
};

}  // namespace

void write_posthoc(Sink& sink, const ShownSearch& search, std::span<const grid::Cell> goals) {
  const int cols = search.trace->cols;
  PosthocWriter writer(sink, [&](std::uint32_t state, double /*g*/) {
    return fmt::format(R"("x":{},"y":{})", state % cols, state / cols);
  });
  for (const grid::Cell goal : goals)
    writer.add("destination", search.trace->number_of(goal), search.trace->number_of(goal), 0, 0);
  writer.add_search(search);
  writer.close();
}

void write_posthoc(Sink& sink, const ShownSearch& search) {
  struct Spot {
    double depth;
    int place;
  };
  const std::size_t cells = static_cast<std::size_t>(search.trace->rows) * search.trace->cols;
  std::map<double, int> boards_at_depth;
  std::vector<std::optional<Spot>> spots(search.boards.size() / cells);  // A board stays where it was first drawn.
  PosthocWriter writer(sink, [&](std::uint32_t state, double g) {
    if (!spots[state]) spots[state] = Spot{g, boards_at_depth[g]++};
    const auto tiles = std::span(search.boards).subspan(state * cells, cells);
    return fmt::format(R"("x":{},"y":{},"board":"{}")", spots[state]->depth, spots[state]->place,
                       fmt::join(tiles, " "));
  });
  writer.add_search(search);
  writer.close();
}

// The state is the number of moves made.
void write_posthoc(Sink& sink, const Puzzle& puzzle, std::string_view steps) {
  Playhead playhead(puzzle, steps);
  PosthocWriter writer(sink, [&](std::uint32_t state, double g) {
    return fmt::format(R"("x":{},"y":0,"board":"{}")", g,
                       fmt::join(playhead.after(static_cast<int>(state)).tiles(), " "));
  });
  const int length = playhead.length();
  const int last = std::min(length, static_cast<int>(Trace::most_tiles / puzzle.board.tiles().size()));
  writer.add("source", 0, 0, 0, length);
  for (int move = 1; move <= last && !sink.stopped(); ++move)
    writer.add(move == length ? "end" : "expanding", move, move - 1, move, length - move);
  writer.close();
}

}  // namespace fewest::draw
