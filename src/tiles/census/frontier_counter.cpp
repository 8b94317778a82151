// The census of a board's first depths. Moves can be undone, so a new state is one that is in
// neither of the last two layers, and no other is kept (Korf's frontier search).
//
// A hash deals the states out among the pieces. In each round, threads list the successors of a
// slice of the layer by piece, the members exchange those, and each piece is filled by one thread.
#include <algorithm>

#include "platform/threads.hpp"
#include "tiles/census/counter.hpp"
#include "tiles/census/packed_set.hpp"

namespace fewest::tiles {
namespace {

using platform::Words;

constexpr std::size_t words_in_a_slice = 1 << 15;  // Of each piece, in a round.

class FrontierCounter final : public Counter {
 public:
  FrontierCounter(const Puzzle& puzzle, platform::Communicator& team, detail::Meter& meter)
      : puzzle_(puzzle),
        team_(team),
        meter_(meter),
        packing_(puzzle.shape.cells()),
        words_(packing_.words()),
        share_(team.share_of(fewest_pieces)) {
    for (std::size_t piece = 0; piece < fewest_pieces; ++piece)
      pieces_.push_back({{words_, 0}, {words_, 0}, {words_, 0}});
    for (int cell = 0; cell < puzzle.shape.cells(); ++cell) {
      neighbours_.emplace_back();
      for (const Move move : all_moves) neighbours_.back()[move] = neighbour(puzzle.shape, cell, move);
    }
  }

  [[nodiscard]] std::size_t pieces() const override { return fewest_pieces; }

  void seed() override {
    Words key(words_);
    packing_.pack(Position::solved(puzzle_), key.data());
    const std::uint64_t hash = PackedSet::hash_of(key.data(), words_);
    if (team_.owner_of(piece_of(hash), fewest_pieces) == team_.rank())
      pieces_[piece_of(hash)].current.insert(key.data(), hash);
  }

  // A piece is saved as the size of the layer before the latest, that layer's keys, and the latest's.
  void load(std::size_t piece, const support::StoredFile& file, int /*depth*/) override {
    saved_.resize(std::max<std::size_t>(file.payload_bytes() / 8, 1));
    std::ignore = file.read(std::as_writable_bytes(std::span(saved_)), 1);
    const std::size_t keys = (saved_.size() - 1) / words_;
    if (saved_[0] > keys) throw support::Damaged("it has the wrong size");
    Piece& sets = pieces_[piece] = {{words_, saved_[0]}, {words_, keys - saved_[0]}, {words_, 0}};
    for (std::size_t i = 0; i < keys; ++i) {
      const std::uint64_t* const key = &saved_[1 + i * words_];
      (i < saved_[0] ? sets.previous : sets.current).insert(key, PackedSet::hash_of(key, words_));
    }
  }

  [[nodiscard]] std::span<const std::byte> bytes_of(std::size_t piece) override {
    saved_ = {pieces_[piece].previous.size()};
    for (const PackedSet* const set : {&pieces_[piece].previous, &pieces_[piece].current})
      set->for_each(0, set->places(),
                    [&](const std::uint64_t* key) { saved_.insert(saved_.end(), key, key + words_); });
    return std::as_bytes(std::span(saved_));
  }

  std::optional<std::uint64_t> next_layer(std::span<const std::uint64_t> counts, bool /*closing*/) override {
    saved_ = Words();
    team_.each([&] { make_room(counts); });
    std::size_t places = 0;
    for (const Piece& piece : pieces_) places = std::max(places, piece.current.places());
    places = team_.max_of(places);
    const std::size_t slice = 1 + words_in_a_slice / words_;
    for (std::size_t first = 0; first < places; first += slice) {
      meter_.progress.fraction = static_cast<double>(first) / static_cast<double>(places);
      if (team_.any(!meter_.alive())) return std::nullopt;
      team_.each(
          [&] { for_each_piece([&](std::size_t piece) { list_successors(pieces_[piece], first, first + slice); }); });
      if (team_.size() > 1) trade();
      team_.each([&] { for_each_piece([&](std::size_t piece) { keep_new(piece); }); });
    }
    std::uint64_t count = 0;
    for (Piece& piece : pieces_) {
      piece.previous = std::exchange(piece.current, std::exchange(piece.next, {words_, 0}));
      count += piece.current.size();
    }
    return team_.sum_of(count);
  }

  [[nodiscard]] std::vector<Position> latest_layer() const override {
    std::vector<Position> positions;
    for (const Piece& piece : pieces_) {
      piece.current.for_each(0, piece.current.places(), [&](const std::uint64_t* key) {
        packing_.unpack(key, puzzle_.home, positions.emplace_back(Position::solved(puzzle_)));
      });
    }
    return positions;
  }

 private:
  struct Piece {
    PackedSet previous, current, next;
    std::array<Words, fewest_pieces> successors{};  // By the piece that they belong to.
  };

  static std::size_t piece_of(std::uint64_t hash) { return static_cast<std::uint32_t>(hash) % fewest_pieces; }

