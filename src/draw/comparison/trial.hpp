// An answer as a Trial, and a Trial in words.
#pragma once

#include <string>

#include <fewest/draw/comparison.hpp>

namespace fewest::draw {

// These leave the method out.
Trial trial_of(const MapView& view, const grid::Route& route);
Trial trial_of(const tiles::Solution& solution);

// Whether a budget or a cancel ended it.
bool was_stopped(const Trial& trial);

// "12", "12 (cost 14.5)", "stopped" or "none".
std::string length_in_words(const Trial& trial);

// "Length 12, proven shortest"
std::string outcome_of(const Trial& trial);

// "Length 12, proven shortest; 80 expanded."
std::string verdict_of(const Trial& trial);

// The same, and what else became of the answer: that it ends short of the goal, or is the best that is known.
std::string outcome_of(const MapView& view, const grid::Route& route);
std::string verdict_of(const MapView& view, const grid::Route& route);
std::string verdict_of(const grid::AnyAngleRoute& route);
std::string verdict_of(const tiles::Solution& solution);

}  // namespace fewest::draw
