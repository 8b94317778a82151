#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace fewest {

/// How a call ended.
enum class Status : std::uint8_t {
  found,
  complete,  ///< A field or a count ran to its end.
  unreachable,
  blocked_start,
  blocked_goal,
  node_limit,
  time_limit,
  memory_limit,
  cancelled,
};

/// The enumerator's name.
constexpr std::string_view to_string(Status status) {
  switch (status) {
    case Status::found: return "found";
    case Status::complete: return "complete";
    case Status::unreachable: return "unreachable";
    case Status::blocked_start: return "blocked_start";
    case Status::blocked_goal: return "blocked_goal";
    case Status::node_limit: return "node_limit";
    case Status::time_limit: return "time_limit";
    case Status::memory_limit: return "memory_limit";
    case Status::cancelled: return "cancelled";
  }
  return {};
}

/// What a call cost. The counts may change from one release to the next.
struct Stats {
  std::uint64_t expanded = 0;   ///< States whose successors were listed.
  std::uint64_t generated = 0;  ///< Successors listed, repeats included.
  std::uint64_t probes = 0;     ///< Comparisons or slots that the visited set needed.
  std::size_t peak_bytes = 0;   ///< The most memory counted against Options::max_memory.
  double seconds = 0;           ///< Wall time for the search and for building its answer.
  double setup_seconds = 0;     ///< Wall time for building or loading tables and indexes.
};

/// The answer of a generic search.
template <class State, class Cost>
struct Result {
  Status status = Status::unreachable;
  Cost cost{};
  bool optimal = false;  ///< No path costs less.
  Stats stats{};
  std::vector<State> path{};  ///< From the start to the goal, both included; empty unless found.

  explicit operator bool() const { return status == Status::found; }
};

}  // namespace fewest
