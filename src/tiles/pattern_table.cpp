#include "tiles/pattern_table.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <stdexcept>
#include <vector>

#include "platform/threads.hpp"
#include "tiles/order_kernels.hpp"

namespace fewest::tiles {
namespace {

using Order = std::array<int, max_pattern_tiles>;

// A breadth-first search from the goal, in which each plane pulls from its neighbours.
//
// It needs no frontier. A move changes a plane's parity, so a layer writes the planes of one parity
// and reads only those of the other, and threads share nothing. Whatever a plane's neighbours have
// reached, shifted, is within the layer's distance; what it did not have before is the layer.
class Builder {
 public:
  Builder(const Planes& planes, std::uint64_t* table)
      : planes_(planes),
        orders_(planes.orders()),
        words_(orders_.words()),
        table_(table),
        reached_(planes.size() * words_, platform::Paging::huge),
        grew_at_(planes.size(), never),
        counts_(planes.size()) {}

  void seed(std::size_t plane) {
    support::set_bit(&reached_[plane * words_], orders_.sorted_bit());
    grew_at_[plane] = 0;
    counts_[plane] = 1;
  }

  // Adds the layer at `depth` to those sets in [first, last) that have its parity; returns its size.
  std::uint64_t grow(std::size_t first, std::size_t last, int parity, int depth) {
    const std::uint64_t full = orders_.count(orders_.tiles());
    std::vector<std::uint64_t> found(words_);
    std::uint64_t total = 0;
    for (const CellSet cells : std::span(planes_.sets()).subspan(first, last - first)) {
      if (planes_.parity(cells) != parity) continue;
      std::size_t plane = planes_.index(cells, std::countr_one(cells));
      planes_.for_each_region(cells, [&](CellSet region) {
        if (counts_[plane] < full && pull(cells, region, depth, found.data())) total += record(plane, depth, found);
        ++plane;
      });
    }
    return total;
  }

 private:
  static constexpr std::int16_t never = -2;

  bool pull(CellSet cells, CellSet region, int depth, std::uint64_t* found) const {
    bool any = false;
    planes_.for_each_exit(cells, region, [&](const Planes::Exit& exit) {
      const std::size_t source = planes_.index(exit.cells, exit.blank);
      if (grew_at_[source] != depth - 1) return;
      orders_.add_shifted(found, &reached_[source * words_], exit.shift.undone(), orders_.tiles());
      any = true;
    });
    return any;
  }

  std::uint64_t record(std::size_t plane, int depth, std::vector<std::uint64_t>& found) {
    const std::uint64_t fresh = keep_new(found.data(), &reached_[plane * words_], words_);
    if (fresh == 0) return 0;
    if ((depth & 2) != 0) add_words(table_ + plane * words_, found.data(), words_);
    std::ranges::fill(found, 0);
    counts_[plane] += static_cast<std::uint16_t>(fresh);
    grew_at_[plane] = static_cast<std::int16_t>(depth);
    return fresh;
  }

  const Planes& planes_;
  const Orders& orders_;
  std::size_t words_;
  std::uint64_t* table_;
  platform::ZeroArray<std::uint64_t> reached_;
  std::vector<std::int16_t> grew_at_;
  std::vector<std::uint16_t> counts_;
};

}  // namespace

bool PatternTable::build(unsigned threads, const support::KeepGoing& keep_going) {
  const Orders& orders = planes_->orders();
  const auto positions = static_cast<double>(planes_->size() * orders.count(orders.tiles()));
  const std::size_t piece = std::max<std::size_t>(16, 65536 / (orders.words() + 30));
  Builder builder(*planes_, bits_.data());
  builder.seed(planes_->index(pattern_, home_));

  std::atomic<std::uint64_t> reached = 1;
  std::uint64_t before = 0;
  for (int depth = 1; reached != before; ++depth) {
    before = reached;
    const int parity = (planes_->parity(pattern_) + depth) % 2;
    const bool whole =
        platform::parallel_for(threads, planes_->sets().size(), piece, [&](std::size_t first, std::size_t last) {
          reached += builder.grow(first, last, parity, depth);
          return !keep_going || keep_going(static_cast<double>(reached) / positions);
        });
    if (!whole) return false;
  }
  return true;
}

int PatternTable::distance(CellSet cells, int blank, std::span<const int> order) const {
  const Orders& orders = planes_->orders();
  struct Place {
    CellSet cells;
    int blank;
    Order order;
    std::size_t bit;
  };
  const std::size_t plane_bits = orders.words() * 64;
  const auto place_of = [&](CellSet at, int gap, const Order& tiles) {
    return Place{at, gap, tiles,
                 planes_->index(at, gap) * plane_bits + orders.bit_of(std::span(tiles).first(order.size()))};
  };
  const std::size_t goal = planes_->index(pattern_, home_) * plane_bits + orders.sorted_bit();

  Order first{};
  std::ranges::copy(order, first.begin());
  Place here = place_of(cells, blank, first);
  int known = (support::test_bit(words(), here.bit) ? 2 : 0) + (planes_->parity(cells) ^ planes_->parity(pattern_));
  std::vector<Place> exits;
  int steps = 0;
  for (; here.bit != goal; ++steps) {
    exits.clear();
    planes_->for_each_exit(here.cells, planes_->region(here.cells, here.blank), [&](const Planes::Exit& exit) {
      Order shifted{};
      for (int place = 0; place < orders.tiles(); ++place) shifted[exit.shift.of(place)] = here.order[place];
      exits.push_back(place_of(exit.cells, exit.blank, shifted));
      __builtin_prefetch(words() + exits.back().bit / 64);
    });
    known = (known + 3) % 4;  // The distance modulo 4, one step nearer.
    const auto nearer = std::ranges::find_if(
        exits, [&](const Place& exit) { return support::test_bit(words(), exit.bit) == (known >= 2); });
    if (nearer == exits.end() || steps > 1000) throw std::logic_error("a pattern table does not lead to its goal");
    here = *nearer;
  }
  return steps;
}

}  // namespace fewest::tiles
