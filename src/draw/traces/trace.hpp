// The events of one search of the generic engine, kept for the page and for Posthoc.
//
// States are numbered. A cell's number is its place in reading order, and a board's is the order in which it was first
// seen. An event takes 40 bytes, and each distinct board about 4 bytes a tile and 100 more.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fewest/draw/puzzles.hpp>
#include <fewest/grid/router.hpp>
#include <fewest/search/method.hpp>

#include "draw/maps/centre_line.hpp"
#include "draw/sink.hpp"

namespace fewest::draw {

class Trace {
 public:
  // What a browser can step through.
  static constexpr std::size_t most_events = 3'000'000;
  static constexpr std::size_t most_tiles = 4'000'000;

  // Several brief traces share a page. Each has only the events that change the frontier.
  enum class Detail : std::uint8_t { full, brief };
  static constexpr std::size_t most_brief_events = most_events / 4;

  // A lane shows only a sample of a puzzle's tree, and boards hardly deflate.
  static constexpr std::size_t most_brief_events_of_boards = 30'000;
  static constexpr std::size_t most_brief_tiles = 250'000;

  // As event::Visit, with the state's number.
  struct Event {
    EventKind kind;
    bool backward;
    std::uint32_t state, id, predecessor, probes;
    double g, h;
  };

  // The size is that of the map or the board.
  Trace(int height, int width, Detail detail) : rows(height), cols(width), detail_(detail) {}

  const int rows, cols;

  void add(EventKind kind, const event::Visit<grid::Cell>& visit);
  void add(EventKind kind, const event::Visit<tiles::Board>& visit);

  [[nodiscard]] const std::vector<Event>& events() const { return events_; }
  [[nodiscard]] bool is_cut() const { return is_cut_; }  // The search went on past the last event.

  // The tiles of the boards, one board after another.
  [[nodiscard]] const std::vector<std::uint16_t>& boards() const { return boards_; }

  [[nodiscard]] std::uint32_t number_of(grid::Cell cell) const { return cell.row * cols + cell.col; }
  [[nodiscard]] std::optional<std::uint32_t> number_of(const tiles::Board& board) const;

 private:
  [[nodiscard]] bool admits(EventKind kind);

  Detail detail_;
  bool is_cut_ = false;
  std::vector<Event> events_;
  std::vector<std::uint16_t> boards_;
  std::map<std::u16string, std::uint32_t> numbers_;
};

// Has a Router or a Solver report to a new trace.
std::shared_ptr<Trace> attach_trace(Trace::Detail detail, auto& searcher, int rows, int cols) {
  auto trace = std::make_shared<Trace>(rows, cols, detail);
  searcher.observe([trace](EventKind kind, const auto& visit) { trace->add(kind, visit); });
  return trace;
}

// A trace together with the answer that its search gave.
struct ShownSearch {
  std::shared_ptr<const Trace> trace;
  std::string_view algorithm;
  std::string_view visited;
  Status status;
  double cost;
  std::vector<std::uint32_t> path{};  // The answer's states. It is whole even if the trace is cut.
  // The place on the path up to which the start's side found it. In a bidirectional search, the goal's side found the
  // rest.
  std::size_t meeting = 0;
  std::vector<std::uint16_t> boards{};  // The trace's, and then any on the path that it lacks.
  std::optional<RouteLine> line{};      // What is drawn for the path, if that is not its cells.
};

// `method` is the one that was asked for. The answer says which algorithm that came to.
ShownSearch show_search(std::shared_ptr<const Trace> trace, Method method, const grid::Route& route, Meter& meter);
ShownSearch show_search(std::shared_ptr<const Trace> trace, Method method, const Puzzle& puzzle,
                        const tiles::Solution& solution, Meter& meter);

// For each state of a path, the last event on one side that gave it a predecessor; null if there is none.
std::vector<const Trace::Event*> last_arrivals(const Trace& trace, std::span<const std::uint32_t> path, bool backward);

}  // namespace fewest::draw
