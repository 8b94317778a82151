#include "grid/bfs/two_bit_bfs.hpp"

#include <algorithm>
#include <utility>

namespace fewest::grid {
namespace {

constexpr std::size_t most_bytes_to_wipe = std::size_t{256} << 10;  // Beyond this, fresh pages are cheaper.

unsigned mark_for(std::int64_t distance) { return static_cast<unsigned>(distance % 3 + 1); }

}  // namespace

void TwoBitBfs::reset(const Layout& layout) {
  for (const CellIndex goal : goals_) is_goal_[goal / 64] = 0;
  goals_.clear();
  if (is_goal_.size() != layout.size() / 64) is_goal_ = platform::ZeroArray<std::uint64_t>(layout.size() / 64);
  const auto marked_bytes = static_cast<std::size_t>(highest_ / marks_per_byte) + 1 - lowest_ / marks_per_byte;
  if (marks_.size() != layout.size() / marks_per_byte || marked_bytes > most_bytes_to_wipe) {
    marks_ = platform::ZeroArray<std::uint8_t>(layout.size() / marks_per_byte);
  } else {
    std::fill_n(&marks_[lowest_ / marks_per_byte], marked_bytes, 0);
  }
  queue_.clear();
  depth_ = 0;
  left_in_layer_ = charged_bytes_ = 0;
  goal_.reset();
}

void TwoBitBfs::begin(const BitGrid& open, std::span<const Cell> starts, std::span<const Cell> goals) {
  reset(open);
  for (const Cell goal : goals) support::set_bit(is_goal_.data(), goals_.emplace_back(open.index(goal)));
  lowest_ = open.index(std::ranges::min(starts));
  highest_ = open.index(std::ranges::max(starts));
  for (const Cell start : starts) {
    const CellIndex cell = open.index(start);
    if (mark_of(cell) == 0) queue_.push(cell);
    marks_[cell / marks_per_byte] |= static_cast<std::uint8_t>(mark_for(0) << shift_of(cell));
  }
}

// Looks for a goal in the layer that is in the queue. False if the meter has no room for the next.
bool TwoBitBfs::begin_layer(const BitGrid& open, Meter& meter) {
  for (const CellIndex cell : std::span(queue_.head, queue_.tail)) {
    if (!support::test_bit(is_goal_.data(), cell)) continue;
    goal_ = cell;
    return true;
  }
  left_in_layer_ = queue_.size();

  // The next layer lies within one row of this one.
  lowest_ = std::max(open.index({0, 0}), lowest_ - open.stride);
  highest_ = std::min(open.index({open.rows - 1, open.cols - 1}), highest_ + open.stride);
  const auto marked_bytes = static_cast<std::size_t>(highest_ - lowest_) / marks_per_byte;
  return meter.charge(marked_bytes - std::exchange(charged_bytes_, marked_bytes));
}

Outcome TwoBitBfs::advance(const BitGrid& open, Meter& meter) {
  while (queue_.size() > 0) {
    if (left_in_layer_ == 0 && !begin_layer(open, meter)) return Outcome::stopped;
    if (goal_) break;
    if (!meter.spend(0)) return Outcome::stopped;
    const std::size_t count = std::min(left_in_layer_, CellQueue::batch);
    const std::size_t before = queue_.size();
    expand(open, count);
    meter.stats.expanded += count;
    meter.stats.generated += queue_.size() + count - before;
    left_in_layer_ -= count;
    if (left_in_layer_ == 0) ++depth_;
  }
  return Outcome::finished;
}

Waypoints TwoBitBfs::route(const BitGrid& open) const {
  if (!goal_) return {};
  return trace_back(open.cell(*goal_), depth_,
                    [&](Cell cell, std::int64_t distance) { return mark_of(open.index(cell)) == mark_for(distance); });
}

// Without branches, because in a maze the processor cannot guess which neighbours are open.
void TwoBitBfs::expand(const BitGrid& open, std::size_t count) {
  queue_.make_room();
  const std::uint64_t* const open_bits = open.words().data();
  std::uint8_t* const marks = marks_.data();
  const unsigned mark = mark_for(depth_ + 1);
  const CellIndex stride = open.stride;
  CellIndex* tail = queue_.tail;
  for (const CellIndex cell : std::span(queue_.head, count)) {
    for (const CellIndex next : {cell + 1, cell + stride, cell - 1, cell - stride}) {
      const auto at = static_cast<std::uint32_t>(next);
      std::uint8_t& four_marks = marks[at / marks_per_byte];
      const unsigned old_mark = (four_marks >> shift_of(at)) & 3U;
      const unsigned is_unseen = (old_mark - 1) >> 31;  // Only 0 borrows from the top bit.
      const unsigned is_new = static_cast<unsigned>(open_bits[at / 64] >> (at % 64)) & is_unseen;
      four_marks |= static_cast<std::uint8_t>((is_new * mark) << shift_of(at));
      *tail = next;
      tail += is_new;
    }
  }
  queue_.head += count;
  queue_.tail = tail;
}

}  // namespace fewest::grid
