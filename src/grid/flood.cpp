#include "grid/flood.hpp"

#include <algorithm>

namespace fewest::grid {
namespace {

constexpr std::size_t most_bytes_to_wipe = std::size_t{256} << 10;  // Beyond this, fresh pages are cheaper.

unsigned mark_for(std::int64_t distance) { return static_cast<unsigned>(distance % 3 + 1); }

}  // namespace

void Flood::reset(const Layout& layout) {
  for (const Index goal : goals_) is_goal_[goal / 64] = 0;
  goals_.clear();
  if (is_goal_.size() != layout.size() / 64) is_goal_ = platform::ZeroArray<std::uint64_t>(layout.size() / 64);
  const auto marked_bytes = static_cast<std::size_t>(highest_ / 4) + 1 - lowest_ / 4;
  if (marks_.size() != layout.size() / 4 || marked_bytes > most_bytes_to_wipe) {
    marks_ = platform::ZeroArray<std::uint8_t>(layout.size() / 4);
  } else {
    std::fill_n(&marks_[lowest_ / 4], marked_bytes, 0);
  }
  queue_.clear();
  depth_ = 0;
}

Waypoints Flood::route(const BitGrid& open, std::span<const Cell> starts, std::span<const Cell> goals,
                       fewest::detail::Meter& meter) {
  reset(open);
  for (const Cell goal : goals) support::set_bit(is_goal_.data(), goals_.emplace_back(open.index(goal)));
  lowest_ = open.index(std::ranges::min(starts));
  highest_ = open.index(std::ranges::max(starts));
  for (const Cell start : starts) {
    const Index cell = open.index(start);
    if (mark_of(cell) == 0) queue_.push(cell);
    marks_[cell / 4] |= static_cast<std::uint8_t>(mark_for(0) << cell % 4 * 2);
  }
  const auto goal = spread(open, meter);
  if (!goal) return {};
  return trace_back(open.cell(*goal), depth_,
                    [&](Cell cell, std::int64_t distance) { return mark_of(open.index(cell)) == mark_for(distance); });
}

// Returns the first goal to leave the queue.
std::optional<Index> Flood::spread(const BitGrid& open, fewest::detail::Meter& meter) {
  const Index first = open.index({0, 0});
  const Index last = open.index({open.rows - 1, open.cols - 1});
  std::size_t held = 0;
  for (; queue_.size() > 0; ++depth_) {
    for (const Index cell : std::span(queue_.head, queue_.tail))
      if (support::test_bit(is_goal_.data(), cell)) return cell;

    lowest_ = std::max(first, lowest_ - open.stride);
    highest_ = std::min(last, highest_ + open.stride);
    const auto marked_bytes = static_cast<std::size_t>(highest_ - lowest_) / 4;
    meter.hold(marked_bytes - std::exchange(held, marked_bytes));
    for (std::size_t left = queue_.size(); left > 0;) {
      const std::size_t count = std::min(left, CellQueue::batch);
      const std::size_t before = queue_.size();
      expand(open, count);
      left -= count;
      meter.stats.generated += queue_.size() + count - before;
      if (!meter.spend(count)) return std::nullopt;
    }
  }
  return std::nullopt;
}

// Without branches, because in a maze the processor cannot guess which neighbours are open.
void Flood::expand(const BitGrid& open, std::size_t count) {
  queue_.make_room();
  const std::uint64_t* const open_bits = open.words().data();
  std::uint8_t* const marks = marks_.data();
  const unsigned mark = mark_for(depth_ + 1);
  const Index stride = open.stride;
  Index* tail = queue_.tail;
  for (const Index cell : std::span(queue_.head, count)) {
    for (const Index next : {cell + 1, cell + stride, cell - 1, cell - stride}) {
      const auto at = static_cast<std::uint32_t>(next);
      const unsigned shift = at % 4 * 2;
      const unsigned is_unseen = ((marks[at / 4] >> shift & 3U) - 1) >> 31;
      const unsigned is_new = static_cast<unsigned>(open_bits[at / 64] >> at % 64) & is_unseen;
      marks[at / 4] |= static_cast<std::uint8_t>(is_new * mark << shift);
      *tail = next;
      tail += is_new;
    }
  }
  queue_.head += count;
  queue_.tail = tail;
}

}  // namespace fewest::grid
