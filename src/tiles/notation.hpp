#pragma once

#include <fewest/tiles/moves.hpp>
