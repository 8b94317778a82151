#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fewest/search/error.hpp>
#include <fewest/search/options.hpp>
#include <fewest/search/result.hpp>
#include <fewest/tiles/board.hpp>

namespace fewest::tiles {

/// What a census counts, and where it keeps its work.
struct CensusSettings {
  Metric metric = Metric::single_tile;
  std::optional<int> depth{};  ///< Count only this far, which a board of any size allows.
  /// A folder to resume from, under any memory budget, and to save in. A census that is stopped saves the depths
  /// that it has finished before it returns. Without a folder, no file is read or written.
  std::filesystem::path checkpoint{};
  double checkpoint_every = 300;  ///< Seconds. With 0 it saves after each depth.
  /// Called with each depth and its count as soon as that is known, the resumed ones first.
  std::function<void(int, std::uint64_t)> on_depth{};
};

/// The answer of census(). If a budget stops it, it holds the depths that were finished.
struct Census {
  Status status = Status::unreachable;
  std::vector<std::uint64_t> counts{};  ///< counts[d] boards are exactly d moves from the goal.
  std::vector<Board> farthest{};        ///< The boards of the last depth, if every board was counted.
  int resumed_at = 0;                   ///< The depth that the checkpoint had reached.
  Stats stats{};
  std::string_view algorithm{};           ///< The name of the method.
  std::vector<std::string> notes{};       ///< For a person: how much memory a refused job needs.
  std::vector<Diagnostic> diagnostics{};  ///< The same as data.

  explicit operator bool() const { return status == Status::complete; }
};

/// How many boards lie at each distance from the goal, by breadth-first search on every core. A job
/// that cannot fit ends at once with Status::memory_limit. Throws Error for a checkpoint that is damaged,
/// in use or for another problem, and std::runtime_error if one cannot be saved.
Census census(const Board& goal, const CensusSettings& settings = {}, const Options& options = {});

}  // namespace fewest::tiles

namespace fewest::platform {
class Communicator;
}

namespace fewest::detail {

// Private to fewest-mpi. A census that is shared among the communicator's ranks. Each of them makes the
// call, with budgets of its own, and has the answer.
tiles::Census distributed_census(platform::Communicator& ranks, const tiles::Board& goal,
                                 const tiles::CensusSettings& settings, const Options& options);

}  // namespace fewest::detail
