// A census's work in a folder. docs/stored-files.md defines the files.
//
// A save writes a new generation of pieces, then replaces the record that names the generation, and only then
// removes the old pieces. So whenever the process is killed, the record names a whole generation.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "platform/files.hpp"
#include "tiles/census/layer_counter.hpp"
#include "tiles/census/method.hpp"

namespace fewest::tiles {

// What a census has found so far.
struct CensusRecord {
  platform::Words counts{};    // By depth.
  platform::Words farthest{};  // The tiles of one board after another, once every board has been counted.
};

// Every rank makes each call. The constructor and load() change nothing in the folder, and throw Error if it is
// damaged, in use or for another problem. The method is no part of the problem.
class Checkpoint {
 public:
  Checkpoint(std::filesystem::path folder, const Board& goal, Metric metric, platform::Communicator& ranks);

  // What the folder holds. There are no counts if it has no checkpoint yet.
  [[nodiscard]] const CensusRecord& record() const { return record_; }
  [[nodiscard]] CensusMethod method() const { return method_; }

  // Into a new counter of that method. False if the meter has stopped on any rank.
  [[nodiscard]] bool load(LayerCounter& counter, detail::Meter& meter) const;

  // It reports progress to the meter, but always runs to its end: saving is what a census does when its budget
  // is spent. Throws std::runtime_error if it cannot, and the folder then holds what it did before.
  void save(const CensusRecord& record, CensusMethod method, LayerCounter& counter, detail::Meter& meter);

 private:
  [[nodiscard]] std::filesystem::path record_path() const { return folder_ / "census.fewest-checkpoint"; }
  [[nodiscard]] std::string record_label(CensusMethod method) const;
  [[nodiscard]] std::string piece_label(CensusMethod method, const std::string& name) const;
  [[nodiscard]] platform::Words lock_and_read_record();
  void save_pieces(CensusMethod method, LayerCounter& counter, detail::Meter& meter) const;
  void save_record(const CensusRecord& record, CensusMethod method) const;
  void remove_other_generations() const;

  std::filesystem::path folder_;
  Board goal_;
  Metric metric_;
  platform::Communicator& ranks_;
  std::optional<platform::LockedFolder> lock_;  // Only rank 0 has it.
  std::uint64_t generation_ = 0;                // The first save makes generation 1.
  CensusRecord record_;
  CensusMethod method_ = CensusMethod::bit_planes;
};

}  // namespace fewest::tiles
