#pragma once

#include <fewest/tiles/review.hpp>
