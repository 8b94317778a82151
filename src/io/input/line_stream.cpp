#include "io/input/line_stream.hpp"

#include <cassert>

#include "text/diagnostics.hpp"
#include "text/encoding.hpp"
#include "text/words.hpp"

namespace fewest::io {

void LineStream::read_some(text::Budget& budget, const std::function<void(const text::TextLine&)>& take) {
  constexpr std::size_t longest_line = std::size_t{256} << 20;
  assert(!has_ended_);
  const std::string_view fresh = input_.read_some(budget);
  has_ended_ = fresh.empty() || input_.is_text();
  is_wide_ = is_wide_ || (lines_taken_ == 0 && text::contains(fresh, '\0'));
  if (!input_.is_text() && waiting_.size() + fresh.size() > longest_line)
    text::refuse(
        {ErrorCode::too_large, "the line is too large: the limit is 256 MiB", {}, input_.name(), lines_taken_ + 1});
  waiting_ += fresh;
  if (!has_ended_ && (is_wide_ || !text::contains(fresh, '\n'))) return;

  const std::size_t whole_lines = has_ended_ ? waiting_.size() : waiting_.rfind('\n') + 1;
  text::Source source({.bytes = std::string_view(waiting_).substr(0, whole_lines)}, input_.name(), budget);
  text::make_plain(source);
  for (const text::TextLine& line : text::lines_of(source)) {
    take({line.text, ++lines_taken_});
    budget.spend(line.text.size() + 1);
  }
  waiting_.erase(0, whole_lines);
}

}  // namespace fewest::io
