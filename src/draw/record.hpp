// One JSON object on one line, written as it goes: a route's path may have millions of cells.
#pragma once

#include <concepts>
#include <ranges>
#include <string>
#include <string_view>

#include <fewest/grid/map.hpp>
#include <fewest/search/result.hpp>

#include "draw/output.hpp"

namespace fewest::show {

// A JSON string. Bytes that are not UTF-8 are replaced.
std::string json_string(std::string_view text);

// The same replacement alone.
std::string valid_utf8(std::string_view text);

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

  // The fields that every search record has.
  Record& add_outcome(Status status, std::string_view algorithm, const Stats& stats);

  void end() { out_.write("}\n"); }

 private:
  void begin(std::string_view key) { out_.print("{}\"{}\":", std::exchange(comma_, ","), key); }

  void put(std::string_view text) { out_.write(json_string(text)); }
  void put(std::same_as<bool> auto value) { out_.write(value ? "true" : "false"); }
  void put(double number);
  void put(grid::Cell cell);

  template <std::integral Integer>
    requires(!std::same_as<Integer, bool>)
  void put(Integer number) {
    out_.print("{}", number);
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

}  // namespace fewest::show
