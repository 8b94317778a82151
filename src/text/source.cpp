#include "text/source.hpp"

#include "text/diagnostics.hpp"

namespace fewest::text {

Content content_owning(std::string bytes) {
  const auto owner = std::make_shared<const std::string>(std::move(bytes));
  return {.bytes = *owner, .owner = owner};
}

void Source::settle() const {
  constexpr std::size_t most_resident_bytes = std::size_t{4} << 20;  // Small beside any map that is worth the care.
  resident_bytes_ += std::exchange(unsettled_bytes_, 0);
  if (resident_bytes_ > most_resident_bytes) {
    resident_bytes_ = 0;
    if (content_.release_pages) content_.release_pages();
  }
  budget_->check();
}

void Source::fail(ErrorCode code, std::string cause, std::vector<Remedy> remedies) const {
  fail_at(0, code, std::move(cause), std::move(remedies));
}

void Source::fail_at(std::size_t line, ErrorCode code, std::string cause, std::vector<Remedy> remedies) const {
  refuse({code, std::move(cause), std::move(remedies), name_, line});
}

}  // namespace fewest::text
