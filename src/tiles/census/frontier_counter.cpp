// The census of a board's first depths, by frontier search (Korf and others, 2005). Every move can be undone, so a
// board is new if it is in neither of the last two layers, and no earlier layer is kept.
//
// A hash deals the boards out among the pieces. A layer is expanded in rounds, so that the lists of successors stay
// small. In each round, the threads list the successors of a slice of the layer by piece, the ranks exchange those
// lists, and then each piece is filled by one thread. No set needs a lock.
#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

#include "platform/threads.hpp"
#include "tiles/census/board_packing.hpp"
#include "tiles/census/layer_counter.hpp"
#include "tiles/census/packed_set.hpp"

namespace fewest::tiles {
namespace {

class FrontierCounter final : public LayerCounter {
 public:
  FrontierCounter(const Puzzle& puzzle, platform::Communicator& ranks, detail::Meter& meter)
      : puzzle_(puzzle),
        ranks_(ranks),
        meter_(meter),
        packing_(puzzle.shape.cells()),
        key_words_(packing_.words()),
        owned_(ranks.share_of(usual_piece_count)),
        neighbours_(neighbour_table(puzzle.shape)) {
    for (std::size_t piece = 0; piece < usual_piece_count; ++piece)
      pieces_.push_back({set_for(0), set_for(0), set_for(0)});
  }

  [[nodiscard]] std::size_t piece_count() const override { return usual_piece_count; }

  void start_at_goal() override {
    Words key(key_words_);
    packing_.pack(Position::solved(puzzle_), key.data());
    const std::uint64_t hash = hash_of(key.data());
    if (owner_of(piece_of(hash)) == ranks_.rank()) pieces_[piece_of(hash)].current.insert(key.data(), hash);
  }

  // A piece is stored as the size of the previous layer, that layer's keys, and then the current layer's keys.
  bool load(std::size_t piece, const support::StoredFile& file, int /*depth*/,
            const support::KeepGoing& keep_going) override {
    stored_.resize(std::max<std::size_t>(static_cast<std::size_t>(file.payload_bytes() / sizeof(std::uint64_t)), 1));
    const auto reading_is_half = [&](double fraction) { return keep_going(fraction / 2); };
    if (!file.read(std::as_writable_bytes(std::span(stored_)), 1, reading_is_half)) return false;
    const std::uint64_t previous_keys = stored_[0];
    const std::size_t keys = (stored_.size() - 1) / key_words_;
    if (previous_keys > keys) throw support::Damaged("it has the wrong size");

    Piece& sets = pieces_[piece] = {set_for(previous_keys), set_for(keys - previous_keys), set_for(0)};
    for (std::size_t i = 0; i < keys; ++i) {
      constexpr std::size_t keys_per_check = 65'536;
      if (i % keys_per_check == 0 && !keep_going((1 + static_cast<double>(i) / static_cast<double>(keys)) / 2))
        return false;
      const std::uint64_t* const key = &stored_[1 + i * key_words_];
      (i < previous_keys ? sets.previous : sets.current).insert(key, hash_of(key));
    }
    return true;
  }

  [[nodiscard]] std::span<const std::byte> bytes_of(std::size_t piece) override {
    const auto append = [&](const std::uint64_t* key) { stored_.insert(stored_.end(), key, key + key_words_); };
    stored_ = {pieces_[piece].previous.size()};
    pieces_[piece].previous.for_each(append);
    pieces_[piece].current.for_each(append);
    return std::as_bytes(std::span(stored_));
  }

