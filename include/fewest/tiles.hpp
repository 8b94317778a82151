// Sliding puzzles: boards, their optimal solutions, their census, and reading them from text.
#pragma once

#include <fewest/search/error.hpp>
#include <fewest/tiles/board.hpp>
#include <fewest/tiles/census.hpp>
#include <fewest/tiles/check.hpp>
#include <fewest/tiles/generate.hpp>
#include <fewest/tiles/moves.hpp>
#include <fewest/tiles/partial_goal.hpp>
#include <fewest/tiles/read.hpp>
#include <fewest/tiles/solver.hpp>
#include <fewest/tiles/tables.hpp>
