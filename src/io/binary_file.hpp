// A binary file, with every access checked against its end.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "io/map_reader.hpp"

namespace fewest::io {

enum class ByteOrder : std::uint8_t { little, big };

// The unsigned number that is stored in at most eight bytes.
inline std::uint64_t number_in(std::string_view bytes, ByteOrder order) {
  assert(bytes.size() <= sizeof(std::uint64_t));
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    number = (number << 8) | static_cast<unsigned char>(bytes[order == ByteOrder::big ? i : bytes.size() - 1 - i]);
  return number;
}

[[noreturn]] inline void refuse_as_cut_short(const Source& source) {
  source.fail(ErrorCode::damaged, "it is cut short: the file ends before its data does");
}

[[noreturn]] inline void refuse_as_damaged(const Source& source, std::string_view cause) {
  source.fail(ErrorCode::damaged, "it is damaged: " + std::string(cause));
}

class BinaryFile {
 public:
  explicit BinaryFile(const Source& source) : source_(source) {}

  void require(std::uint64_t at, std::uint64_t count) const {
    const std::size_t size = source_.bytes().size();
    if (at > size || count > size - at) refuse_as_cut_short(source_);
  }

  [[nodiscard]] std::string_view part(std::uint64_t at, std::uint64_t count) const {
    require(at, count);
    return source_.bytes().substr(static_cast<std::size_t>(at), static_cast<std::size_t>(count));
  }

  // A little-endian number of up to four bytes.
  [[nodiscard]] std::uint32_t little(std::uint64_t at, std::size_t count) const {
    assert(count <= sizeof(std::uint32_t));
    return static_cast<std::uint32_t>(number_in(part(at, count), ByteOrder::little));
  }

 private:
  const Source& source_;
};

}  // namespace fewest::io