  std::optional<std::uint64_t> next_layer(std::span<const std::uint64_t> counts, bool /*may_be_last*/) override {
    stored_ = Words();  // This frees it.
    ranks_.each([&] { make_next_sets(counts); });
    std::size_t own_slots = 0;
    for (const Piece& piece : pieces_) own_slots = std::max(own_slots, piece.current.slots());
    const auto slots = static_cast<std::size_t>(ranks_.max_of(own_slots));

    const std::size_t slice = 1 + words_per_slice / key_words_;
    for (std::size_t first = 0; first < slots; first += slice) {
      meter_.progress.fraction = static_cast<double>(first) / static_cast<double>(slots);
      if (ranks_.any(!meter_.alive())) return std::nullopt;
      for_each_owned_piece([&](std::size_t piece) { list_successors(pieces_[piece], first, first + slice); });
      if (ranks_.size() > 1) exchange_successors();
      for_each_owned_piece([&](std::size_t piece) { keep_new_successors(piece); });
    }

    std::uint64_t count = 0;
    for (Piece& piece : pieces_) {
      piece.previous = std::move(piece.current);
      piece.current = std::move(piece.next);
      piece.next = set_for(0);
      count += piece.current.size();
    }
    return ranks_.sum_of(count);
  }

  [[nodiscard]] std::vector<Position> latest_layer() const override {
    std::vector<Position> positions;
    for (const Piece& piece : pieces_) {
      piece.current.for_each([&](const std::uint64_t* key) {
        packing_.unpack(key, puzzle_.blank_home, positions.emplace_back(Position::solved(puzzle_)));
      });
    }
    return positions;
  }

 private:
  using Words = platform::Words;

  static constexpr std::size_t words_per_slice = 1 << 15;  // Of each piece, so a round's lists are some megabytes.
  static constexpr std::size_t keys_worth_threads = 100;   // In one piece.

  // One piece's share of three layers.
  struct Piece {
    PackedSet previous, current, next;
    std::array<Words, usual_piece_count> successors{};  // Keys from this round, by the piece that they belong to.
  };

  static std::size_t piece_of(std::uint64_t hash) { return static_cast<std::uint32_t>(hash) % usual_piece_count; }
  [[nodiscard]] std::size_t owner_of(std::size_t piece) const { return ranks_.owner_of(piece, usual_piece_count); }
  [[nodiscard]] std::uint64_t hash_of(const std::uint64_t* key) const { return PackedSet::hash_of(key, key_words_); }
  [[nodiscard]] PackedSet set_for(std::uint64_t expected_keys) const { return {key_words_, expected_keys}; }

  void for_each_owned_piece(auto work) {
    const std::size_t owned = owned_.last - owned_.first;
    const bool is_small = owned == 0 || pieces_[owned_.first].current.size() < keys_worth_threads;
    const unsigned threads = is_small ? 1 : platform::thread_count(meter_.options());
    ranks_.each([&] {
      platform::parallel_for(threads, owned, 1, [&](std::size_t i, std::size_t /*last*/) {
        work(owned_.first + i);
        return true;
      });
    });
  }

  // Stops the meter instead if the three layers would be over its budget.
  void make_next_sets(std::span<const std::uint64_t> counts) {
    // Odd and even layers grow differently, so the guess is the growth of two layers ago.
    const std::size_t depth = counts.size();
    const double growth =
        depth < 3 ? all_moves.size() : static_cast<double>(counts[depth - 2]) / static_cast<double>(counts[depth - 3]);
    const auto expected_keys = [&](const Piece& piece) {
      return static_cast<std::uint64_t>(static_cast<double>(piece.current.size()) * growth);
    };
    std::uint64_t bytes = 0;
    for (const Piece& piece : pieces_)
      bytes += piece.previous.bytes() + piece.current.bytes() + PackedSet::bytes_for(key_words_, expected_keys(piece));
    meter_.release(std::exchange(charged_bytes_, 0));
    if (!meter_.charge(bytes)) return;
    charged_bytes_ = static_cast<std::size_t>(bytes);
    for (Piece& piece : pieces_) piece.next = set_for(expected_keys(piece));
  }

