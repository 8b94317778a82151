// The census on bit planes. There is a plane for each cell of the blank, with a bit for each order of the tiles,
// which is 1.07 bits a board with the padding. A bit is set once its board has been reached.
//
// There is no frontier. Whatever a plane's neighbours have reached is, after the move, within the new layer's
// depth, and the bits that this adds to the plane are its part of that layer. Two things keep a board from being
// taken two moves in one layer:
//
// - A single-tile move changes the blank's colour on a chessboard. So the planes of one colour pull from those of
//   the other, which the layer does not write.
// - In the multi-tile metric, a layer is written to a second copy of the planes, and copied back at its end.
//
// Planes are cut into Chunks, and a slot is one chunk of one plane. A slot that did not grow in the last layer is
// not read, and a full one is not written.
#include <algorithm>
#include <cassert>
#include <mutex>
#include <numeric>
#include <utility>

#include "platform/memory.hpp"
#include "platform/threads.hpp"
#include "support/bits.hpp"
#include "support/shared_meter.hpp"
#include "tiles/census/chunks.hpp"
#include "tiles/census/layer_counter.hpp"
#include "tiles/orders/order_kernels.hpp"

namespace fewest::tiles {
namespace {

// How the chunks are dealt out: each piece is an even run of them, with all of their planes. This is part of the
// stored format.
class PlanePieces {
 public:
  PlanePieces(const Chunks& chunks, int planes) : chunks_(chunks.count) {
    constexpr std::uint64_t piece_bytes = 128 << 20;
    const std::uint64_t by_size = chunks_ * planes * chunks.bytes() / piece_bytes;
    pieces_ = std::min(std::max<std::uint64_t>(by_size, usual_piece_count), chunks_);
  }

  [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(pieces_); }
  [[nodiscard]] std::size_t piece_of(std::size_t chunk) const {
    return static_cast<std::size_t>(chunk * pieces_ / chunks_);
  }
  [[nodiscard]] std::size_t first_chunk_of(std::size_t piece) const {
    return static_cast<std::size_t>((piece * chunks_ + pieces_ - 1) / pieces_);
  }

 private:
  std::uint64_t chunks_;
  std::uint64_t pieces_;
};

class PlaneCounter final : public LayerCounter {
 public:
  PlaneCounter(const Puzzle& puzzle, platform::Communicator& ranks, detail::Meter& meter)
      : puzzle_(puzzle),
        ranks_(ranks),
        meter_(meter),
        threads_(platform::thread_count(meter.options())),
        planes_(puzzle.shape.cells()),
        chunks_(planes_ - 1),
        pieces_(chunks_, planes_),
        first_chunk_(pieces_.first_chunk_of(ranks.share_of(pieces_.count()).first)),
        owned_chunks_(pieces_.first_chunk_of(ranks.share_of(pieces_.count()).last) - first_chunk_),
        written_(puzzle.is_multi_tile() ? copy_ : reached_) {}

  // False if this rank's share is over the meter's budget.
  [[nodiscard]] bool allocate() {
    const std::uint64_t words = std::uint64_t{owned_chunks_} * planes_ * chunks_.words;
    const std::uint64_t copy_words = puzzle_.is_multi_tile() ? words : 0;
    if (!meter_.charge((words + copy_words) * sizeof(std::uint64_t))) return false;
    reached_ = Bits(words, platform::Paging::huge);
    copy_ = Bits(copy_words, platform::Paging::huge);
    tallies_.resize(owned_chunks_ * planes_);
    return true;
  }

  [[nodiscard]] std::size_t piece_count() const override { return pieces_.count(); }

  void start_at_goal() override {
    const std::uint64_t rank = chunks_.orders.sorted_rank();
    const auto chunk = static_cast<std::size_t>(rank / chunks_.bits());
    if (!owns(chunk)) return;
    const std::size_t slot = slot_of(chunk, puzzle_.blank_home);
    support::set_bit(words_of(reached_, slot), static_cast<std::size_t>(rank % chunks_.bits()));
    tally_slot(slot, 0);
  }

  bool load(std::size_t piece, const support::StoredFile& file, int depth,
            const support::KeepGoing& keep_going) override {
    if (!file.read(piece_bytes(piece), threads_, keep_going)) return false;
    // The piece may hold part of the next layer already, so its slots must still be read in the layer after that.
    for (std::size_t slot = first_slot_of(piece); slot < first_slot_of(piece + 1); ++slot) tally_slot(slot, depth + 1);
    return true;
  }

