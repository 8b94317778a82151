#include "grid/bfs/queue_field.hpp"

#include <array>
#include <cstring>
#include <limits>
#include <utility>

namespace fewest::grid {
namespace {

// A wall is below every distance and an unseen cell above, so one comparison tells both.
constexpr std::int32_t wall = -1;
constexpr std::int32_t unseen = std::numeric_limits<std::int32_t>::max();

// The first distances of four cells, for each pattern of their open bits.
constexpr auto four_cells = [] {
  std::array<std::array<std::int32_t, 4>, 16> table{};
  for (unsigned bits = 0; bits < 16; ++bits)
    for (unsigned i = 0; i < 4; ++i) table[bits][i] = ((bits >> i) & 1) != 0 ? unseen : wall;
  return table;
}();

}  // namespace

bool QueueField::reset(const BitGrid& open, Meter& meter) {
  if (distances_.size() != open.size())
    distances_ = platform::ZeroArray<std::int32_t>(open.size(), platform::Paging::huge);
  layout_ = open;
  queue_.clear();
  support::Pacer pacer(meter);
  std::int32_t* out = distances_.data();
  for (const std::uint64_t word : open.words()) {
    if (!pacer.proceed(64)) return false;
    for (int bit = 0; bit < 64; bit += 4, out += 4)
      std::memcpy(out, four_cells[(word >> bit) & 15].data(), sizeof four_cells[0]);
  }
  return true;
}

void QueueField::run(const BitGrid& open, std::span<const Cell> starts, std::uint32_t limit, Meter& meter) {
  if (!meter.charge(std::uint64_t{open.size()} * sizeof(std::int32_t)) || !reset(open, meter)) return;
  limit_ = std::min<std::uint32_t>(limit, unseen - 1);
  std::int32_t* const distances = distances_.data();
  for (const Cell start : starts)
    if (std::exchange(distances[open.index(start)], 0) != 0) queue_.push(open.index(start));

  const CellIndex stride = open.stride;
  while (queue_.size() > 0 && std::cmp_less(distances[*queue_.head], limit_)) {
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
    if (!meter.spend(expanded)) return;
  }
}

}  // namespace fewest::grid
