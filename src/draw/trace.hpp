// The events of one search of the generic engine, kept for showing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <fewest/grid/router.hpp>
#include <fewest/search/events.hpp>
#include <fewest/tiles/solver.hpp>

#include <fewest/search/method.hpp>

namespace fewest::show {

struct Trace {
  // As in fewest/search/events.hpp. A state is a cell in reading order, or a board of `boards`.
  struct Event {
    EventKind what;
    bool backward;
    std::uint32_t state, id, predecessor, probes;
    double g, h;
  };

  Method method{};
  std::vector<Event> events{};
  bool cut = false;  // The search went on past the last event.
  Status status = Status::unreachable;
  std::vector<std::uint32_t> path{};    // The answer's states.
  std::vector<std::uint16_t> boards{};  // Their tiles, one board after another.
};

// An observer that makes a Trace.
class Tracer {
 public:
  static constexpr std::size_t most_events = 3'000'000;
  static constexpr std::size_t most_tiles = 4'000'000;

  // A brief trace has only the events that change the frontier, and at most a quarter as many.
  explicit Tracer(Method method, int map_cols = 0, bool brief = false)
      : trace_{method}, map_cols_(map_cols), brief_(brief) {}

  void operator()(EventKind what, const event::Visit<grid::Cell>& visit) { add(what, visit); }
  void operator()(EventKind what, const event::Visit<tiles::Board>& visit) { add(what, visit); }

  Trace finish(const grid::Route& route);
  Trace finish(const tiles::Solution& solution, tiles::Metric metric);

 private:
  void add(EventKind what, const auto& visit) {
    using enum EventKind;
    if (trace_.cut || (brief_ && (what == repeated || what == pruned || what == expanded))) return;
    // It is cut between two expansions.
    trace_.cut =
        what == taken && (trace_.events.size() > most_events / (brief_ ? 4 : 1) || trace_.boards.size() > most_tiles);
    if (trace_.cut) return;
    const auto narrow = [](auto number) { return static_cast<std::uint32_t>(number); };
    trace_.events.push_back({what, visit.backward, number_of(visit.state), narrow(visit.id), narrow(visit.predecessor),
                             narrow(visit.probes), visit.g, visit.h});
  }

  [[nodiscard]] std::uint32_t number_of(grid::Cell cell) const { return cell.row * map_cols_ + cell.col; }
  std::uint32_t number_of(const tiles::Board& board);

  Trace trace_;
  int map_cols_;
  bool brief_;
  std::map<std::u16string, std::uint32_t> numbers_;
};

}  // namespace fewest::show