  [[nodiscard]] std::span<const std::byte> bytes_of(std::size_t piece) override { return piece_bytes(piece); }

  std::optional<std::uint64_t> next_layer(std::span<const std::uint64_t> counts, bool may_be_last) override {
    depth_ = static_cast<int>(counts.size());
    lists_layer_ = may_be_last;
    listed_.clear();
    if (!(puzzle_.is_multi_tile() ? add_multi_tile_layer() : add_single_tile_layer())) return std::nullopt;
    // Counting all that has been reached takes in any part of this layer that was found before a save.
    std::uint64_t reached = 0;
    for (const Tally& tally : tallies_) reached += tally.boards;
    return ranks_.sum_of(reached) - std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  }

  [[nodiscard]] std::vector<Position> latest_layer() const override {
    std::vector<Position> positions;
    for (const auto& [blank, rank] : listed_) {
      Position& position = positions.emplace_back(Position{{}, blank});
      // An order numbers the tiles without the blank.
      for (const int number : chunks_.orders.order_of(rank))
        position.tiles.push_back(static_cast<std::uint16_t>(number < puzzle_.blank_home ? number : number + 1));
      position.tiles.insert(position.tiles.begin() + blank, static_cast<std::uint16_t>(puzzle_.blank_home));
    }
    return positions;
  }

 private:
  using Words = platform::Words;
  using Bits = platform::ZeroArray<std::uint64_t>;

  // A job's chunks are enough to be worth fetching, and few enough that every thread has many jobs.
  static constexpr std::size_t most_chunks_per_job = 32;
  static constexpr std::size_t least_jobs_per_thread = 32;
  static constexpr std::size_t slots_per_copy_job = 64;
  static constexpr std::size_t slots_per_exchange = 1024;  // A rank's messages are then at most 25 MB.

  // What is known of one slot.
  struct Tally {
    std::uint32_t boards = 0;
    int grew_at = -1;  // The last depth at which it gained one.
  };

  // One plane, and the planes that it takes boards from.
  struct Pull {
    int into;
    std::vector<int> from;
  };

  // A slot that a move takes to a chunk of another rank.
  struct Departure {
    std::size_t slot;
    Chunks::Image image;
    int plane;
  };

  // A chunk before the first wraps round to a large number.
  [[nodiscard]] bool owns(std::size_t chunk) const { return chunk - first_chunk_ < owned_chunks_; }
  [[nodiscard]] std::size_t slot_of(std::size_t chunk, int plane) const {
    return (chunk - first_chunk_) * planes_ + plane;
  }
  [[nodiscard]] std::size_t first_slot_of(std::size_t piece) const { return slot_of(pieces_.first_chunk_of(piece), 0); }
  [[nodiscard]] bool has_grown(std::size_t slot) const { return tallies_[slot].grew_at >= depth_ - 1; }
  std::uint64_t* words_of(Bits& bits, std::size_t slot) const { return &bits[slot * chunks_.words]; }

  std::span<std::byte> piece_bytes(std::size_t piece) {
    const std::size_t slots = first_slot_of(piece + 1) - first_slot_of(piece);
    return reached_.bytes().subspan(first_slot_of(piece) * chunks_.bytes(), slots * chunks_.bytes());
  }

  // What the order sees when the blank goes along its row, or one cell up or down. In the second case the tile
  // goes the other way, and its place is its cell, less one if the blank comes before it.
  [[nodiscard]] Shift shift_between(int blank_before, int blank_after) const {
    if (std::abs(blank_before - blank_after) < puzzle_.shape.cols) return {};
    return blank_after > blank_before ? Shift{blank_after - 1, blank_before} : Shift{blank_after, blank_before - 1};
  }

  // Takes note of a slot that was filled from outside.
  void tally_slot(std::size_t slot, int depth) {
    const std::span words(words_of(reached_, slot), chunks_.words);
    for (const std::uint64_t word : words) tallies_[slot].boards += support::count_bits(word);
    if (tallies_[slot].boards > 0) tallies_[slot].grew_at = depth;
    if (!copy_.empty()) std::ranges::copy(words, words_of(copy_, slot));
  }

  // A layer that is listed cannot be left half done, as its list would be lost. It is small, so it does not stop.
  [[nodiscard]] bool may_stop() const { return !lists_layer_; }

