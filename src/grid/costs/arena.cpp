#include "grid/costs/arena.hpp"

#include <algorithm>
#include <utility>

namespace fewest::grid {
namespace {

constexpr std::size_t greatest_heap_block = std::size_t{64} << 10;  // Allocators reuse blocks of this size.

}  // namespace

void Arena::clear(std::uint64_t most_bytes, bool is_likely_to_need_most) {
  most_bytes_ = most_bytes;
  is_likely_to_need_most_ = is_likely_to_need_most;
  blocks_in_use_ = 0;
  left_ = {};
}

// One is taken only by a search that has got well under way, and that may need a good part of it.
bool Arena::wants_a_huge_page() const {
  const std::uint64_t well_under_way =
      is_likely_to_need_most_ ? platform::huge_page_bytes / 16 : platform::huge_page_bytes;
  const std::uint64_t good_part = is_likely_to_need_most_ ? platform::huge_page_bytes / 3 : platform::huge_page_bytes;
  return bytes_ >= well_under_way && bytes_ + good_part <= most_bytes_;
}

void Arena::add_block() {
  Block block;
  if (wants_a_huge_page()) {
    block.huge_page = platform::ZeroArray<Line>(platform::huge_page_bytes / sizeof(Line), platform::Paging::huge);
    block.lines = {block.huge_page.data(), block.huge_page.size()};
  } else {
    const auto bytes = static_cast<std::size_t>(std::clamp<std::uint64_t>(bytes_, least_block, greatest_heap_block));
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): see Block.
    block.on_the_heap = std::make_unique_for_overwrite<Line[]>(bytes / sizeof(Line));
    block.lines = {block.on_the_heap.get(), bytes / sizeof(Line)};
  }
  bytes_ += blocks_.emplace_back(std::move(block)).lines.size_bytes();
}

void Arena::next_block() {
  if (blocks_in_use_ == blocks_.size()) add_block();
  left_ = blocks_[blocks_in_use_++].lines;
}

std::byte* Arena::block_to_begin() {
  const bool is_running_out = blocks_in_use_ == blocks_.size() && left_.size_bytes() < platform::huge_page_bytes / 2;
  if (!is_running_out || !wants_a_huge_page()) return nullptr;
  add_block();
  return blocks_.back().lines[0].bytes.data();
}

}  // namespace fewest::grid
