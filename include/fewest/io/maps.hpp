#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <fewest/grid/read.hpp>
#include <fewest/io/coordinates.hpp>
#include <fewest/io/input.hpp>
#include <fewest/search/error.hpp>

namespace fewest::io {

/// Reads a maze or map in any format of docs/formats.md. Throws Error.
grid::Reading read_map(const Input& input, const grid::ReadOptions& options = {});

/// One maze of many, or else what is wrong with it.
struct MapEntry {
  std::optional<grid::Reading> reading{};
  std::optional<Diagnostic> error{};
};

/// Reads each maze of an input that has several, such as a contest's. A bad maze spoils no other.
class MapReader {
 public:
  /// Reads to the end of the input, and finds the mazes. The options' budgets are for that, and again for each call
  /// of next(). Throws Error.
  explicit MapReader(const Input& input, const grid::ReadOptions& options = {});
  MapReader(MapReader&&) noexcept;
  MapReader& operator=(MapReader&&) noexcept;
  ~MapReader();

  /// The next maze, or nothing when reading has ended.
  std::optional<MapEntry> next();

  /// `complete`, unless a budget has ended the reading.
  [[nodiscard]] Status status() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Where to look for an end that the user does not give.
enum class DefaultEnds : std::uint8_t {
  route,     ///< The file's; or else the top left or bottom right corner, if the other end is known.
  field,     ///< The file's.
  textbook,  ///< The file's marks; or else those corners, even if they are blocked.
};

/// The ends that a user asks for, each as Coordinates::cells_named() takes it.
struct EndOptions {
  std::vector<std::string> from{};
  std::vector<std::string> to{};
  DefaultEnds defaults = DefaultEnds::route;
};

/// The map's cells to start from, and to go to. There is at least one: otherwise they throw Error.
std::vector<grid::Cell> starts_of(const Coordinates& coordinates, const EndOptions& options = {});
std::vector<grid::Cell> goals_of(const Coordinates& coordinates, const EndOptions& options = {});

/// Both for an AnyAngleRouter, with the fractions of any places that were given.
struct EndPositions {
  std::vector<grid::Position> starts{};
  std::vector<grid::Position> goals{};
  std::vector<Diagnostic> diagnostics{};  ///< Warnings, besides those of warnings_for().
};
EndPositions end_positions_of(const Coordinates& coordinates, const EndOptions& options = {});

/// A warning for each of the given ends that is not used as it was given. That is a pixel outside the outer
/// wall of a picture's maze, for which the nearest gap stands.
std::vector<Diagnostic> warnings_for(const Coordinates& coordinates, const EndOptions& options);

/// For a query from `start` to `goal` that ended with `status` under these rules: what may be why it has no
/// route, and the option that would change that. It is empty if nothing suggests a cause.
std::vector<Diagnostic> advice_for(const grid::Reading& reading, Status status, grid::Cell start, grid::Cell goal,
                                   const grid::Rules& rules = {});

}  // namespace fewest::io
