#include "grid/jump_lines.hpp"

#include <algorithm>
#include <functional>

namespace fewest::grid {
namespace {

using Word = std::uint64_t;

// By swapping ever smaller blocks (Warren, Hacker's Delight).
void transpose(std::array<Word, 64>& block) {
  Word mask = 0xFFFF'FFFF;
  for (std::size_t size = 32; size > 0; size /= 2, mask ^= mask << size) {
    for (std::size_t row = 0; row < 64; row = (row + size + 1) & ~size) {
      const Word difference = (block[row] >> size ^ block[row + size]) & mask;
      block[row] ^= difference << size;
      block[row + size] ^= difference;
    }
  }
}

// The cells of one word at which a jump along the line must stop, because a cell beside the line
// can be reached no better than through them.
Word forced(const BitGrid& lines, Diagonals diagonals, std::size_t word, bool forward) {
  const Word* const here = &lines.words()[word];
  const auto one_back = [](const Word* at) { return at[0] << 1 | at[-1] >> 63; };
  const auto one_on = [](const Word* at) { return at[0] >> 1 | at[1] << 63; };
  const auto behind = [&](const Word* at) { return forward ? one_back(at) : one_on(at); };
  const auto ahead = [&](const Word* at) { return forward ? one_on(at) : one_back(at); };
  const Word* const above = here - lines.stride / 64;
  const Word* const below = here + lines.stride / 64;
  if (diagonals <= Diagonals::strict)
    return *here & behind(here) & ((*above & ~behind(above)) | (*below & ~behind(below)));
  const Word beside_a_wall = *here & ((~*above & ahead(above)) | (~*below & ahead(below)));
  return diagonals == Diagonals::cut ? beside_a_wall & behind(here) & ahead(here) : beside_a_wall;
}

std::size_t word_at(const BitGrid& lines, int line) { return static_cast<std::size_t>(lines.index({line, 0})) / 64; }

}  // namespace

BitGrid transposed(const BitGrid& grid) {
  BitGrid turned(grid.cols, grid.rows);
  std::array<Word, 64> block{};
  for (int top = 0; top < grid.rows; top += 64) {
    for (int left = 0; left < grid.cols; left += 64) {
      for (int i = 0; i < 64; ++i) block[i] = top + i < grid.rows ? grid.words(top + i)[left / 64] : 0;
      transpose(block);
      for (int i = 0; i < std::min(64, grid.cols - left); ++i) turned.words(left + i)[top / 64] = block[i];
    }
  }
  return turned;
}

JumpLines::JumpLines(const BitGrid& open, Diagonals diagonals) : diagonals_(diagonals) {
  if (diagonals != Diagonals::none) columns_ = transposed(open);
  for (int way = 0; way < straight_steps; way += diagonals == Diagonals::none ? 2 : 1) {
    const BitGrid& lines = way % 2 == 0 ? open : columns_;
    passed_[way] = BitGrid(lines.rows, lines.cols);
    refresh(lines, way, word_at(lines, 0), word_at(lines, lines.rows));
  }
}

JumpLines::JumpLines(const BitGrid& passable) {
  passed_[east] = passed_[west] = passable;
  passed_[south] = passed_[north] = transposed(passable);
}

void JumpLines::refresh(const BitGrid& lines, int way, std::size_t first_word, std::size_t last_word) {
  const std::span<Word> passed = passed_[way].words();
  for (std::size_t word = first_word; word < last_word; ++word)
    passed[word] = lines.words()[word] & ~forced(lines, diagonals_, word, way < west);
}

void JumpLines::update(const BitGrid& open, Cell cell) {
  if (diagonals_ != Diagonals::none) columns_.set(Cell{cell.col, cell.row}, open.at(cell));
  for (int way = 0; way < straight_steps; way += diagonals_ == Diagonals::none ? 2 : 1) {
    const BitGrid& lines = way % 2 == 0 ? open : columns_;
    const Cell at = way % 2 == 0 ? cell : Cell{cell.col, cell.row};
    const int left = std::max(at.col - 1, 0);
    for (int line = std::max(at.row - 1, 0); line <= std::min(at.row + 1, lines.rows - 1); ++line)
      refresh(lines, way, lines.index({line, left}) / 64, lines.index({line, at.col + 1}) / 64 + 1);
  }
}

std::size_t JumpLines::count_turns(const BitGrid& open, Diagonals diagonals) {
  std::size_t turns = 0;
  for (std::size_t word = word_at(open, 0); word < word_at(open, open.rows); ++word)
    turns += support::count_bits(forced(open, diagonals, word, true) | forced(open, diagonals, word, false));
  return turns;
}

BitGrid JumpLines::always_passed() const {
  const auto keep_common = [](BitGrid& grid, const BitGrid& other) {
    std::ranges::transform(grid.words(), other.words(), grid.words().begin(), std::bit_and{});
  };
  BitGrid passed = passed_[east];
  keep_common(passed, passed_[west]);
  if (diagonals_ > Diagonals::strict)  // Under the other rules, rows and columns stop at the same cells.
    for (const int way : {south, north}) keep_common(passed, transposed(passed_[way]));
  return passed;
}

}  // namespace fewest::grid
