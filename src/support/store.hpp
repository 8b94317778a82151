// The container for everything that fewest stores: a label, a payload and a checksum of both.
// docs/stored-files.md gives the layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "platform/files.hpp"

namespace fewest::support {

// A stored file is not what its writer wrote. The message is the cause, without the file's name.
class Damaged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Asked between pieces of a long read or write, with the fraction done: false gives it up.
using KeepGoing = std::function<bool(double)>;

struct Saving {
  std::uint32_t version = 0;
  std::string_view label{};
  bool durable = false;  // Wait for the disk before the file takes its name.
};

// The payload is the parts, one after another. False if `keep_going` gave it up, in which case nothing has changed.
bool save(const std::filesystem::path& path, const Saving& how, std::span<const std::span<const std::byte>> parts,
          const KeepGoing& keep_going = {});

inline bool save(const std::filesystem::path& path, const Saving& how, std::span<const std::byte> payload,
                 const KeepGoing& keep_going = {}) {
  return save(path, how, std::span(&payload, 1), keep_going);
}

// A hash that is the same on every machine, so that it can be stored.
std::uint64_t digest(std::span<const std::byte> bytes, std::uint64_t seed);

// Removes the temporary files that killed writers left in a folder.
void sweep_abandoned(const std::filesystem::path& folder);

class StoredFile {
 public:
  explicit StoredFile(const std::filesystem::path& path);  // Throws Damaged or std::system_error.

  [[nodiscard]] std::uint32_t version() const { return version_; }
  [[nodiscard]] const std::string& label() const { return label_; }
  [[nodiscard]] std::uint64_t payload_bytes() const { return payload_bytes_; }

  // Reads the payload into `into`, or only checks it if that is empty. Throws Damaged.
  [[nodiscard]] bool read(std::span<std::byte> into, unsigned threads, const KeepGoing& keep_going = {}) const;

 private:
  friend class MappedPayload;

  // `piece_at(offset, size, scratch)` gives those bytes of the payload. Throws Damaged.
  [[nodiscard]] bool check(unsigned threads, const KeepGoing& keep_going, auto piece_at) const;
  [[nodiscard]] std::uint64_t payload_at() const;

  platform::InputFile file_;
  std::uint32_t version_ = 0;
  std::string label_;
  std::uint64_t payload_bytes_ = 0;
};

// A stored file's payload, used where it lies in the system's cache. That spares the time of a copy, and processes
// share the memory. The bytes have no particular alignment.
class MappedPayload {
 public:
  explicit MappedPayload(const std::filesystem::path& path);  // Throws as StoredFile does.

  [[nodiscard]] const StoredFile& file() const { return file_; }
  [[nodiscard]] std::span<const std::byte> bytes() const;

  // Brings in every page, and checks it. False if `keep_going` gave it up. Throws Damaged.
  [[nodiscard]] bool check(unsigned threads, const KeepGoing& keep_going = {}) const;

  // Whether the file has been written to since it was opened, so that what check() saw may be gone. fewest replaces
  // a file by renaming another over it, which leaves this one as it is, but other programs write in place.
  [[nodiscard]] bool has_changed() const { return file_.file_.stamp() != stamp_; }

 private:
  StoredFile file_;
  platform::InputFile::Stamp stamp_;
  platform::MappedFile mapping_;
};

}  // namespace fewest::support
