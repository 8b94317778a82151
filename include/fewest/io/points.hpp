#pragma once

#include <vector>

#include <fewest/grid/map.hpp>
#include <fewest/grid/rules.hpp>
#include <fewest/io/coordinates.hpp>
#include <fewest/io/input.hpp>
#include <fewest/search/error.hpp>
#include <fewest/search/options.hpp>
#include <fewest/search/result.hpp>

namespace fewest::io {

/// What a file of points holds.
struct Points {
  Status status = Status::complete;         ///< Or the budget that stopped the reading, which leaves the rest empty.
  std::vector<grid::Cell> cells{};          ///< On the map, in the file's order, with any that are repeated or blocked.
  std::vector<Diagnostic> diagnostics{};    ///< Warnings, such as of the points that are blocked.
  std::vector<grid::Position> positions{};  ///< The same points, with any fractions that read_positions() has kept.
};

/// Reads one place on each line. A heading such as "id,x,y" says which columns hold it, and overrules the order of
/// the axes. The rules are the Router's, and serve only to warn of points that they block or snap. Throws Error if
/// the input cannot be read, has no point, or has any bad line, since leaving one out would renumber the rest.
Points read_points(const Input& input, const Coordinates& coordinates, const grid::Rules& rules = {},
                   const Options& budgets = {});

/// The same for an AnyAngleRouter. Places may have fractions of a cell, and the cells are those that hold them.
Points read_positions(const Input& input, const Coordinates& coordinates, const grid::Rules& rules = {},
                      const Options& budgets = {});

}  // namespace fewest::io
