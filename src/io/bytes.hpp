#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "io/source.hpp"

namespace fewest::io {

inline constexpr std::string_view cut_short = "it is cut short: the file ends before its data does";

// A binary file, with every access checked against its end.
class Bytes {
 public:
  explicit Bytes(const Source& source) : source_(source) {}

  [[nodiscard]] std::string_view part(std::uint64_t at, std::uint64_t count) const {
    const std::string_view all = source_.bytes();
    if (at > all.size() || count > all.size() - at) source_.fail(cut_short);
    return all.substr(at, count);
  }

  // A little-endian number of up to four bytes.
  [[nodiscard]] std::uint32_t little(std::uint64_t at, std::size_t count) const {
    std::uint32_t number = 0;
    for (const std::string_view bytes = part(at, count); count > 0; --count)
      number = number << 8 | static_cast<unsigned char>(bytes[count - 1]);
    return number;
  }

 private:
  const Source& source_;
};

}  // namespace fewest::io
