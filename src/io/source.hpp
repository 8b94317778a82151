// The bytes of one input, and its name for messages.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "platform/files.hpp"
#include "text/source.hpp"

namespace fewest::io {

class Source {
 public:
  static constexpr std::uint64_t max_bytes = std::uint64_t{8} << 30;

  // A regular file is mapped, not copied, so that a huge one can be read in little memory.
  explicit Source(const std::filesystem::path& path);
  Source(const platform::InputFile& file, std::string name);
  Source(std::string_view content, std::string name) : name_(std::move(name)), bytes_(content) {}
  Source(const text::Content& content, std::string name, std::filesystem::path path)
      : name_(std::move(name)), path_(std::move(path)), bytes_(content.bytes), release_pages_(content.release_pages) {}
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }  // Empty unless it is a named file.
  [[nodiscard]] std::filesystem::path folder() const { return path_.parent_path(); }
  [[nodiscard]] std::string_view bytes() const { return bytes_; }

  // Puts a converted text in place of the bytes.
  void replace(std::string content) { bytes_ = owned_ = std::move(content); }
  void skip(std::size_t count) { bytes_.remove_prefix(count); }

  // A reader says how much it has looked at, and every few megabytes the mapped pages are given back.
  void passed(std::size_t count) const {
    if ((resident_ += count) > (std::size_t{4} << 20)) release();
  }

  // Throws Error. Lines count from 1; 0 is none.
  [[noreturn]] void fail(std::string_view cause) const { fail(0, cause); }
  [[noreturn]] void fail(std::size_t line, std::string_view cause) const;

 private:
  void take(const platform::InputFile& file);
  void release() const;

  std::string name_;
  std::filesystem::path path_;
  std::string_view bytes_;
  std::function<void()> release_pages_;
  std::string owned_;
  std::optional<platform::MappedFile> mapping_;
  mutable std::size_t resident_ = 0;
};

// "name, line 3: cause", leaving out what there is none of.
std::string located(std::string_view name, std::size_t line, std::string_view cause);

}  // namespace fewest::io
