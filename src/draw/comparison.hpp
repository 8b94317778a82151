// One problem under several methods, as a table, as JSON and as charts.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <fewest/search/method.hpp>
#include "draw/output.hpp"
#include "draw/pictures/chart.hpp"

#include <fewest/search/result.hpp>

namespace fewest::show {

struct Trial {
  Method method;
  Status status;
  Stats stats;
  std::int64_t length;  // These three count only if it found an answer.
  double cost;
  bool optimal;
};

std::string verdict_of(const Trial& trial);

void print_records(Output& out, std::span<const Trial> trials);
void print_tables(Output& out, std::span<const Trial> trials, const Style& style);
std::vector<Chart> charts_of(std::span<const Trial> trials);

}  // namespace fewest::show
