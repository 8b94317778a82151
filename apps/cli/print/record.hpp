// One JSON object on one line, written as it goes: a route's path may have millions of cells.
#pragma once

#include <fmt/format.h>

#include <concepts>
#include <ranges>
#include <span>
#include <string>
#include <string_view>

#include <fewest/grid/read.hpp>
#include <fewest/search/error.hpp>
#include <fewest/search/result.hpp>

#include "cli/terminal/output.hpp"

namespace fewest::cli {

class Record {
 public:
  explicit Record(Output& out) : out_(out) { out_.write("{"); }

  Record& add(std::string_view key, const auto& value) {
    begin(key);
    put(value);
    return *this;
  }

  // A list whose items `produce(add_item)` supplies one by one.
  Record& add_list(std::string_view key, auto produce) {
    begin(key);
    put_list(produce);
    return *this;
  }

  // A list of a map's cells or positions, as its file counts them.
  Record& add_places(std::string_view key, std::span<const grid::Position> positions,
                     const grid::Reading& /*reading*/) {
    return add(key, positions);
  }
  Record& add_places(std::string_view key, std::span<const grid::Cell> cells, const grid::Reading& reading) {
    return add_list(key, [&](auto add_item) {
      for (const grid::Cell cell : cells) add_item(reading.to_file(cell));
    });
  }

  // The fields that every search record has.
  Record& add_outcome(Status status, std::string_view algorithm, const Stats& stats);

  // The fields that say what is wrong, and what would settle it.
  Record& add_diagnostic(const Diagnostic& diagnostic);

  void end() { out_.write("}\n"); }

 private:
  void begin(std::string_view key);

  void put(std::string_view text);  // Bytes that are not UTF-8 are replaced.
  void put(std::same_as<bool> auto value) { out_.write(value ? "true" : "false"); }
  void put(double number);
  void put(grid::Cell cell);
  void put(grid::Position position);
  void put(const Remedy& remedy);

  template <std::integral Integer>
    requires(!std::same_as<Integer, bool>)
  void put(Integer number) {
    const fmt::format_int digits(number);
    out_.write({digits.data(), digits.size()});
  }

  template <std::ranges::range Range>
    requires(!std::convertible_to<const Range&, std::string_view>)
  void put(const Range& items) {
    put_list([&](auto add_item) {
      for (const auto& item : items) add_item(item);
    });
  }

  void put_list(auto produce) {
    std::string_view comma;
    out_.write("[");
    produce([&](const auto& item) {
      out_.write(std::exchange(comma, ","));
      put(item);
    });
    out_.write("]");
  }

  Output& out_;
  std::string_view comma_;
};

}  // namespace fewest::cli
