// Reading maps, boards, moves, queries and points from files, pipes and text, in the units that their users count in.
#pragma once

#include <fewest/io/boards.hpp>
#include <fewest/io/coordinates.hpp>
#include <fewest/io/input.hpp>
#include <fewest/io/maps.hpp>
#include <fewest/io/points.hpp>
#include <fewest/io/printable.hpp>
#include <fewest/io/queries.hpp>
#include <fewest/search/error.hpp>
