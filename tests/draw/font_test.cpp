#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>

#include "draw/canvas/font.hpp"

namespace fewest::test {
namespace {

// The x and y of each pixel that is at least half covered.
std::set<std::pair<int, int>> ink_of(const std::string& words, draw::Align align = draw::Align::left) {
  std::set<std::pair<int, int>> pixels;
  draw::rasterise_text({{200, 50}, words, 40, align}, [&](int x, int y, double coverage) {
    if (coverage >= 0.5) pixels.emplace(x, y);
  });
  return pixels;
}

const std::string unassigned = "\U0010FFFD";

TEST(Font, EachCharacterHasAShapeOfItsOwn) {
  std::set<std::set<std::pair<int, int>>> shapes{ink_of(" "), ink_of(unassigned)};
  for (const char* character : {"a", "A", "Q", "%", "/", "µ", "é", "Ж", "×", "\xFF"})
    EXPECT_TRUE(shapes.insert(ink_of(character)).second) << character;
}

TEST(Font, AMissingCharacterIsAnEmptyBoxThatTakesRoom) {
  const auto box = ink_of(unassigned);
  ASSERT_FALSE(box.empty());
  const auto [left, top] = *box.begin();
  const auto [right, bottom] = *box.rbegin();
  EXPECT_TRUE(box.contains({left, bottom}) && box.contains({right, top}));
  EXPECT_FALSE(box.contains({(left + right) / 2, (top + bottom) / 2}));
  EXPECT_GT(ink_of("a" + unassigned + "b").rbegin()->first, ink_of("ab").rbegin()->first + right - left);
}

TEST(Font, TextIsAlignedOnItsPoint) {
  const auto centred = ink_of("808", draw::Align::centre);
  const auto [top, bottom] = std::ranges::minmax(centred, {}, &std::pair<int, int>::second);
  EXPECT_NEAR(centred.begin()->first + centred.rbegin()->first, 2 * 200, 3);
  EXPECT_NEAR(top.second + bottom.second, 2 * 50, 3);
  EXPECT_NEAR(ink_of("808", draw::Align::right).rbegin()->first, 197, 3);
}

}  // namespace
}  // namespace fewest::test