  bool add_single_tile_layer() {
    std::vector<Pull> pulls;
    for (int plane = 0; plane < planes_; ++plane) {
      const bool has_layers_colour = (cell_distance(puzzle_.shape, plane, puzzle_.blank_home) + depth_) % 2 == 0;
      if (!has_layers_colour) continue;
      Pull& pull = pulls.emplace_back(Pull{plane, {}});
      for (const int cell : neighbours_of(puzzle_.shape, plane))
        if (cell >= 0) pull.from.push_back(cell);
    }
    return run_pulls(pulls, reached_);
  }

  // A vertical move is any number of steps in one column. So the copy is swept up the board and then down it, a row
  // at a time, with each row pulling from what the copy has in the row before. A horizontal move does not change
  // the order, so each plane simply pulls from the others of its row, as they were before this layer.
  bool add_multi_tile_layer() {
    const int rows = puzzle_.shape.rows;
    const int cols = puzzle_.shape.cols;
    const auto pull_row = [&](int row, int from_row) {
      std::vector<Pull> pulls(cols);
      for (int col = 0; col < cols; ++col) pulls[col] = {row * cols + col, {from_row * cols + col}};
      return run_pulls(pulls, copy_);
    };
    for (int row = rows - 2; row >= 0; --row)
      if (!pull_row(row, row + 1)) return false;
    for (int row = 1; row < rows; ++row)
      if (!pull_row(row, row - 1)) return false;

    std::vector<Pull> along_rows;
    for (int plane = 0; plane < planes_; ++plane) {
      Pull& pull = along_rows.emplace_back(Pull{plane, {}});
      const int first_in_row = plane - plane % cols;
      for (int other = first_in_row; other < first_in_row + cols; ++other)
        if (other != plane) pull.from.push_back(other);
    }
    if (!run_pulls(along_rows, reached_)) return false;

    // This must not stop half way, or a checkpoint would mix two depths.
    return platform::parallel_for(threads_, tallies_.size(), slots_per_copy_job,
                                  [&](std::size_t first, std::size_t last) {
                                    for (std::size_t slot = first; slot < last; ++slot)
                                      if (tallies_[slot].grew_at == depth_)
                                        std::copy_n(words_of(copy_, slot), chunks_.words, words_of(reached_, slot));
                                    return true;
                                  });
  }

  // One thread has all the planes of a chunk. So it is alone in writing a tally, and in reading any that is written:
  // other chunks are read only by vertical moves, from planes that are not being pulled into.
  bool run_pulls(const std::vector<Pull>& pulls, Bits& source) {
    support::SharedMeter shared(meter_);
    const double fraction = meter_.progress.fraction.value_or(0);
    const std::size_t job =
        std::clamp<std::size_t>(owned_chunks_ / threads_ / least_jobs_per_thread, 1, most_chunks_per_job);
    const bool is_whole =
        platform::parallel_for(threads_, owned_chunks_, job, [&](std::size_t first, std::size_t last) {
          Words found(chunks_.words);
          for (std::size_t chunk = first_chunk_ + first; chunk < first_chunk_ + last; ++chunk)
            for (const Pull& pull : pulls) pull_chunk(chunk, pull, source, found);
          return !may_stop() || shared.alive(fraction);
        });
    if (ranks_.any(!is_whole)) return false;
    return ranks_.size() == 1 || exchange_slots(departures(pulls), source);
  }

  // A move can be undone, so the chunk that leads here is the one that the opposite move leads to.
  void pull_chunk(std::size_t chunk, const Pull& pull, Bits& source, Words& found) {
    const bool is_full = tallies_[slot_of(chunk, pull.into)].boards == chunks_.orders.count(chunks_.small_tiles);
    if (is_full) return;
    bool has_pulled = false;
    for (const int from : pull.from) {
      const Chunks::Image origin = chunks_.image_of(chunk, shift_between(pull.into, from));
      if (!owns(origin.chunk) || !has_grown(slot_of(origin.chunk, from))) continue;
      if (!has_pulled) std::ranges::fill(found, 0);
      has_pulled = true;
      chunks_.orders.add_shifted(found.data(), words_of(source, slot_of(origin.chunk, from)), origin.shift.inverse(),
                                 chunks_.small_tiles);
    }
    if (has_pulled) add_to_slot(chunk, pull.into, found.data());
  }

