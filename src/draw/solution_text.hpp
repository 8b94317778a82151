// A puzzle's solution as text and as JSON.
#pragma once

#include <span>
#include <string>

#include <fewest/tiles/solver.hpp>

#include "draw/output.hpp"
#include "draw/record.hpp"
#include "tiles/notation.hpp"

namespace fewest::show {

// Why a solution is not a found one.
std::string why_not(const tiles::Solution& solution);

// What was found, in a sentence or two.
std::string verdict_of(const tiles::Solution& solution, const Style& style);

void add_solution(Record& record, const tiles::Solution& solution);
void print_summary(Output& out, const tiles::Solution& solution, tiles::Notation notation, const Style& style);

// A line for the solution, or for each if there are several.
void print_moves(Output& out, const tiles::Solution& solution, tiles::Notation notation);

// Every board from the start to the goal, as the textbook prints them.
void print_boards(Output& out, const tiles::Solution& solution);

std::vector<std::span<const int>> rows_of(const tiles::Board& board);

// Side by side, as many to a line as fit.
void draw_boards(Output& out, std::span<const tiles::Board> boards, const Style& style);

}  // namespace fewest::show
