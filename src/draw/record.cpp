#include "draw/record.hpp"

#include <fmt/compile.h>

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

namespace fewest::show {

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string valid_utf8(std::string_view text) { return nlohmann::json::parse(json_string(text)); }

Record& Record::add_outcome(Status status, std::string_view algorithm, const Stats& stats) {
  add("status", to_string(status)).add("algorithm", algorithm).begin("stats");
  out_.print(R"({{"expanded":{},"generated":{},"seconds":{:.9f},"setup_seconds":{:.9f}}})", stats.expanded,
             stats.generated, stats.seconds, stats.setup_seconds);
  return *this;
}

void Record::put(double number) {
  if (!std::isfinite(number)) return out_.write("null");
  out_.print("{}", number);
}

void Record::put(grid::Cell cell) {
  std::array<char, 32> text{};
  out_.write({text.data(), fmt::format_to(text.data(), FMT_COMPILE("[{},{}]"), cell.row, cell.col)});
}

}  // namespace fewest::show
