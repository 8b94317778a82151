// Pictures, animations, pages and traces of answers, and comparisons of methods. Link fewest::draw.
#pragma once

#include <fewest/draw/comparison.hpp>
#include <fewest/draw/figure.hpp>
#include <fewest/draw/maps.hpp>
#include <fewest/draw/puzzles.hpp>
#include <fewest/draw/recording.hpp>
