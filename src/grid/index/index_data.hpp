// What a public Index holds: its parts, and what they were built for.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include <fewest/grid/index.hpp>

#include "grid/index/index_parts.hpp"
#include "grid/map_data.hpp"

namespace fewest::grid {

// Tells one map under one set of rules from any other.
struct Signature {
  Layout layout;
  Rules rules;
  std::uint64_t content = 0;  // A digest of the open cells, their weights, and the rules that reweigh them.
  bool is_any_angle = false;

  static Signature of(const MapData& map, const Rules& rules);
  static Signature for_any_angle(const MapData& map, const Rules& rules);
};

// Throws Error, saying what differs, unless an index that was built for one serves the other.
void require_match(const Signature& built_for, const Signature& wanted);

namespace detail {

struct IndexData {
  Signature signature;
  IndexParts parts;

  [[nodiscard]] std::size_t bytes() const {
    if (parts.angles) return parts.angles->bytes();
    if (parts.hubs) return parts.hubs.bytes();
    return parts.landmarks.tables.size() * LandmarkTables::bytes_of_one(signature.layout);
  }

  static const std::shared_ptr<const IndexData>& of(const Index& index) { return index.data_; }
};

}  // namespace detail

using detail::IndexData;

}  // namespace fewest::grid