  void for_each_piece(auto work) {
    const unsigned threads = pieces_[std::min(share_.first, fewest_pieces - 1)].current.size() < 100
                                 ? 1
                                 : platform::thread_count(meter_.options());
    platform::parallel_for(threads, share_.last - share_.first, 1, [&](std::size_t piece, std::size_t /*last*/) {
      work(share_.first + piece);
      return true;
    });
  }

  // Odd and even layers grow differently, so the guess is the growth of two layers ago.
  void make_room(std::span<const std::uint64_t> counts) {
    const std::size_t depth = counts.size();
    const double growth =
        depth < 3 ? 4 : static_cast<double>(counts[depth - 2]) / static_cast<double>(counts[depth - 3]);
    const auto expected = [&](const Piece& piece) {
      return static_cast<std::size_t>(static_cast<double>(piece.current.size()) * growth);
    };
    std::size_t bytes = 0;
    for (const Piece& piece : pieces_)
      bytes += piece.previous.bytes() + piece.current.bytes() + PackedSet::places_for(expected(piece)) * words_ * 8;
    meter_.hold(bytes);
    meter_.release(bytes);
    for (Piece& piece : pieces_) piece.next = PackedSet(words_, expected(piece));
  }

  void list_successors(Piece& piece, std::size_t first, std::size_t last) const {
    const bool runs = puzzle_.metric == Metric::multi_tile;
    Position position = Position::solved(puzzle_);
    Words next(words_);
    piece.current.for_each(first, last, [&](const std::uint64_t* key) {
      packing_.unpack(key, puzzle_.home, position);
      for (const Move move : all_moves) {
        for (std::size_t i = 0; i < words_; ++i) next[i] = key[i];
        for (int blank = position.blank, cell = 0; (cell = neighbours_[blank][move]) >= 0; blank = cell) {
          for (const int changed : {blank, cell})
            packing_.toggle(next.data(), changed, position.tiles[cell] ^ puzzle_.home);
          Words& list = piece.successors[piece_of(PackedSet::hash_of(next.data(), words_))];
          for (const std::uint64_t word : next) list.push_back(word);
          if (!runs) break;
        }
      }
    });
  }

  // A message is a list of lists, each after its piece and its length.
  void trade() {
    std::vector<Words> messages(team_.size());
    for (Piece& from : pieces_) {
      for (std::size_t piece = 0; piece < fewest_pieces; ++piece) {
        Words& list = from.successors[piece];
        if (list.empty() || team_.owner_of(piece, fewest_pieces) == team_.rank()) continue;
        Words& message = messages[team_.owner_of(piece, fewest_pieces)];
        message.insert(message.end(), {piece, list.size()});
        message.insert(message.end(), list.begin(), list.end());
        list.clear();
      }
    }
    for (const Words& message : team_.exchange(std::move(messages))) {
      for (std::span<const std::uint64_t> rest = message; !rest.empty(); rest = rest.subspan(2 + rest[1])) {
        Words& list = pieces_[rest[0]].successors[rest[0]];
        list.insert(list.end(), rest.begin() + 2, rest.begin() + 2 + static_cast<std::ptrdiff_t>(rest[1]));
      }
    }
  }

  // A single-tile move never leads to the same layer.
  void keep_new(std::size_t number) {
    constexpr std::size_t batch = 32;
    const bool runs = puzzle_.metric == Metric::multi_tile;
    Piece& piece = pieces_[number];
    std::array<std::uint64_t, batch> hashes{};
    for (Piece& from : pieces_) {
      Words& list = from.successors[number];
      for (std::size_t first = 0; first < list.size(); first += batch * words_) {
        const std::size_t count = std::min(batch, (list.size() - first) / words_);
        for (std::size_t i = 0; i < count; ++i) {
          hashes[i] = PackedSet::hash_of(&list[first + i * words_], words_);
          piece.previous.prefetch(hashes[i]);
          piece.next.prefetch(hashes[i]);
          if (runs) piece.current.prefetch(hashes[i]);
        }
        for (std::size_t i = 0; i < count; ++i) {
          const std::uint64_t* const key = &list[first + i * words_];
          if (!piece.previous.contains(key, hashes[i]) && !(runs && piece.current.contains(key, hashes[i])))
            piece.next.insert(key, hashes[i]);
        }
      }
      list.clear();
    }
  }

  Puzzle puzzle_;
  platform::Communicator& team_;
  detail::Meter& meter_;
  Packing packing_;
  std::size_t words_;
  platform::WorkQueue::Range share_;
  std::vector<std::array<int, 4>> neighbours_;
  std::vector<Piece> pieces_;  // Those of other members stay empty.
  Words saved_;
};

}  // namespace

double frontier_counter_bytes(const Puzzle& puzzle, double states) {
  return 1.4 * 8 * static_cast<double>(Packing(puzzle.shape.cells()).words()) * states;
}

std::unique_ptr<Counter> frontier_counter(const Puzzle& puzzle, platform::Communicator& team, detail::Meter& meter) {
  return std::make_unique<FrontierCounter>(puzzle, team, meter);
}

}  // namespace fewest::tiles
