// Decodes stored files by the text of docs/stored-files.md. It uses none of the library's code for that, so that it
// fails if either the text or the formats change. It also checks the example of docs/architecture.md.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <set>

#include "helpers/boards.hpp"
#include "helpers/folder.hpp"
#include "tiles/pdb/additive_pdb.hpp"

namespace fewest::test::documented {
namespace {

using tiles::Board;
using tiles::Metric;
using tiles::Shape;
using Words = std::vector<std::uint64_t>;
using Names = std::vector<int>;  // A board, by cell. Every goal here has the canonical blank in cell 0.

std::filesystem::path fixture(const std::string& name) { return FEWEST_SOURCE_DIR "/tests/fixtures/" + name; }

Words payload_of(const std::filesystem::path& file, const std::string& label) {
  const std::string bytes = content_of(file);
  const auto number_at = [&](std::size_t at, std::size_t size) {
    std::uint64_t number = 0;
    while (size-- > 0) number = number * 256 + static_cast<unsigned char>(bytes.at(at + size));
    return number;
  };
  EXPECT_EQ(bytes.substr(0, 8), "fewest\r\n");
  EXPECT_EQ(number_at(8, 4), 1U);
  EXPECT_EQ(number_at(12, 4), label.size());
  EXPECT_EQ(bytes.substr(24, label.size()), label);
  EXPECT_EQ(bytes.size(), 24 + label.size() + number_at(16, 8) + 8);
  Words words(static_cast<std::size_t>(number_at(16, 8) / 8));
  std::memcpy(words.data(), &bytes.at(24 + label.size()), std::min(words.size() * 8, bytes.size() - 24 - label.size()));
  return words;
}

void put_bit(Words& words, std::uint64_t bit, int value) {
  words.at(static_cast<std::size_t>(bit / 64)) |= static_cast<std::uint64_t>(value) << (bit % 64);
}

enum class In : std::uint8_t { table, checkpoint };

std::uint64_t weight(In format, int t) {
  if (t >= 6) return t * weight(format, t - 1);
  return (format == In::table ? Words{0, 1, 2, 6, 24, 128} : Words{0, 0, 1, 3, 12, 64})[t];
}

std::uint64_t rank(In format, const std::vector<int>& order) {
  std::uint64_t sum = 0;
  for (auto at = order.begin(); at != order.end(); ++at)
    sum += std::count_if(order.begin(), at, [&](int number) { return number < *at; }) * weight(format, *at);
  return sum;
}

// The canonical boards at each depth up to `depth`.
std::vector<std::set<Names>> layers_of(Shape shape, Metric metric, int depth) {
  std::vector<std::set<Names>> layers{{Board(shape, tiles::Goal::first).tiles()}};
  for (std::set<Names> seen = layers[0]; depth > 0; --depth) {
    std::set<Names> next;
    for (const Names& names : layers.back())
      for (const Board& board : neighbours(Board(shape, names), metric))
        if (seen.insert(board.tiles()).second) next.insert(board.tiles());
    layers.push_back(next);
  }
  return layers;
}

// The fixtures' pattern is the tiles named 3 to 8 on 3x3. The other two tiles are both called 1 here.
Names abstracted(Names names) {
  std::ranges::replace(names, 2, 1);
  return names;
}

// Lowers each entry's distance through its neighbours' until nothing changes.
std::map<Names, int> table_distances(Metric metric) {
  std::map<Names, int> distances{{abstracted(Board({3, 3}, tiles::Goal::first).tiles()), 0}};
  for (std::vector<Names> queue{distances.begin()->first}; !queue.empty();) {
    for (const Names& entry : std::exchange(queue, {})) {
      Names names = entry;
      *std::ranges::find(names, 1) = 2;
      const Board board({3, 3}, names);
      for (const Board& next : neighbours(board, metric)) {
        const bool is_free = metric == Metric::single_tile && next.tiles()[board.blank()] < 3;
        const int distance = distances.at(entry) + (is_free ? 0 : 1);
        const auto [known, is_new] = distances.emplace(abstracted(next.tiles()), distance);
        if (!is_new && known->second <= distance) continue;
        known->second = distance;
        queue.push_back(known->first);
      }
    }
  }
  return distances;
}

// The lowest cell of the region that a cell is in.
int lowest_in_region(unsigned placement, int cell) {
  std::set<int> region{cell};
  for (int round = 0; round < 9; ++round)
    for (int other = 0; other < 9; ++other)
      for (const int inside : std::set(region))
        if (((placement >> other) & 1) == 0 && std::abs(other / 3 - inside / 3) + std::abs(other % 3 - inside % 3) == 1)
          region.insert(other);
  return *region.begin();
}

TEST(Formats, APatternTableIsAsDocumented) {
  for (const Metric metric : metrics) {
    const bool is_multi_tile = metric == Metric::multi_tile;
    std::map<std::pair<unsigned, int>, std::uint64_t> plane_of;  // By placement and blank.
    std::uint64_t planes = 0;
    for (unsigned placement = 0; placement < 512; ++placement) {
      for (int cell = 0; cell < 9 && std::popcount(placement) == 6; ++cell) {
        if (((placement >> cell) & 1) != 0) continue;
        const int lowest = is_multi_tile ? cell : lowest_in_region(placement, cell);
        const std::uint64_t plane = lowest == cell ? planes++ : plane_of.at({placement, lowest});
        plane_of[{placement, cell}] = plane;
      }
    }

    Words expected(static_cast<std::size_t>(planes * weight(In::table, 6) / 64 * (is_multi_tile ? 2 : 1)));
    for (const auto& [names, distance] : table_distances(metric)) {
      unsigned placement = 0;
      std::vector<int> order;
      for (int cell = 0; cell < 9; ++cell) {
        if (names[cell] < 3) continue;
        placement |= 1U << cell;
        order.push_back(names[cell] - 3);
      }
      const auto blank = static_cast<int>(std::ranges::find(names, 0) - names.begin());
      const std::uint64_t entry = plane_of.at({placement, blank}) * weight(In::table, 6) + rank(In::table, order);
      if (is_multi_tile) {
        put_bit(expected, (2 * (entry / 64)) * 64 + entry % 64, distance % 3 % 2);
        put_bit(expected, (2 * (entry / 64) + 1) * 64 + entry % 64, distance % 3 / 2);
      } else {
        put_bit(expected, entry, distance / 2 % 2);
      }
    }
    const std::string name = is_multi_tile ? "3x3-blank0-6tiles-1f8-mtm" : "3x3-blank0-6tiles-1f8";
    EXPECT_TRUE(payload_of(fixture(name + ".fewest-table"), name) == expected) << name;
  }
}

struct StoredCensus {
  StoredCensus(std::filesystem::path where, std::string problem, Shape canonical, Metric metric)
      : folder(std::move(where)), label(std::move(problem)) {
    const Words record = payload_of(folder / "census.fewest-checkpoint", label);
    generation = record.at(0);
    layers = layers_of(canonical, metric, static_cast<int>(record.at(1)) - 1);
    EXPECT_GT(layers.size(), 3U);
    EXPECT_EQ(record.size(), 2 + layers.size());
    for (std::size_t depth = 0; depth < layers.size(); ++depth) EXPECT_EQ(record.at(2 + depth), layers[depth].size());
  }

