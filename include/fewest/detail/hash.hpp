// A well-mixed 64-bit hash for any state that the engine can take apart.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <ranges>
#include <tuple>
#include <type_traits>
#include <utility>

namespace fewest::detail {

// Spreads every input bit over the word, so that an identity std::hash is good enough.
constexpr std::uint64_t mix(std::uint64_t x) {
  constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
  x = (x ^ (x >> 32)) * golden_ratio;
  x = (x ^ (x >> 29)) * golden_ratio;
  return x ^ (x >> 32);
}

inline std::uint64_t hash_bytes(const void* data, std::size_t size) {
  std::uint64_t hash = size;
  for (std::size_t at = 0; at < size; at += sizeof hash) {
    std::uint64_t word = 0;
    std::memcpy(&word, static_cast<const char*>(data) + at, std::min(sizeof word, size - at));
    hash = (at == 0 ? hash : mix(hash)) ^ word;
  }
  return hash;
}

template <class T>
concept std_hashable = requires(const T& value) { std::hash<T>{}(value); };

template <class T>
concept tuple_like = requires { std::tuple_size<T>::value; };

// Equal unordered containers may list their elements in different orders.
template <class T>
concept sequence = std::ranges::range<T> && !requires { typename T::hasher; };

template <class T>
consteval bool can_hash() {
  if constexpr (std_hashable<T>) {
    return true;
  } else if constexpr (sequence<T>) {
    return can_hash<std::ranges::range_value_t<T>>();
  } else if constexpr (tuple_like<T>) {
    return []<std::size_t... I>(std::index_sequence<I...>) {
      return (can_hash<std::remove_cvref_t<std::tuple_element_t<I, T>>>() && ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>{});
  } else {
    return std::has_unique_object_representations_v<T>;
  }
}

template <class T>
std::uint64_t hash_value(const T& value) {
  if constexpr (std_hashable<T>) {
    return std::hash<T>{}(value);
  } else if constexpr (requires {
                         requires std::ranges::contiguous_range<T> && std::is_integral_v<std::ranges::range_value_t<T>>;
                       }) {
    return hash_bytes(std::ranges::data(value), std::ranges::size(value) * sizeof(std::ranges::range_value_t<T>));
  } else if constexpr (sequence<T>) {
    std::uint64_t hash = 1;
    for (const std::ranges::range_value_t<T>& element : value) hash = mix(hash) ^ hash_value(element);
    return hash;
  } else if constexpr (tuple_like<T>) {
    std::uint64_t hash = 1;
    std::apply([&](const auto&... parts) { ((hash = mix(hash) ^ hash_value(parts)), ...); }, value);
    return hash;
  } else {
    return hash_bytes(&value, sizeof value);
  }
}

template <class Space>
concept has_own_hash = requires(const Space& space, const typename Space::State& state) { space.hash(state); };

template <class Space>
concept hashable_space = has_own_hash<Space> || can_hash<typename Space::State>();

template <hashable_space Space>
std::uint64_t hash_state([[maybe_unused]] const Space& space, const typename Space::State& state) {
  if constexpr (has_own_hash<Space>) {
    return mix(static_cast<std::uint64_t>(space.hash(state)));
  } else {
    return mix(hash_value(state));
  }
}

}  // namespace fewest::detail
