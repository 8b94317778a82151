// One input while it is being read: its bytes, its name for messages, and its budget.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fewest/search/error.hpp>

#include "text/budget.hpp"

namespace fewest::text {

// Some bytes, and what keeps them alive. Copies share them.
struct Content {
  std::string_view bytes;
  std::shared_ptr<const void> owner{};    // Empty if they are the caller's.
  std::function<void()> release_pages{};  // Of a mapped file: frees memory, and leaves the bytes readable.
};

Content content_owning(std::string bytes);

class Source {
 public:
  Source(Content content, std::string name, Budget& budget)
      : content_(std::move(content)), name_(std::move(name)), budget_(&budget) {}
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Content& content() const { return content_; }
  [[nodiscard]] std::string_view bytes() const { return content_.bytes; }
  [[nodiscard]] Budget& budget() const { return *budget_; }

  // Puts a converted text in place of the bytes. Views of the old ones are then invalid.
  void replace(std::string bytes) { content_ = content_owning(std::move(bytes)); }
  void skip(std::size_t count) { content_.bytes.remove_prefix(count); }

  // A reader calls this with the number of bytes that it has just looked at. That is how it obeys
  // the budget, and how a huge mapped file is read in little memory. Throws Stopped.
  void passed(std::size_t count) const {
    unsettled_bytes_ += count;
    if (unsettled_bytes_ >= Budget::check_interval) settle();
  }

  // These throw Error. Lines count from 1, and 0 is no line.
  [[noreturn]] void fail(ErrorCode code, std::string cause, std::vector<Remedy> remedies = {}) const;
  [[noreturn]] void fail_at(std::size_t line, ErrorCode code, std::string cause,
                            std::vector<Remedy> remedies = {}) const;

 private:
  void settle() const;

  Content content_;
  std::string name_;
  Budget* budget_;
  mutable std::size_t unsettled_bytes_ = 0;  // Passed since the budget was checked.
  mutable std::size_t resident_bytes_ = 0;   // Passed since the pages were released.
};

}  // namespace fewest::text
