// How routers find their map.
//
// A router cannot point at the Map variable, which may be moved from or destroyed, nor straight at
// the map's data, which an assignment replaces. It holds a handle. The handle keeps the data alive
// and so follows it through any move, and an assignment turns it to the new data.
#pragma once

#include <cstdint>
#include <list>
#include <memory>

#include "grid/map_data.hpp"

namespace fewest::grid {
namespace detail {

class MapHandle {
 public:
  // The handle that all routers made from this variable share. Safe from several threads.
  static std::shared_ptr<MapHandle> of(const Map& map);

  // Gives a variable new data, and turns to it the handles of the variable and of its old data.
  static void assign(Map& map, std::shared_ptr<MapData> data) noexcept;

  // What every moved-from Map has. It has no cells, so it is never edited.
  static const std::shared_ptr<MapData>& no_data();

  explicit MapHandle(std::shared_ptr<MapData> data);
  MapHandle(const MapHandle&) = delete;
  MapHandle& operator=(const MapHandle&) = delete;
  ~MapHandle();

  [[nodiscard]] MapData& data() const { return *data_; }
  [[nodiscard]] std::uint64_t generation() const { return generation_; }  // Changes with each assignment.

 private:
  void turn_to(const std::shared_ptr<MapData>& data);

  std::shared_ptr<MapData> data_;
  std::list<MapHandle*>::iterator entry_;  // In data_->handles.
  std::uint64_t generation_ = 0;
};

}  // namespace detail

using detail::MapHandle;

}  // namespace fewest::grid
