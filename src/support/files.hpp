// Files by descriptor. A failure throws std::system_error, naming the file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace fewest::support {

class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] std::uint64_t size() const;

  // False if the file ends first. Safe from several threads.
  [[nodiscard]] bool read_at(std::uint64_t offset, std::span<std::byte> into) const;

 private:
  std::filesystem::path path_;
  int descriptor_;
};

// A file that appears under its name whole or not at all: it is written under a temporary name
// beside it, and renamed by commit(). Without a commit, what was there before is left as it was.
class NewFile {
 public:
  explicit NewFile(std::filesystem::path path);
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;
  ~NewFile();

  void write(std::span<const std::byte> bytes);
  void write(std::string_view text) { write(std::as_bytes(std::span(text))); }

  // Waits until the content is on the disk, so that it also survives a power cut.
  void sync();
  void commit();

  // Whether this is a temporary file whose writer was killed.
  static bool is_abandoned(const std::filesystem::path& path);

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path temporary_;
  int descriptor_ = -1;
};

// A folder, made if need be, for one process to keep its files in.
class HeldFolder {
 public:
  explicit HeldFolder(const std::filesystem::path& path);

  // False if another process holds it, and does not let go within a few seconds.
  [[nodiscard]] bool lock() const;

  // Waits until its files' names are on the disk, where the file system can tell.
  void sync() const;

 private:
  InputFile folder_;
};

}  // namespace fewest::support
