#include "tiles/pruner.hpp"

#include <algorithm>
#include <bit>

#include <fewest/detail/hash.hpp>

namespace fewest::tiles {
namespace {

constexpr std::uint32_t none = ~std::uint32_t{0};

// Five bits a cell: the cell that its tile started in. The blank's says where the sequence began.
__extension__ using Effect = unsigned __int128;

Effect after_slide(Effect effect, int blank, int cell) {
  const Effect difference = (effect >> blank * 5 ^ effect >> cell * 5) & 31;
  return effect ^ difference << blank * 5 ^ difference << cell * 5;
}

// The allowed sequences as a trie, in order of length and then alphabet.
class Trie {
 public:
  struct Sequence {
    std::uint32_t parent = none;  // Without its last move.
    std::uint32_t suffix = none;  // Without its first.
    std::array<std::uint32_t, 4> longer{none, none, none, none};
    std::uint8_t blank = 0;
    bool matters = false;  // It begins a forbidden sequence that has no forbidden part.
  };

  Trie(Shape shape, int length) : shape_(shape) {
    Effect nothing = 0;
    for (int cell = 0; cell < shape.cells(); ++cell) nothing |= static_cast<Effect>(cell) << cell * 5;
    for (int cell = 0; cell < shape.cells(); ++cell) {
      sequences_.push_back({.blank = static_cast<std::uint8_t>(cell), .matters = true});
      effects_.push_back(nothing);
    }
    std::size_t begin = 0;
    for (int moves = 0; moves < length; ++moves) {
      const std::size_t end = sequences_.size();
      rehash(end + (end - begin) * 4);
      for (; begin < end; ++begin)
        for (const Move move : all_moves) extend(static_cast<std::uint32_t>(begin), move);
    }
  }

  [[nodiscard]] const std::vector<Sequence>& sequences() const { return sequences_; }

 private:
  void extend(std::uint32_t id, Move move) {
    const Sequence sequence = sequences_[id];
    const int cell = neighbour(shape_, sequence.blank, move);
    if (cell < 0) return;
    const std::uint32_t suffix =
        sequence.parent == none ? static_cast<std::uint32_t>(cell) : sequences_[sequence.suffix].longer[move];
    if (suffix == none) return;
    const Effect effect = after_slide(effects_[id], sequence.blank, cell);
    std::uint32_t& slot = slot_of(effect, cell);
    if (slot != none) {
      for (; !sequences_[id].matters; id = sequences_[id].parent) sequences_[id].matters = true;
      return;
    }
    slot = sequences_[id].longer[move] = static_cast<std::uint32_t>(sequences_.size());
    sequences_.push_back({.parent = id, .suffix = suffix, .blank = static_cast<std::uint8_t>(cell)});
    effects_.push_back(effect);
  }

  std::uint32_t& slot_of(Effect effect, int blank) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = detail::mix(detail::mix(static_cast<std::uint64_t>(effect >> 64) + blank) ^
                                 static_cast<std::uint64_t>(effect)) &
                     mask;
    while (slots_[at] != none && (effects_[slots_[at]] != effect || sequences_[slots_[at]].blank != blank))
      at = (at + 1) & mask;
    return slots_[at];
  }

  void rehash(std::size_t most) {
    slots_.assign(std::bit_ceil(most * 2), none);
    for (std::uint32_t id = 0; id < sequences_.size(); ++id) slot_of(effects_[id], sequences_[id].blank) = id;
  }

  Shape shape_;
  std::vector<Sequence> sequences_;
  std::vector<Effect> effects_;
  std::vector<std::uint32_t> slots_;
};

}  // namespace

// A state is the longest suffix of the moves so far that matters, as in Aho and Corasick's matcher.
Pruner::Pruner(Shape shape, int length) {
  const Trie trie(shape, length);
  const auto& sequences = trie.sequences();
  std::vector<State> state_of(sequences.size());
  State rows = 0;
  for (std::size_t id = 0; id < sequences.size(); ++id)
    state_of[id] = sequences[id].matters ? rows++ * 32 + sequences[id].blank : state_of[sequences[id].suffix];
  for (const Trie::Sequence& sequence : sequences) {
    if (!sequence.matters) continue;
    Row& row = rows_.emplace_back();
    for (const Move move : all_moves)
      row[move] = sequence.longer[move] == none ? forbidden : state_of[sequence.longer[move]];
  }
}

}  // namespace fewest::tiles
