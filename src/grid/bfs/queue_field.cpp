#include "grid/bfs/queue_field.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace fewest::grid {

void QueueField::begin(const Layout& layout, std::span<const Cell> starts, std::uint32_t limit, Meter& meter) {
  if (!meter.charge(std::uint64_t{layout.size()} * sizeof(std::int32_t))) return;
  if (distances_.size() != layout.size())
    distances_ = platform::ZeroArray<std::int32_t>(layout.size(), platform::Paging::huge);
  layout_ = layout;
  limit_ = std::min<std::uint32_t>(limit, unseen - 1);
  queue_.clear();
  words_laid_out_ = 0;
  starts_.assign(starts.begin(), starts.end());
}

// Marks each cell as a wall or unseen. A word counts as a node, so that a budget of nodes bounds this too.
bool QueueField::lay_out(const BitGrid& open, Meter& meter) {
  static constexpr auto four_cells = [] {  // For each pattern of their open bits.
    std::array<std::array<std::int32_t, 4>, 16> table{};
    for (unsigned bits = 0; bits < 16; ++bits)
      for (unsigned i = 0; i < 4; ++i) table[bits][i] = ((bits >> i) & 1) != 0 ? unseen : wall;
    return table;
  }();
  for (const std::uint64_t word : open.words().subspan(words_laid_out_)) {
    if (!meter.expand()) return false;
    std::int32_t* out = &distances_[64 * words_laid_out_++];
    for (int bit = 0; bit < 64; bit += 4, out += 4)
      std::memcpy(out, four_cells[(word >> bit) & 15].data(), sizeof four_cells[0]);
  }
  return true;
}

Outcome QueueField::advance(const BitGrid& open, Meter& meter) {
  if (meter.stopped() || !lay_out(open, meter)) return Outcome::stopped;
  std::int32_t* const distances = distances_.data();
  for (const Cell start : starts_)
    if (std::exchange(distances[open.index(start)], 0) != 0) queue_.push(open.index(start));
  starts_.clear();

  const CellIndex stride = open.stride;
  while (queue_.size() > 0 && std::cmp_less(distances[*queue_.head], limit_)) {
    if (!meter.spend(0)) return Outcome::stopped;
    queue_.make_room();
    const CellIndex* head = queue_.head;
    CellIndex* tail = queue_.tail;
    for (const CellIndex* const stop = head + CellQueue::batch; head < tail && head < stop; ++head) {
      const CellIndex cell = *head;
      const std::int32_t farther = distances[cell] + 1;
      for (const CellIndex next : {cell + 1, cell + stride, cell - 1, cell - stride}) {
        // The sign bit is taken by arithmetic, because compilers turn a comparison into a branch.
        const std::int64_t gain = std::int64_t{farther} - distances[next];
        const std::int64_t is_new = gain >> 63;  // -1 or 0.
        distances[next] += static_cast<std::int32_t>(gain & is_new);
        *tail = next;
        tail -= is_new;
      }
    }
    const auto expanded = static_cast<std::size_t>(head - queue_.head);
    meter.stats.generated += static_cast<std::size_t>(tail - queue_.tail);
    queue_.head += expanded;
    queue_.tail = tail;
    meter.stats.expanded += expanded;
  }
  return Outcome::finished;
}

}  // namespace fewest::grid
