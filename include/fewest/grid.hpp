// Mazes and grid maps: routes and distance fields, in fewest::grid. Reading them from files needs fewest::io too.
#pragma once

#include <fewest/grid/any_angle.hpp>
#include <fewest/grid/array.hpp>
#include <fewest/grid/field.hpp>
#include <fewest/grid/generate.hpp>
#include <fewest/grid/index.hpp>
#include <fewest/grid/job.hpp>
#include <fewest/grid/map.hpp>
#include <fewest/grid/position.hpp>
#include <fewest/grid/read.hpp>
#include <fewest/grid/router.hpp>
#include <fewest/grid/rules.hpp>
#include <fewest/search/error.hpp>
#include <fewest/system.hpp>
