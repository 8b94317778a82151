// The container for a page's data: arrays of little-endian numbers, then JSON that refers to them, and last the
// JSON's length in four bytes. Each array begins at a multiple of 8 bytes, so that the page can use it where it lies.
#pragma once

#include <bit>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <numeric>
#include <span>
#include <string_view>
#include <vector>

#include "draw/maps/centre_line.hpp"
#include "draw/sink.hpp"

namespace fewest::draw {

using Json = nlohmann::json;

class PageArchive {
 public:
  explicit PageArchive(Sink& sink) : sink_(sink) {}

  [[nodiscard]] Meter& meter() const { return sink_.meter(); }

  // Each writes an array, and returns what stands for it in the JSON.
  Json array(std::span<const std::uint8_t> numbers) { return add("u8", numbers); }
  Json array(std::span<const std::uint16_t> numbers) { return add("u16", numbers); }
  Json array(std::span<const double> numbers) { return add("f64", numbers); }

  // These are stored as each number less the one before, which deflates far better.
  Json array(std::vector<std::uint32_t> numbers) {
    std::adjacent_difference(numbers.begin(), numbers.end(), numbers.begin());
    return add<std::uint32_t>("differences", numbers);
  }

  void close(const Json& json) {
    const std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
    const auto length = static_cast<std::uint32_t>(text.size());
    write(text);
    write({reinterpret_cast<const char*>(&length), sizeof length});
  }

 private:
  static_assert(std::endian::native == std::endian::little);

  template <class Number>
  Json add(const char* type, std::span<const Number> numbers) {
    write(std::string(-written_ % sizeof(double), '\0'));
    Json reference{{"array", type}, {"at", written_}, {"length", numbers.size()}};
    write({reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()});
    return reference;
  }

  // A piece at a time, so that the meter is heard.
  void write(std::string_view bytes) {
    written_ += bytes.size();
    for (std::size_t at = 0; at < bytes.size() && !sink_.stopped(); at += Sink::piece_bytes)
      sink_.write(bytes.substr(at, Sink::piece_bytes));
  }

  Sink& sink_;
  std::size_t written_ = 0;
};

Json json_of_line(const RouteLine& line);

}  // namespace fewest::draw