  // For the boards in a range of the slots of the piece's current layer.
  void list_successors(Piece& piece, std::size_t first_slot, std::size_t last_slot) const {
    const bool is_multi_tile = puzzle_.is_multi_tile();
    Position position = Position::solved(puzzle_);
    Words successor(key_words_);
    piece.current.for_each(first_slot, last_slot, [&](const std::uint64_t* key) {
      packing_.unpack(key, puzzle_.blank_home, position);
      for (const Move move : all_moves) {
        for (std::size_t i = 0; i < key_words_; ++i) successor[i] = key[i];
        int blank = position.blank;
        for (int cell = neighbours_[blank][move]; cell >= 0; cell = neighbours_[cell][move]) {
          const auto tile_for_blank = static_cast<unsigned>(position.tiles[cell] ^ puzzle_.blank_home);
          packing_.toggle(successor.data(), blank, tile_for_blank);
          packing_.toggle(successor.data(), cell, tile_for_blank);
          Words& list = piece.successors[piece_of(hash_of(successor.data()))];
          for (const std::uint64_t word : successor) list.push_back(word);
          if (!is_multi_tile) break;
          blank = cell;
        }
      }
    });
  }

  // Sends each list to the owner of its piece. In a message, a list comes after its piece and its length.
  void exchange_successors() {
    std::vector<Words> messages(ranks_.size());
    for (Piece& source : pieces_) {
      for (std::size_t piece = 0; piece < usual_piece_count; ++piece) {
        Words& list = source.successors[piece];
        if (list.empty() || owner_of(piece) == ranks_.rank()) continue;
        Words& message = messages[owner_of(piece)];
        message.insert(message.end(), {piece, list.size()});
        message.insert(message.end(), list.begin(), list.end());
        list.clear();
      }
    }
    for (const Words& message : ranks_.exchange(std::move(messages))) {
      for (auto next = message.begin(); next != message.end();) {
        const auto piece = static_cast<std::size_t>(*next++);
        const auto length = static_cast<std::ptrdiff_t>(*next++);
        assert(owner_of(piece) == ranks_.rank());
        Words& list = pieces_[piece].successors[piece];
        list.insert(list.end(), next, next + length);
        next += length;
      }
    }
  }

  // The slots of a batch of keys are all prefetched before any is probed, so that the cache misses overlap.
  void keep_new_successors(std::size_t number) {
    constexpr std::size_t batch_size = 32;
    const bool may_stay_in_layer = puzzle_.is_multi_tile();  // A single-tile move always changes the depth's parity.
    Piece& piece = pieces_[number];
    std::array<std::uint64_t, batch_size> hashes{};
    for (Piece& source : pieces_) {
      Words& list = source.successors[number];
      for (std::size_t first = 0; first < list.size(); first += batch_size * key_words_) {
        const std::size_t count = std::min(batch_size, (list.size() - first) / key_words_);
        for (std::size_t i = 0; i < count; ++i) {
          hashes[i] = hash_of(&list[first + i * key_words_]);
          piece.previous.prefetch(hashes[i]);
          piece.next.prefetch(hashes[i]);
          if (may_stay_in_layer) piece.current.prefetch(hashes[i]);
        }
        for (std::size_t i = 0; i < count; ++i) {
          const std::uint64_t* const key = &list[first + i * key_words_];
          if (piece.previous.contains(key, hashes[i])) continue;
          if (may_stay_in_layer && piece.current.contains(key, hashes[i])) continue;
          piece.next.insert(key, hashes[i]);
        }
      }
      list.clear();
    }
  }

  Puzzle puzzle_;
  platform::Communicator& ranks_;
  detail::Meter& meter_;
  BoardPacking packing_;
  std::size_t key_words_;
  platform::WorkQueue::Range owned_;  // This rank's pieces.
  std::vector<Neighbours> neighbours_;
  std::vector<Piece> pieces_;  // Those of other ranks stay empty.
  Words stored_;               // One piece in the form that a checkpoint has.
  std::size_t charged_bytes_ = 0;
};

}  // namespace

double frontier_counter_bytes(const Puzzle& puzzle, double boards) {
  const std::size_t key_bytes = BoardPacking(puzzle.shape.cells()).words() * sizeof(std::uint64_t);
  return boards * PackedSet::slots_per_key * static_cast<double>(key_bytes);
}

std::unique_ptr<LayerCounter> frontier_counter(const Puzzle& puzzle, platform::Communicator& ranks,
                                               detail::Meter& meter) {
  return std::make_unique<FrontierCounter>(puzzle, ranks, meter);
}

}  // namespace fewest::tiles
