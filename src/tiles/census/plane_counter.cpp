// The census on bit planes: one for each cell of the blank, with a bit for each order of the tiles.
//
// There is no frontier, only what has been reached. A single-tile move changes the blank's colour,
// so a layer has the planes of one colour pull from their neighbours, which it does not write.
// Multi-tile moves need a second copy to write: they are swept up and down each column within it,
// pulled along each row from the first, and then copied back. Chunks that did not grow are not
// read, and full ones are not written.
#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>

#include "platform/memory.hpp"
#include "platform/threads.hpp"
#include "support/bits.hpp"
#include "support/shared_meter.hpp"
#include "tiles/census/chunks.hpp"
#include "tiles/census/counter.hpp"
#include "tiles/order_kernels.hpp"

namespace fewest::tiles {
namespace {

using platform::Words;
using Bits = platform::ZeroArray<std::uint64_t>;

constexpr std::size_t largest_piece_bytes = std::size_t{128} << 20;
constexpr std::size_t chunks_in_a_round = 1024;  // Of an exchange.

class PlaneCounter final : public Counter {
 public:
  PlaneCounter(const Puzzle& puzzle, platform::Communicator& team, detail::Meter& meter)
      : puzzle_(puzzle),
        team_(team),
        meter_(meter),
        threads_(platform::thread_count(meter.options())),
        planes_(puzzle.shape.cells()),
        chunks_(planes_ - 1),
        pieces_(std::clamp(chunks_.count * planes_ * chunks_.words * 8 / largest_piece_bytes,
                           std::min(fewest_pieces, chunks_.count), chunks_.count)),
        first_(first_chunk_of(team.share_of(pieces_).first)),
        owned_(first_chunk_of(team.share_of(pieces_).last) - first_),
        reached_(owned_ * planes_ * chunks_.words, platform::Paging::huge),
        copy_(puzzle.metric == Metric::multi_tile ? reached_.size() : 0, platform::Paging::huge),
        growing_(puzzle.metric == Metric::multi_tile ? copy_ : reached_),
        tallies_(owned_ * planes_) {
    meter.hold(reached_.bytes().size() + copy_.bytes().size());
  }

  [[nodiscard]] std::size_t pieces() const override { return pieces_; }

  void seed() override {
    const std::size_t bit = chunks_.orders.sorted_bit();
    if (!owns(bit / 64 / chunks_.words)) return;
    const std::size_t slot = slot_of(bit / 64 / chunks_.words, puzzle_.home);
    support::set_bit(at(reached_, slot), bit % (chunks_.words * 64));
    adopt(slot, 0);
  }

  void load(std::size_t piece, const support::StoredFile& file, int depth) override {
    std::ignore = file.read(piece_bytes(piece), threads_);
    for (std::size_t slot = slot_of(first_chunk_of(piece), 0); slot < slot_of(first_chunk_of(piece + 1), 0); ++slot)
      adopt(slot, depth + 1);  // It may hold part of the next layer already.
  }

  [[nodiscard]] std::span<const std::byte> bytes_of(std::size_t piece) override { return piece_bytes(piece); }

  std::optional<std::uint64_t> next_layer(std::span<const std::uint64_t> counts, bool closing) override {
    depth_ = static_cast<int>(counts.size());
    closing_ = closing;
    latest_.clear();
    if (!(puzzle_.metric == Metric::single_tile ? step() : sweep())) return std::nullopt;
    // Counting all that is held makes up for a layer that was half done when it was saved.
    std::uint64_t held = 0;
    for (const Tally& tally : tallies_) held += tally.states;
    return team_.sum_of(held) - std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  }

  [[nodiscard]] std::vector<Position> latest_layer() const override {
    std::vector<Position> positions;
    for (const auto& [blank, bit] : latest_) {
      Position& position = positions.emplace_back(Position{{}, blank});
      for (const int number : chunks_.orders.order_of(bit, planes_ - 1))
        position.tiles.push_back(static_cast<std::uint16_t>(number < puzzle_.home ? number : number + 1));
      position.tiles.insert(position.tiles.begin() + blank, static_cast<std::uint16_t>(puzzle_.home));
    }
    return positions;
  }

 private:
  // A slot is one chunk of one plane.
  struct Tally {
    std::uint32_t states = 0;
    int grew_at = -1;
  };

  struct Pull {
    int into;
    std::vector<int> from;
  };

  // A chunk that a move takes to another member.
  struct Departure {
    std::size_t slot;
    Chunks::Moved moved;
    int plane;
  };

