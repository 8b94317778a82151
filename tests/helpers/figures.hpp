// Small problems with their answers, for drawing.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include <fewest/draw.hpp>
#include <fewest/grid.hpp>
#include <fewest/tiles.hpp>

namespace fewest::test {

// A plain Map, with a wall across most of its middle, and a recorded search round the wall.
struct RecordedRoute {
  explicit RecordedRoute(int side = 9, Method method = {}) : map(side, side), recording(map, {}, method) {
    for (int col = 0; col < side - 1; ++col) map.set_open({side / 2, col}, false);
    grid::Router router(map, {}, method);
    router.observe(recording);
    route = router.route({0, 0}, {side - 1, 0});
    router.field({0, 0}, field);
  }

  [[nodiscard]] draw::Figure figure(const draw::Labels& labels = {}) const {
    return draw::of_route(map, route, labels, {.recording = recording});
  }

  grid::Map map;
  draw::Recording recording;
  grid::Route route;
  grid::Field field;
};

// Three moves from its goal.
inline draw::Puzzle easy_puzzle() { return {tiles::Board({3, 3}, {1, 2, 3, 0, 5, 6, 4, 7, 8})}; }

inline std::string rendered(const draw::Figure& figure, draw::Format format) {
  std::string bytes;
  EXPECT_EQ(figure.render(format, bytes), Status::complete);
  return bytes;
}

// The code of the Error that a call throws.
std::optional<ErrorCode> refusal_of(auto call) {
  try {
    call();
  } catch (const Error& error) {
    return error.diagnostic().code;
  }
  return std::nullopt;
}

}  // namespace fewest::test
