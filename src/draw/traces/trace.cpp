#include "draw/traces/trace.hpp"

#include <algorithm>
#include <unordered_map>

#include "draw/puzzles/playhead.hpp"

namespace fewest::draw {
namespace {

std::u16string key_of(const tiles::Board& board) { return {board.tiles().begin(), board.tiles().end()}; }

// The limits keep the ids far below 2^32.
Trace::Event event_of(EventKind kind, std::uint32_t state, const auto& visit) {
  const auto narrow = [](auto number) { return static_cast<std::uint32_t>(number); };
  return {kind,    visit.backward, state, narrow(visit.id), narrow(visit.predecessor), narrow(visit.probes),
          visit.g, visit.h};
}

// A query that is answered without a search, such as one with a blocked start, may name no algorithm of the engine's.
ShownSearch without_path(std::shared_ptr<const Trace> trace, Method method, const auto& answer) {
  Algorithm algorithm = Algorithm::bfs;
  for (const Algorithm other :
       {Algorithm::dfs, Algorithm::bidirectional, Algorithm::dijkstra, Algorithm::astar, Algorithm::ida})
    if (answer.algorithm == to_string(other)) algorithm = other;
  const VisitedSet set = method.visited == VisitedSet::automatic ? VisitedSet::hashed : method.visited;
  const std::string_view visited = algorithm == Algorithm::ida ? "none" : to_string(set);
  return {std::move(trace), to_string(algorithm), visited, answer.status, static_cast<double>(answer.cost)};
}

// The start's side has the path for as long as each state's predecessor there is the state before it. The two sides
// may overlap, and then the last such place is one that the goal's side has too.
std::size_t meeting_in(const ShownSearch& search) {
  if (search.path.empty()) return 0;
  if (search.algorithm != to_string(Algorithm::bidirectional) || search.trace->is_cut()) return search.path.size() - 1;
  const auto ahead = last_arrivals(*search.trace, search.path, false);
  const auto behind = last_arrivals(*search.trace, search.path, true);
  if (ahead.front() == nullptr) return search.path.size() - 1;  // The recording was not of this search.
  std::size_t place = 0;
  while (place + 1 < ahead.size() && ahead[place + 1] != nullptr && ahead[place + 1]->predecessor == ahead[place]->id)
    ++place;
  while (place > 0 && behind[place] == nullptr) --place;
  return place;
}

}  // namespace

// A trace is cut only between two expansions.
bool Trace::admits(EventKind kind) {
  const bool is_brief = detail_ == Detail::brief;
  const std::size_t event_limit = !is_brief         ? most_events
                                  : boards_.empty() ? most_brief_events
                                                    : most_brief_events_of_boards;
  const bool is_full = events_.size() > event_limit || boards_.size() > (is_brief ? most_brief_tiles : most_tiles);
  if (kind == EventKind::taken && is_full) is_cut_ = true;
  const bool leaves_frontier_alone =
      kind == EventKind::repeated || kind == EventKind::pruned || kind == EventKind::expanded;
  return !is_cut_ && !(is_brief && leaves_frontier_alone);
}

void Trace::add(EventKind kind, const event::Visit<grid::Cell>& visit) {
  if (admits(kind)) events_.push_back(event_of(kind, number_of(visit.state), visit));
}

void Trace::add(EventKind kind, const event::Visit<tiles::Board>& visit) {
  if (!admits(kind)) return;
  const auto [entry, is_new] = numbers_.try_emplace(key_of(visit.state), static_cast<std::uint32_t>(numbers_.size()));
  if (is_new) boards_.insert(boards_.end(), entry->first.begin(), entry->first.end());
  events_.push_back(event_of(kind, entry->second, visit));
}

std::optional<std::uint32_t> Trace::number_of(const tiles::Board& board) const {
  const auto entry = numbers_.find(key_of(board));
  return entry == numbers_.end() ? std::nullopt : std::optional(entry->second);
}

std::vector<const Trace::Event*> last_arrivals(const Trace& trace, std::span<const std::uint32_t> path, bool backward) {
  std::unordered_map<std::uint32_t, std::size_t> places;
  for (std::size_t place = 0; place < path.size(); ++place) places[path[place]] = place;
  std::vector<const Trace::Event*> arrivals(path.size());
  for (const Trace::Event& event : trace.events()) {
    if (event.backward != backward || (event.kind != EventKind::reached && event.kind != EventKind::improved)) continue;
    if (const auto found = places.find(event.state); found != places.end()) arrivals[found->second] = &event;
  }
  return arrivals;
}

ShownSearch show_search(std::shared_ptr<const Trace> trace, Method method, const grid::Route& route, Meter& meter) {
  ShownSearch shown = without_path(std::move(trace), method, route);
  if (meter.alive()) route.for_each_cell([&](grid::Cell cell) { shown.path.push_back(shown.trace->number_of(cell)); });
  shown.meeting = meeting_in(shown);
  return shown;
}

ShownSearch show_search(std::shared_ptr<const Trace> trace, Method method, const Puzzle& puzzle,
                        const tiles::Solution& solution, Meter& meter) {
  ShownSearch shown = without_path(std::move(trace), method, solution);
  shown.boards = shown.trace->boards();
  if (!solution.start) return shown;
  Playhead playhead(puzzle, solution.moves);
  for (int move = 0; move <= playhead.length() && meter.alive(); ++move) {
    const tiles::Board& board = playhead.after(move);
    const std::optional<std::uint32_t> number = shown.trace->number_of(board);
    shown.path.push_back(number.value_or(static_cast<std::uint32_t>(shown.boards.size() / board.tiles().size())));
    if (!number) shown.boards.insert(shown.boards.end(), board.tiles().begin(), board.tiles().end());
  }
  shown.meeting = meeting_in(shown);
  return shown;
}

}  // namespace fewest::draw