  [[nodiscard]] std::size_t first_chunk_of(std::size_t piece) const {
    return support::divide_up(piece * chunks_.count, pieces_);
  }
  [[nodiscard]] bool owns(std::size_t chunk) const { return chunk - first_ < owned_; }
  [[nodiscard]] std::size_t slot_of(std::size_t chunk, int plane) const { return (chunk - first_) * planes_ + plane; }
  [[nodiscard]] bool has_news(std::size_t slot) const { return tallies_[slot].grew_at >= depth_ - 1; }
  std::uint64_t* at(Bits& bits, std::size_t slot) const { return &bits[slot * chunks_.words]; }

  std::span<std::byte> piece_bytes(std::size_t piece) {
    const std::size_t begin = slot_of(first_chunk_of(piece), 0) * chunks_.words * 8;
    return reached_.bytes().subspan(begin, slot_of(first_chunk_of(piece + 1), 0) * chunks_.words * 8 - begin);
  }

  // What the order sees when the blank goes from one cell to another, beside it or in its row.
  static Shift shift_of(int from, int to) { return {to - (to > from ? 1 : 0), from - (from > to ? 1 : 0)}; }
  [[nodiscard]] Shift shift_between(int from, int to) const {
    return std::abs(from - to) < puzzle_.shape.cols ? Shift{} : shift_of(from, to);
  }

  void adopt(std::size_t slot, int depth) {
    const std::span words(at(reached_, slot), chunks_.words);
    for (const std::uint64_t word : words) tallies_[slot].states += support::count_bits(word);
    if (tallies_[slot].states > 0) tallies_[slot].grew_at = depth;
    if (!copy_.empty()) std::ranges::copy(words, at(copy_, slot));
  }

  bool step() {
    std::vector<Pull> pulls;
    for (int plane = 0; plane < planes_; ++plane) {
      if ((cell_distance(puzzle_.shape, plane, puzzle_.home) + depth_) % 2 != 0) continue;
      pulls.push_back({plane, {}});
      for (const Move move : all_moves)
        if (const int cell = neighbour(puzzle_.shape, plane, move); cell >= 0) pulls.back().from.push_back(cell);
    }
    return pull(pulls, reached_);
  }

  bool sweep() {
    const auto [rows, cols] = puzzle_.shape;
    for (int turn = 2 - rows; turn < rows; ++turn) {
      std::vector<Pull> pulls;
      for (int plane = std::abs(turn) * cols; std::ssize(pulls) < cols; ++plane)
        pulls.push_back({plane, {turn <= 0 ? plane + cols : plane - cols}});
      if (!pull(pulls, copy_)) return false;
    }
    std::vector<Pull> pulls;
    for (int plane = 0; plane < planes_; ++plane) {
      pulls.push_back({plane, {}});
      for (int other = plane - plane % cols; other / cols == plane / cols; ++other)
        if (other != plane) pulls.back().from.push_back(other);
    }
    if (!pull(pulls, reached_)) return false;
    return platform::parallel_for(threads_, tallies_.size(), 64, [&](std::size_t first, std::size_t last) {
      for (std::size_t slot = first; slot < last; ++slot)
        if (tallies_[slot].grew_at == depth_) std::copy_n(at(copy_, slot), chunks_.words, at(reached_, slot));
      return true;
    });
  }

  // One thread has all the planes of a chunk. So it is alone in writing a tally, and in reading any
  // that is written: other chunks are read only by vertical moves, from planes that are not pulled into.
  bool pull(const std::vector<Pull>& pulls, Bits& source) {
    support::SharedMeter shared(meter_);
    const double fraction = meter_.progress.fraction.value_or(0);
    const std::size_t piece = std::clamp<std::size_t>(owned_ / threads_ / 32, 1, 32);
    const bool whole = platform::parallel_for(threads_, owned_, piece, [&](std::size_t first, std::size_t last) {
      Words found(chunks_.words);
      for (std::size_t chunk = first_ + first; chunk < first_ + last; ++chunk)
        for (const Pull& one : pulls) pull_chunk(chunk, one, source, found);
      return closing_ || shared.alive(fraction);
    });
    if (team_.any(!whole)) return false;
    if (team_.size() > 1) trade(departures(pulls), source);
    return true;
  }

