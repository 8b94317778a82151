// A comparison as tables and as JSON.
#pragma once

#include <span>

#include <fewest/draw/comparison.hpp>

#include "cli/terminal/output.hpp"

namespace fewest::cli {

void print_records(Output& out, std::span<const draw::Trial> trials);
void print_tables(Output& out, std::span<const draw::Trial> trials);

}  // namespace fewest::cli
