// A census's work in a folder. docs/compatibility.md gives the format.
//
// A save writes a new generation of pieces, then replaces the record that names the generation, and
// only then removes the old pieces. Whenever it is killed, the record names a whole generation.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "platform/files.hpp"
#include "tiles/census/counter.hpp"

namespace fewest::tiles {

inline constexpr std::uint32_t checkpoint_format_version = 1;

struct Tallied {
  platform::Words counts{};
  platform::Words farthest{};  // The tiles of each board, once every board has been counted.
};

// Every member of the team makes each call. They throw Error for a folder that is damaged, in use or
// for another problem, and change nothing in it.
class Checkpoint {
 public:
  Checkpoint(std::filesystem::path folder, std::string problem, platform::Communicator& team);

  [[nodiscard]] const Tallied& saved() const { return saved_; }  // No counts if there is no checkpoint.
  void load(Counter& counter) const;

  // A finished census needs no pieces.
  void save(const Tallied& tallied, Counter& counter);

 private:
  [[nodiscard]] std::filesystem::path record_path() const { return folder_ / "census.fewest-checkpoint"; }
  [[nodiscard]] std::string piece_name(std::uint64_t generation, std::size_t piece) const;
  void read(const std::filesystem::path& path, const std::string& label,
            const std::function<void(const support::StoredFile&)>& take) const;
  void remove_other_generations() const;

  std::filesystem::path folder_;
  std::string problem_;
  platform::Communicator& team_;
  std::optional<platform::LockedFolder> held_;  // By rank 0.
  std::uint64_t generation_ = 0;
  Tallied saved_;
};

}  // namespace fewest::tiles
