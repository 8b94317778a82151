#include "tiles/ida/move_pruning.hpp"

#include <bit>

#include <fewest/detail/hash.hpp>

namespace fewest::tiles {
namespace {

// What a move sequence does to the board: for each cell, the cell that its tile started in. The blank's entry
// says where the sequence began. An entry has five bits, and 25 of them fit in two words: the four low bits of
// every cell come first, and then the top bits.
class SequenceEffect {
 public:
  static SequenceEffect identity(int cells) {
    assert(cells <= max_table_cells);
    SequenceEffect effect;
    for (int cell = 0; cell < cells; ++cell) effect.toggle(cell, static_cast<std::uint64_t>(cell));
    return effect;
  }

  [[nodiscard]] SequenceEffect after_swap(int a, int b) const {
    const std::uint64_t difference = origin_of(a) ^ origin_of(b);
    SequenceEffect after = *this;
    after.toggle(a, difference);
    after.toggle(b, difference);
    return after;
  }

  [[nodiscard]] std::uint64_t hash(int blank) const { return detail::mix(detail::mix(words_[1] + blank) ^ words_[0]); }

  bool operator==(const SequenceEffect& other) const {
    return words_[0] == other.words_[0] && words_[1] == other.words_[1];
  }

 private:
  static constexpr unsigned cells_per_word = 16;
  static constexpr unsigned first_top_bit = (max_table_cells - cells_per_word) * 4;  // In the second word.
  static_assert(first_top_bit + max_table_cells <= 64);

  [[nodiscard]] std::uint64_t origin_of(unsigned cell) const {
    const std::uint64_t low = (words_[cell / cells_per_word] >> (cell % cells_per_word * 4)) & 0xF;
    const std::uint64_t top = (words_[1] >> (first_top_bit + cell)) & 1;
    return low | (top << 4);
  }

  void toggle(unsigned cell, std::uint64_t change) {
    words_[cell / cells_per_word] ^= (change & 0xF) << (cell % cells_per_word * 4);
    words_[1] ^= (change >> 4) << (first_top_bit + cell);
  }

  std::array<std::uint64_t, 2> words_{};
};

// The allowed sequences, found breadth first and so numbered by length and then in the order of the moves. A
// sequence is allowed if it is the first with its effect.
class SequenceTrie {
 public:
  using Id = std::uint32_t;
  static constexpr Id none = ~Id{0};

  struct Sequence {
    Id prefix = none;                                  // Without its last move.
    Id suffix = none;                                  // Without its first move.
    std::array<Id, 4> longer{none, none, none, none};  // With each move added, if that is allowed.
    std::uint8_t blank = 0;                            // Where it ends.
    bool needs_state = false;  // It begins a forbidden sequence that has no shorter forbidden part.
  };

  explicit SequenceTrie(Shape shape) : shape_(shape) {
    for (int cell = 0; cell < shape.cells(); ++cell) {
      sequences_.push_back({.blank = static_cast<std::uint8_t>(cell), .needs_state = true});
      effects_.push_back(SequenceEffect::identity(shape.cells()));
    }
  }

  [[nodiscard]] const std::vector<Sequence>& sequences() const { return sequences_; }

  // Adds the sequences that are one move longer. False if `is_given_up(id)` said so.
  bool add_layer(auto is_given_up) {
    const auto end = static_cast<Id>(sequences_.size());
    const std::size_t most_sequences = end + std::size_t{end - layer_begin_} * all_moves.size();
    slots_.assign(std::bit_ceil(most_sequences * 2), none);  // The table is never more than half full.
    for (Id id = 0; id < end; ++id) {
      if (is_given_up(id)) return false;
      slot_of(effects_[id], sequences_[id].blank) = id;
    }
    for (Id id = layer_begin_; id < end; ++id) {
      if (is_given_up(id)) return false;
      for (const Move move : all_moves) extend(id, move);
    }
    layer_begin_ = end;
    return true;
  }

 private:
  void extend(Id id, Move move) {
    const Sequence sequence = sequences_[id];
    const int cell = neighbour(shape_, sequence.blank, move);
    if (cell < 0) return;
    const bool is_empty = sequence.prefix == none;
    const Id suffix = is_empty ? static_cast<Id>(cell) : sequences_[sequence.suffix].longer[move];
    if (suffix == none) return;  // A shorter part of it is forbidden already.

    const SequenceEffect effect = effects_[id].after_swap(sequence.blank, cell);
    Id& first_with_effect = slot_of(effect, cell);
    if (first_with_effect != none) {
      for (; !sequences_[id].needs_state; id = sequences_[id].prefix) sequences_[id].needs_state = true;
      return;
    }
    first_with_effect = sequences_[id].longer[move] = static_cast<Id>(sequences_.size());
    sequences_.push_back({.prefix = id, .suffix = suffix, .blank = static_cast<std::uint8_t>(cell)});
    effects_.push_back(effect);
  }

  // The slot of the sequence that has this effect and ends at this cell, or the empty one where it belongs.
  Id& slot_of(const SequenceEffect& effect, int blank) {
    const auto matches = [&](Id id) { return effects_[id] == effect && sequences_[id].blank == blank; };
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = static_cast<std::size_t>(effect.hash(blank)) & mask;
    while (slots_[slot] != none && !matches(slots_[slot])) slot = (slot + 1) & mask;
    return slots_[slot];
  }

  Shape shape_;
  std::vector<Sequence> sequences_;
  std::vector<SequenceEffect> effects_;  // Of each sequence.
  std::vector<Id> slots_;                // A hash set of the sequences, by effect.
  Id layer_begin_ = 0;                   // The first of the longest sequences.
};

}  // namespace

std::optional<MovePruningAutomaton> MovePruningAutomaton::build(Shape shape, int length,
                                                                const support::KeepGoing& keep_going) {
  assert(length >= shortest_length);
  int moves = 0;
  const auto is_given_up = [&](std::size_t id) {
    constexpr std::size_t sequences_per_check = 16'384;  // A few milliseconds' work.
    return id % sequences_per_check == 0 && keep_going && !keep_going(static_cast<double>(moves) / length);
  };
  SequenceTrie trie(shape);
  for (; moves < length; ++moves)
    if (!trie.add_layer(is_given_up)) return std::nullopt;

  // A state is the longest suffix of the moves so far that needs one, as in Aho and Corasick's string matcher.
  const std::vector<SequenceTrie::Sequence>& sequences = trie.sequences();
  std::vector<State> states(sequences.size());
  State rows = 0;
  for (std::size_t id = 0; id < sequences.size(); ++id) {
    if (is_given_up(id)) return std::nullopt;
    const SequenceTrie::Sequence& sequence = sequences[id];
    states[id] = sequence.needs_state ? state_of(rows++, sequence.blank) : states[sequence.suffix];
  }
  assert(rows < forbidden >> blank_bits);

  MovePruningAutomaton automaton;
  for (const SequenceTrie::Sequence& sequence : sequences) {
    if (!sequence.needs_state) continue;
    Transitions& row = automaton.rows_.emplace_back();
    for (const Move move : all_moves)
      row[move] = sequence.longer[move] == SequenceTrie::none ? forbidden : states[sequence.longer[move]];
  }
  return automaton;
}

}  // namespace fewest::tiles
