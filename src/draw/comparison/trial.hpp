// An answer as a Trial, and a Trial in words.
#pragma once

#include <functional>
#include <string>

#include <fewest/draw/comparison.hpp>

#include "draw/sink.hpp"

namespace fewest::draw {

// These leave the method out.
Trial trial_of(const MapView& view, const grid::Route& route);
Trial trial_of(const tiles::Solution& solution);

// Whether a budget or a cancel ended it.
bool was_stopped(const Trial& trial);

// "12", "12 (cost 14.5)", "stopped" or "none".
std::string length_in_words(const Trial& trial);

// "Length 12, proven shortest; 80 expanded."
std::string verdict_of(const Trial& trial);

// The recorded searches of a comparison, as the function that writes their page under a title.
struct detail::Race {
  std::function<void(Sink&, const std::string&)> write_page;
};

}  // namespace fewest::draw