  [[nodiscard]] Words piece(std::uint64_t number) const {
    const std::string name = std::to_string(generation) + "-" + std::to_string(number) + ".fewest-piece";
    return payload_of(folder / name, label + "; " + name);
  }

  std::filesystem::path folder;
  std::string label;
  std::uint64_t generation = 0;
  std::vector<std::set<Names>> layers;
};

void expect_bit_planes(const StoredCensus& stored, int cells) {
  const std::uint64_t plane_bits = weight(In::checkpoint, cells - 1);
  const std::uint64_t chunk_bits = cells - 1 <= 9 ? plane_bits : 193'536;
  const std::uint64_t chunks = plane_bits / chunk_bits;
  const std::uint64_t pieces = std::min(chunks, std::max<std::uint64_t>(24, (cells * plane_bits / 8) >> 27));
  for (std::uint64_t piece = 0; piece < pieces; ++piece) {
    const std::uint64_t first = (piece * chunks + pieces - 1) / pieces;
    const std::uint64_t end = ((piece + 1) * chunks + pieces - 1) / pieces;
    Words expected(static_cast<std::size_t>((end - first) * cells * chunk_bits / 64));
    for (const std::set<Names>& layer : stored.layers) {
      for (const Names& names : layer) {
        std::vector<int> order;
        for (const int name : names)
          if (name != 0) order.push_back(name - 1);
        const std::uint64_t bit = rank(In::checkpoint, order);
        const std::uint64_t chunk = bit / chunk_bits;
        const auto plane = static_cast<std::uint64_t>(std::ranges::find(names, 0) - names.begin());
        if (chunk >= first && chunk < end)
          put_bit(expected, ((chunk - first) * cells + plane) * chunk_bits + bit % chunk_bits, 1);
      }
    }
    EXPECT_TRUE(stored.piece(piece) == expected) << "piece " << piece;
  }
}

void expect_frontier(const StoredCensus& stored, int cells) {
  const auto field_bits = static_cast<int>(std::bit_width(static_cast<unsigned>(cells - 1)));
  const int per_word = 64 / field_bits;
  const int words = (cells - 2) / per_word + 1;
  using TwoLayers = std::array<std::set<Words>, 2>;
  std::vector<TwoLayers> expected(24);
  for (std::size_t layer = 0; layer < 2; ++layer) {
    for (const Names& names : stored.layers[stored.layers.size() - 2 + layer]) {
      Words packed(words);
      for (int cell = 0; cell < cells - 1; ++cell)
        packed[cell / per_word] |= static_cast<std::uint64_t>(names[cell] ^ 1) << (cell % per_word * field_bits);
      std::uint64_t h = 0;
      for (const std::uint64_t w : packed) {
        h ^= w;
        h = (h ^ (h >> 32)) * 0x9E3779B97F4A7C15;
        h = (h ^ (h >> 29)) * 0x9E3779B97F4A7C15;
        h ^= h >> 32;
      }
      expected[static_cast<std::uint32_t>(h) % 24][layer].insert(packed);
    }
  }
  for (std::size_t piece = 0; piece < 24; ++piece) {
    const Words payload = stored.piece(piece);
    ASSERT_EQ(payload.size(), 1 + (expected[piece][0].size() + expected[piece][1].size()) * words);
    TwoLayers found;
    std::uint64_t boards = 0;
    for (auto board = payload.begin() + 1; board != payload.end(); board += words)
      found[boards++ < payload[0] ? 0 : 1].emplace(board, board + words);
    EXPECT_EQ(found, expected[piece]);
  }
}

TEST(Formats, TheKeptCheckpointsAreAsDocumented) {
  expect_bit_planes(
      {fixture("checkpoint-v1/2x4"), "2x4 stm by bit-planes to the goal 1 2 3 4 5 6 7 0", {4, 2}, Metric::single_tile},
      8);
  std::string label = "5x5 mtm by frontier to the goal";
  for (int tile = 1; tile <= 25; ++tile) label += " " + std::to_string(tile % 25);
  expect_frontier({fixture("checkpoint-v1/5x5-mtm"), label, {5, 5}, Metric::multi_tile}, 25);
}

// These planes have many chunks and pieces.
TEST(Formats, NewCheckpointsAreAsDocumented) {
  const Folder folder;
  const tiles::CensusSettings planes{.depth = 10, .checkpoint = folder.path / "planes"};
  const tiles::CensusSettings frontier{.depth = 10, .checkpoint = folder.path / "frontier"};
  ASSERT_TRUE(tiles::census(Board({3, 4}), planes));
  ASSERT_TRUE(tiles::census(Board({3, 4}), frontier, {.max_memory = 1'000'000}));
  const std::string goal = " to the goal 1 2 3 4 5 6 7 8 9 10 11 0";
  expect_bit_planes({planes.checkpoint, "3x4 stm by bit-planes" + goal, {4, 3}, Metric::single_tile}, 12);
  expect_frontier({frontier.checkpoint, "3x4 stm by frontier" + goal, {4, 3}, Metric::single_tile}, 12);
}

TEST(Formats, TheWorkedExampleIsTrue) {
  using namespace tiles;
  const auto index = std::make_shared<PlaneIndex>(Shape{3, 3}, 6);
  const Orders& orders = index->orders();
  AdditivePdb database(index, {0x1F8, 1});
  ASSERT_TRUE(database.build(1, {}));
  EXPECT_EQ(index->placements().size(), 84U);
  EXPECT_EQ(index->plane_count(), 168U);
  EXPECT_EQ(orders.bits(6), 768U);
  EXPECT_EQ(database.bytes().size(), 16'128U);

  // The board is 3 2 5/4 0 8/6 1 7.
  const std::vector<int> order{0, 2, 1, 5, 3, 4};
  const CellSet placement = 0b1'0110'1101;
  EXPECT_EQ(index->rank_of(placement), 41U);
  EXPECT_EQ(index->plane_of(placement, 4), 85U);
  EXPECT_EQ(orders.rank_of(order), 501U);
  EXPECT_EQ(database.distance(placement, 4, order), 5);
  const auto bit_at = [&](std::size_t bit) { return PatternDatabase::bit_in(&database.bytes()[bit / 8], bit); };
  EXPECT_EQ(bit_at(1027 * 64 + 53), 0U);

  // Tile 8 slides left, which keeps the order, and then tile 5 slides down, which moves it along the order.
  const CellSet after_left = 0b1'0101'1101;
  EXPECT_EQ(database.distance(after_left, 5, order), 6);
  EXPECT_EQ(bit_at(index->plane_of(after_left, 5) * 768 + 501), 1U);
  EXPECT_EQ(orders.rank_of(std::vector{0, 1, 5, 2, 3, 4}), 375U);
  Words before(orders.words());
  Words after(orders.words());
  Words expected(orders.words());
  put_bit(before, 501, 1);
  put_bit(expected, 375, 1);
  orders.add_shifted(after.data(), before.data(), {1, 3}, 6);
  EXPECT_EQ(after, expected);
}

}  // namespace
}  // namespace fewest::test::documented
