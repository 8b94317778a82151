#include "tiles/census/checkpoint.hpp"

#include <fmt/core.h>

#include <system_error>

#include <fewest/search/error.hpp>

namespace fewest::tiles {

using platform::Words;

namespace {

constexpr std::string_view piece_extension = ".fewest-piece";

}  // namespace

Checkpoint::Checkpoint(std::filesystem::path folder, std::string problem, platform::Communicator& team)
    : folder_(std::move(folder)), problem_(std::move(problem)), team_(team) {
  Words record;  // The generation, the number of counts, the counts, and the farthest boards.
  team_.each([&] {
    if (team_.rank() != 0) return;
    if (!held_.emplace(folder_).lock()) throw Error(fmt::format("{}: another census is using it", folder_.string()));
    if (!std::filesystem::exists(record_path())) {
      const platform::NewFile trial(record_path());
      return;
    }
    read(record_path(), problem_, [&](const support::StoredFile& file) {
      record.resize(std::max<std::size_t>(file.payload_bytes() / 8, 3));
      std::ignore = file.read(std::as_writable_bytes(std::span(record)), 1);
      if (record[1] == 0 || record[1] > record.size() - 2) throw support::Damaged("it has the wrong size");
    });
  });
  team_.broadcast(record);
  if (record.empty()) return;
  const auto counts_end = record.begin() + 2 + static_cast<std::ptrdiff_t>(record[1]);
  generation_ = record[0];
  saved_ = {{record.begin() + 2, counts_end}, {counts_end, record.end()}};
}

std::string Checkpoint::piece_name(std::uint64_t generation, std::size_t piece) const {
  return fmt::format("{}-{}{}", generation, piece, piece_extension);
}

void Checkpoint::read(const std::filesystem::path& path, const std::string& label,
                      const std::function<void(const support::StoredFile&)>& take) const {
  const auto refuse = [&](const std::string& why) {
    throw Error(fmt::format("{}: {}. Nothing was changed: give another folder, or empty this one", path.string(), why));
  };
  try {
    const support::StoredFile file(path);
    if (file.version() != checkpoint_format_version || file.label() != label) {
      std::ignore = file.read({}, 1);  // Damage can look like either.
      if (file.version() != checkpoint_format_version)
        refuse(fmt::format("its format version, {}, is unknown", file.version()));
      refuse(fmt::format("the checkpoint is for another problem ({:.200})", file.label()));
    }
    take(file);
  } catch (const support::Damaged& fault) {
    refuse(fmt::format("the checkpoint is damaged: {}", fault.what()));
  } catch (const std::system_error& fault) {
    if (fault.code() != std::errc::no_such_file_or_directory) throw;
    refuse("the checkpoint is damaged: this file is missing");
  }
}

void Checkpoint::load(Counter& counter) const {
  team_.each([&] {
    const auto [first, last] = team_.share_of(counter.pieces());
    for (std::size_t piece = first; piece < last; ++piece) {
      const std::string name = piece_name(generation_, piece);
      read(folder_ / name, fmt::format("{}; {}", problem_, name), [&](const support::StoredFile& file) {
        counter.load(piece, file, static_cast<int>(saved_.counts.size()) - 1);
      });
    }
  });
}

void Checkpoint::save(const Tallied& tallied, Counter& counter) {
  const auto save_as = [&](const std::filesystem::path& path, const std::string& label,
                           std::span<const std::byte> bytes) {
    support::save(path, {.version = checkpoint_format_version, .label = label, .durable = true}, bytes);
  };
  team_.each([&] { remove_other_generations(); });  // A killed save may have left some.
  try {
    team_.each([&] {
      const auto [first, last] = team_.share_of(tallied.farthest.empty() ? counter.pieces() : 0);
      for (std::size_t piece = first; piece < last; ++piece) {
        const std::string name = piece_name(generation_ + 1, piece);
        save_as(folder_ / name, fmt::format("{}; {}", problem_, name), counter.bytes_of(piece));
      }
    });
    team_.each([&] {
      if (!held_) return;
      Words record{generation_ + 1, tallied.counts.size()};
      for (const Words& words : {tallied.counts, tallied.farthest})
        record.insert(record.end(), words.begin(), words.end());
      held_->sync();
      save_as(record_path(), problem_, std::as_bytes(std::span(record)));
      held_->sync();
    });
  } catch (const std::runtime_error& fault) {
    remove_other_generations();
    throw std::runtime_error(fmt::format("{}{}", fault.what(), generation_ > 0 ? "; the last checkpoint is kept" : ""));
  }
  ++generation_;
  remove_other_generations();
}

void Checkpoint::remove_other_generations() const {
  if (!held_) return;
  support::sweep_abandoned(folder_);
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored))
    if (entry.path().extension() == piece_extension &&
        !entry.path().filename().string().starts_with(fmt::format("{}-", generation_)))
      std::filesystem::remove(entry.path(), ignored);
}

}  // namespace fewest::tiles
