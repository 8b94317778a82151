// Words for what all commands have in common.
#pragma once

#include <string>
#include <string_view>

#include <fewest/search/error.hpp>
#include <fewest/search/result.hpp>

namespace fewest::cli {

// The whole message, with each remedy spelt as a flag.
std::string message_of(const Diagnostic& diagnostic);

// Why there is no answer; empty if there is one.
std::string_view why_not(Status status);

// With a capital and a full stop.
std::string sentence(std::string_view words);

// "Method jps: 12 expanded in 3 µs."
std::string effort(std::string_view algorithm, const Stats& stats);

// A cost without needless digits.
std::string cost_text(double cost);

}  // namespace fewest::cli
