#include <cstdio>
#include <memory>

#include <fewest/search.hpp>
#include <fewest/tiles.hpp>

#include "bench.hpp"
#include "tiles/generic/space.hpp"

namespace fewest::bench {
namespace {

using tiles::Board;

// The search time that fewest-mpi reports, on two ranks of one thread each.
double seconds_on_two_ranks(const std::string& arguments) {
  const std::string command =
      "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 mpirun --oversubscribe --bind-to none "
      "--mca pml ob1 --mca btl self,tcp --mca btl_tcp_if_include lo  -n 2 "
      "'" FEWEST_BINARY_DIR "/fewest-mpi' " +
      arguments + " --threads 1 --json";
  double least = std::numeric_limits<double>::infinity();
  for (int run = 0; run < 5; ++run) {
    std::FILE* const pipe = popen(command.c_str(), "r");
    std::string record;
    for (int byte = 0; pipe != nullptr && (byte = std::fgetc(pipe)) != EOF;) record += static_cast<char>(byte);
    if (pipe == nullptr || pclose(pipe) != 0) throw std::runtime_error("this failed: " + command);
    least = std::min(least, std::stod(record.substr(record.find("\"seconds\":") + 10)));
  }
  return least;
}

}  // namespace

void census(const Folder& /*folder*/) {
  fmt::print("Census\n");
  const Board small({2, 5});
  const tiles::Space<tiles::PackedTiles> space(small);
  const auto radius = static_cast<double>(tiles::census(small).counts.size());
  const auto generic = [&]<class Visited>(Visited, unsigned threads) {
    return seconds_for([&] {
      require_same(
          static_cast<double>(layers<Visited>(space, space.state_of(small), {.threads = threads}).counts.size()),
          radius);
    });
  };
  const double two_bits = generic(visited::ranked{}, 1);
  print_ratio("2x5, generic, two bits a state", two_bits, "stored states", generic(visited::hashed{}, 1));
  print_ratio("the same on two threads", generic(visited::ranked{}, 2), "one thread", two_bits);
  print_ratio("2x5, bit planes", seconds_for([&] { tiles::census(small); }), "generic, two bits", two_bits);

  const auto alone = [](tiles::Shape shape, const tiles::CensusSettings& settings, unsigned threads) {
    return seconds_for([&] { tiles::census(Board(shape), settings, {.threads = threads}); }, 5);
  };
  const double threaded = alone({3, 4}, {}, 2);
  print_ratio("3x4, two threads", threaded, "one thread", alone({3, 4}, {}, 1));
  print_ratio("3x4, multi-tile", alone({3, 4}, {.metric = tiles::Metric::multi_tile}, 2), "single-tile", threaded);
  print_ratio("3x4, two ranks over TCP", seconds_on_two_ranks("census 3x4"), "two threads", threaded);
  print_ratio("2x6, two ranks over TCP", seconds_on_two_ranks("census 2x6"), "two threads", alone({2, 6}, {}, 2));

  const tiles::Space<tiles::PackedTiles> fifteen(Board({4, 4}));
  print_ratio("4x4 to depth 21", alone({4, 4}, {.depth = 21}, 2), "generic, stored states",
              seconds_for([&] { layers<visited::hashed>(fifteen, fifteen.state_of(Board({4, 4})), {}, 21); }));
  fmt::print("\n");
}

}  // namespace fewest::bench
