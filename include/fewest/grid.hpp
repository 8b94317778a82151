// Mazes and grid maps: routes, distance fields, and reading them from files.
#pragma once

#include <fewest/grid/field.hpp>
#include <fewest/grid/map.hpp>
#include <fewest/grid/read.hpp>
#include <fewest/grid/router.hpp>
#include <fewest/search/error.hpp>
