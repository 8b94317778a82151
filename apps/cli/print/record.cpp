#include "cli/print/record.hpp"

#include <fmt/compile.h>

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include <fewest/io.hpp>

namespace fewest::cli {

Record& Record::add_outcome(Status status, std::string_view algorithm, const Stats& stats) {
  add("status", to_string(status)).add("algorithm", algorithm).begin("stats");
  out_.print(R"({{"expanded":{},"generated":{},"seconds":{:.9f},"setup_seconds":{:.9f}}})", stats.expanded,
             stats.generated, stats.seconds, stats.setup_seconds);
  return *this;
}

Record& Record::add_diagnostic(const Diagnostic& diagnostic) {
  add("code", to_string(diagnostic.code));
  if (!diagnostic.file.empty()) add("file", diagnostic.file);
  if (diagnostic.line > 0) add("line", diagnostic.line);
  if (!diagnostic.remedies.empty()) add("remedies", diagnostic.remedies);
  return *this;
}

void Record::begin(std::string_view key) {
  out_.write(std::exchange(comma_, ","));
  out_.write("\"");
  out_.write(key);
  out_.write("\":");
}

void Record::put(std::string_view text) {
  if (is_plain(text) && text.find_first_of("\"\\\n") == std::string_view::npos) {
    out_.write("\"");
    out_.write(text);
    return out_.write("\"");
  }
  // JSON allows some characters that are not safe on a terminal. Output would replace them, so they are escaped here.
  const bool only_ascii = io::printable(text) != text;
  out_.write(nlohmann::json(text).dump(-1, ' ', only_ascii, nlohmann::json::error_handler_t::replace));
}

void Record::put(double number) {
  if (!std::isfinite(number)) return out_.write("null");
  out_.print("{}", number);
}

void Record::put(grid::Cell cell) {
  std::array<char, 32> text{};  // Room for any two ints.
  out_.write({text.data(), fmt::format_to(text.data(), FMT_COMPILE("[{},{}]"), cell.row, cell.col)});
}

void Record::put(grid::Position position) { out_.print("[{},{}]", position.row, position.col); }

void Record::put(const Remedy& remedy) {
  Record inner(out_);
  inner.add("option", remedy.option);
  if (!remedy.value.empty()) inner.add("value", remedy.value);
  if (!remedy.purpose.empty()) inner.add("purpose", remedy.purpose);
  if (remedy.leave_out) inner.add("leave_out", true);
  out_.write("}");
}

}  // namespace fewest::cli