  void pull_chunk(std::size_t chunk, const Pull& one, Bits& source, Words& found) {
    if (tallies_[slot_of(chunk, one.into)].states == chunks_.orders.count(chunks_.small_tiles)) return;
    bool any = false;
    for (const int from : one.from) {
      const Chunks::Moved back = chunks_.move(chunk, shift_between(one.into, from));
      if (!owns(back.chunk) || !has_news(slot_of(back.chunk, from))) continue;
      if (!std::exchange(any, true)) std::ranges::fill(found, 0);
      chunks_.orders.add_shifted(found.data(), at(source, slot_of(back.chunk, from)), back.shift.undone(),
                                 chunks_.small_tiles);
    }
    if (any) keep(chunk, one.into, found.data());
  }

  void keep(std::size_t chunk, int plane, std::uint64_t* found) {
    const std::size_t slot = slot_of(chunk, plane);
    const std::uint64_t fresh = keep_new(found, at(growing_, slot), chunks_.words);
    if (fresh == 0) return;
    tallies_[slot] = {static_cast<std::uint32_t>(tallies_[slot].states + fresh), depth_};
    if (!closing_) return;
    const std::scoped_lock lock(listing_);
    for (std::size_t word = 0; word < chunks_.words; ++word)
      support::for_each_bit(found[word],
                            [&](int bit) { latest_.emplace_back(plane, (chunk * chunks_.words + word) * 64 + bit); });
  }

  [[nodiscard]] std::vector<Departure> departures(const std::vector<Pull>& pulls) const {
    std::vector<Departure> leaving;
    for (const Pull& one : pulls) {
      for (const int from : one.from) {
        const Shift shift = shift_between(from, one.into);
        for (std::size_t chunk = first_; chunk < first_ + owned_ && shift.moves(); ++chunk) {
          if (!has_news(slot_of(chunk, from))) continue;
          const Chunks::Moved moved = chunks_.move(chunk, shift);
          if (!owns(moved.chunk)) leaving.push_back({slot_of(chunk, from), moved, one.into});
        }
      }
    }
    return leaving;
  }

  // A message is a list of chunks, each after its number and its plane.
  void trade(const std::vector<Departure>& leaving, Bits& source) {
    const std::size_t most = team_.max_of(leaving.size());
    for (std::size_t done = 0; done < most; done += chunks_in_a_round) {
      std::vector<Words> messages(team_.size());
      for (std::size_t i = done; i < std::min(done + chunks_in_a_round, leaving.size()); ++i) {
        const auto& [slot, moved, plane] = leaving[i];
        Words& message = messages[team_.owner_of(moved.chunk * pieces_ / chunks_.count, pieces_)];
        message.insert(message.end(), {moved.chunk, static_cast<std::uint64_t>(plane)});
        message.resize(message.size() + chunks_.words);
        chunks_.orders.add_shifted(&message[message.size() - chunks_.words], at(source, slot), moved.shift,
                                   chunks_.small_tiles);
      }
      // A chunk may arrive twice, so its number says which thread takes it.
      std::vector<Words> arrived = team_.exchange(std::move(messages));
      platform::parallel_for(threads_, threads_, 1, [&](std::size_t thread, std::size_t /*last*/) {
        for (Words& message : arrived)
          for (std::size_t i = 0; i < message.size(); i += chunks_.words + 2)
            if (message[i] % threads_ == thread) keep(message[i], static_cast<int>(message[i + 1]), &message[i + 2]);
        return true;
      });
    }
  }

  Puzzle puzzle_;
  platform::Communicator& team_;
  detail::Meter& meter_;
  unsigned threads_;
  int planes_;
  Chunks chunks_;
  std::size_t pieces_;
  std::size_t first_, owned_;  // This member's chunks.
  Bits reached_;
  Bits copy_;
  Bits& growing_;  // Whichever of the two a layer writes.
  std::vector<Tally> tallies_;
  int depth_ = 0;
  bool closing_ = false;
  std::mutex listing_;
  std::vector<std::pair<int, std::size_t>> latest_;  // Planes and bits.
};

}  // namespace

double plane_counter_bytes(const Puzzle& puzzle) {
  double bytes = puzzle.metric == Metric::multi_tile ? 16 : 8;
  for (int factor = Orders::block_tiles + 1; factor < puzzle.shape.cells(); ++factor) bytes *= factor;
  return bytes * puzzle.shape.cells();
}

std::unique_ptr<Counter> plane_counter(const Puzzle& puzzle, platform::Communicator& team, detail::Meter& meter) {
  return std::make_unique<PlaneCounter>(puzzle, team, meter);
}

}  // namespace fewest::tiles
