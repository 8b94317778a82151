// Values as bytes in memory, with a version and a checksum. docs/stored-files.md gives the layout.
//
// A Packer and an Unpacker are called alike, so one function lists a struct's members for both:
//
//   void transfer(auto& archive, Point& point) { archive(point.x, point.y); }
//
// It must be declared in this namespace.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <fewest/search/error.hpp>

#include "support/store.hpp"

namespace fewest::support {

template <class T>
concept scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

// Every scalar takes eight bytes, whatever its width on this machine.
template <scalar T>
using Widened = std::conditional_t<std::is_floating_point_v<T>, double, std::int64_t>;

// A count, which a Packer writes and an Unpacker reads.
std::size_t transfer_count(auto& archive, std::size_t count) {
  archive(count);
  return count;
}

void transfer(auto& archive, std::string& text) {
  text.resize(transfer_count(archive, text.size()));
  archive.raw(std::span(text));
}

template <class T>
void transfer(auto& archive, std::vector<T>& items) {
  items.resize(transfer_count(archive, items.size()));
  if constexpr (scalar<T>) {
    archive.raw(std::span(items));
  } else {
    for (T& item : items) archive(item);
  }
}

template <class T>
void transfer(auto& archive, std::optional<T>& item) {
  if (transfer_count(archive, item ? 1 : 0) == 0) return;
  if (!item) item.emplace();
  archive(*item);
}

template <class First, class Second>
void transfer(auto& archive, std::pair<First, Second>& pair) {
  archive(pair.first, pair.second);
}

class Packer {
 public:
  Packer(std::string_view label, int version) { (*this)(std::string(label), version); }

  void operator()(const auto&... values) { (put(values), ...); }

  template <class T>
  void raw(std::span<T> items) {
    bytes_.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
  }

  std::string finish() && {
    put(digest(std::as_bytes(std::span(bytes_)), 0));
    return std::move(bytes_);
  }

 private:
  template <class T>
  void put(const T& value) {
    if constexpr (scalar<T>) {
      const auto wide = static_cast<Widened<T>>(value);
      raw(std::span(&wide, 1));
    } else {
      transfer(*this, const_cast<T&>(value));  // With a Packer it changes nothing.
    }
  }

  std::string bytes_;
};

class Unpacker {
 public:
  // Throws Error unless a Packer made the bytes with this label and version.
  Unpacker(std::string_view bytes, std::string_view label, int version) : rest_(bytes) {
    std::uint64_t checksum = 0;
    const std::size_t body = bytes.size() - std::min(bytes.size(), sizeof checksum);
    rest_.remove_prefix(body);
    get(checksum);
    rest_ = bytes.substr(0, body);
    if (checksum != digest(std::as_bytes(std::span(rest_)), 0)) throw_damaged();
    std::string its_label;
    int its_version = 0;
    (*this)(its_label, its_version);
    if (its_label != label) throw_damaged();
    if (its_version != version) throw Error(ErrorCode::unsupported, "it was saved by a later release of fewest");
  }

  void operator()(auto&... values) { (get(values), ...); }

  template <class T>
  void raw(std::span<T> items) {
    if (items.size_bytes() > rest_.size()) throw_damaged();
    if (!items.empty()) std::memcpy(items.data(), rest_.data(), items.size_bytes());
    rest_.remove_prefix(items.size_bytes());
  }

 private:
  [[noreturn]] static void throw_damaged() { throw Error(ErrorCode::damaged, "the bytes are not what fewest saved"); }

  template <class T>
  void get(T& value) {
    if constexpr (scalar<T>) {
      Widened<T> wide{};
      raw(std::span(&wide, 1));
      value = static_cast<T>(wide);
    } else {
      transfer(*this, value);
    }
  }

  std::string_view rest_;
};

}  // namespace fewest::support
