// Words for what all searches have in common.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include <fewest/search/method.hpp>
#include <fewest/search/result.hpp>

#include "support/words.hpp"

namespace fewest::show {

inline std::string_view why_not(Status status) {
  switch (status) {
    case Status::unreachable: return "there is no route from the start to the goal";
    case Status::blocked_start: return "the start is blocked";
    case Status::blocked_goal: return "the goal is blocked";
    case Status::node_limit: return "stopped at the node budget (--max-nodes)";
    case Status::time_limit: return "stopped at the time budget (--max-time)";
    case Status::memory_limit: return "stopped at the memory budget (--max-memory)";
    case Status::cancelled: return "cancelled";
    default: return {};
  }
}

// The visited set that a method uses on a maze or a puzzle.
inline std::string_view visited_name(Method method) {
  if (method.algorithm == Algorithm::ida || method.algorithm == Algorithm::automatic) return "none";
  return to_string(method.visited == VisitedSet::automatic ? VisitedSet::hashed : method.visited);
}

// As a sentence.
inline std::string sentence(std::string_view words) {
  std::string text = fmt::format("{}.", words);
  if (text[0] >= 'a' && text[0] <= 'z') text[0] -= 'a' - 'A';
  return text;
}

inline std::string effort(std::string_view algorithm, const Stats& stats) {
  std::string text = fmt::format("Method {}: {} expanded in {}", algorithm, support::grouped(stats.expanded),
                                 support::in_time(stats.seconds));
  if (stats.setup_seconds >= 1e-3) text += fmt::format(", after {} of set-up", support::in_time(stats.setup_seconds));
  return text + ".";
}

}  // namespace fewest::show