  void add_to_slot(std::size_t chunk, int plane, std::uint64_t* found) {
    assert(owns(chunk));
    const std::size_t slot = slot_of(chunk, plane);
    const std::uint64_t added = keep_new(found, words_of(written_, slot), chunks_.words);
    if (added == 0) return;
    tallies_[slot] = {static_cast<std::uint32_t>(tallies_[slot].boards + added), depth_};
    assert(tallies_[slot].boards <= chunks_.orders.count(chunks_.small_tiles));
    if (!lists_layer_) return;
    const std::scoped_lock lock(listed_mutex_);
    for (std::size_t word = 0; word < chunks_.words; ++word) {
      const std::uint64_t first_rank = chunk * chunks_.bits() + word * 64;
      support::for_each_bit(found[word], [&](int bit) { listed_.emplace_back(plane, first_rank + bit); });
    }
  }

  // A rank cannot pull from another's chunks, so their owner pushes them.
  [[nodiscard]] std::vector<Departure> departures(const std::vector<Pull>& pulls) const {
    std::vector<Departure> leaving;
    for (const Pull& pull : pulls) {
      for (const int from : pull.from) {
        const Shift shift = shift_between(from, pull.into);
        if (!shift.reorders()) continue;
        for (std::size_t chunk = first_chunk_; chunk < first_chunk_ + owned_chunks_; ++chunk) {
          if (!has_grown(slot_of(chunk, from))) continue;
          const Chunks::Image image = chunks_.image_of(chunk, shift);
          if (!owns(image.chunk)) leaving.push_back({slot_of(chunk, from), image, pull.into});
        }
      }
    }
    return leaving;
  }

  // In a message, the words of each slot come after the numbers of the chunk and the plane that they are for.
  // False if the meter has stopped on any rank.
  bool exchange_slots(const std::vector<Departure>& leaving, Bits& source) {
    const std::uint64_t most = ranks_.max_of(leaving.size());
    for (std::size_t done = 0; done < most; done += slots_per_exchange) {
      if (done > 0 && may_stop() && ranks_.any(!meter_.alive())) return false;
      std::vector<Words> messages(ranks_.size());
      for (std::size_t i = done; i < std::min(done + slots_per_exchange, leaving.size()); ++i) {
        const auto& [slot, image, plane] = leaving[i];
        Words& message = messages[ranks_.owner_of(pieces_.piece_of(image.chunk), pieces_.count())];
        message.insert(message.end(), {image.chunk, static_cast<std::uint64_t>(plane)});
        const std::size_t first_word = message.size();
        message.resize(first_word + chunks_.words);
        chunks_.orders.add_shifted(&message[first_word], words_of(source, slot), image.shift, chunks_.small_tiles);
      }
      add_arrivals(ranks_.exchange(std::move(messages)));
    }
    return true;
  }

  // A chunk may arrive twice, so its number says which thread takes it.
  void add_arrivals(std::vector<Words> messages) {
    constexpr std::size_t header_words = 2;
    platform::parallel_for(threads_, threads_, 1, [&](std::size_t thread, std::size_t /*last*/) {
      for (Words& message : messages) {
        for (std::size_t at = 0; at < message.size(); at += header_words + chunks_.words) {
          const auto chunk = static_cast<std::size_t>(message[at]);
          const auto plane = static_cast<int>(message[at + 1]);
          if (chunk % threads_ == thread) add_to_slot(chunk, plane, &message[at + header_words]);
        }
      }
      return true;
    });
  }

  Puzzle puzzle_;
  platform::Communicator& ranks_;
  detail::Meter& meter_;
  unsigned threads_;
  int planes_;
  Chunks chunks_;
  PlanePieces pieces_;
  std::size_t first_chunk_;  // This rank's.
  std::size_t owned_chunks_;
  Bits reached_;                // By slot.
  Bits copy_;                   // Only in the multi-tile metric.
  Bits& written_;               // Whichever of the two a layer writes.
  std::vector<Tally> tallies_;  // By slot.
  int depth_ = 0;               // Of the layer that is being found.
  bool lists_layer_ = false;
  std::mutex listed_mutex_;
  std::vector<std::pair<int, std::uint64_t>> listed_;  // The layer's planes and ranks.
};

}  // namespace

double plane_counter_bytes(const Puzzle& puzzle) {
  const int cells = puzzle.shape.cells();
  const double copies = puzzle.is_multi_tile() ? 2 : 1;
  return copies * cells * Orders::set_bytes(cells - 1, Orders::FirstPair::alike);
}

std::unique_ptr<LayerCounter> plane_counter(const Puzzle& puzzle, platform::Communicator& ranks, detail::Meter& meter) {
  assert(puzzle.shape.cols > 1);
  auto counter = std::make_unique<PlaneCounter>(puzzle, ranks, meter);
  if (!counter->allocate()) return nullptr;
  return counter;
}

}  // namespace fewest::tiles
