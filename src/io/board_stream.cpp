#include <utility>

#include <fewest/search/error.hpp>

#include "io/boards.hpp"

namespace fewest::io {

void BoardStream::add(const Line& line) {
  BoardRows rows;
  try {
    rows = rows_in(line);
  } catch (const Error& fault) {
    pending_.clear();
    ready.push_back({std::nullopt, located(name_, line.number, fault.what())});
    return;
  }
  if (options_.size) {
    // An empty line ends a board that is a tile or two short, but not one that is double-spaced.
    const bool nearly_whole =
        std::cmp_greater(flattened(pending_).size() + options_.size->cols, options_.size->cells());
    if (trim(line.text).empty() && nearly_whole) flush();
    if (!rows.empty())
      add_rows(options_.size->cells() <= 10 ? unpacked(std::move(rows)) : std::move(rows), *options_.size);
    return;
  }
  const bool is_count =
      line.number == 1 && rows.size() == 1 && rows[0].tokens.size() == 1 && rows[0].tokens[0].digits.size() < 4;
  if (!is_count) pending_ = std::move(rows);
  flush();
}

void BoardStream::add_rows(BoardRows rows, tiles::Shape size) {
  const auto cells = static_cast<std::size_t>(size.cells());
  const Tokens tokens = flattened(rows);
  const std::size_t waiting = flattened(pending_).size();
  const bool after_header = pending_.size() == 1 && waiting <= 2 && tokens.size() > waiting;
  if (after_header && (waiting == 1 || size.cols > 2 || tokens.size() >= cells)) pending_.clear();
  const bool is_whole_line = tokens.size() + 1 >= cells && tokens.size() <= cells + 1 && cells > 4;
  if (is_whole_line || tokens.size() == cells) flush();

  if (flattened(pending_).size() + tokens.size() <= cells || is_whole_line) {
    pending_.insert(pending_.end(), rows.begin(), rows.end());
    if (is_whole_line || flattened(pending_).size() == cells) flush();
    return;
  }
  if (tokens.size() <= static_cast<std::size_t>(size.cols) && flattened(pending_).size() + 1 == cells) {
    flush();  // That board had a hole, and this row begins the next.
    pending_ = std::move(rows);
    return;
  }
  BoardRow run{flattened(pending_), pending_.empty() ? rows[0].line : pending_[0].line};
  for (const Token& token : tokens) {
    run.tokens.push_back(token);
    if (run.tokens.size() < cells) continue;
    pending_ = {std::exchange(run, {{}, rows[0].line})};
    flush();
  }
  if (!run.tokens.empty()) pending_ = {run};
}

void BoardStream::flush() {
  if (pending_.empty()) return;
  if (const Tokens all = flattened(pending_); options_.size && std::cmp_equal(all.size(), options_.size->cells()))
    pending_ = {{all, pending_[0].line}};
  try {
    ready.push_back({boards_in(pending_, options_, 1).boards[0], {}});
  } catch (const Error& fault) {
    ready.push_back({std::nullopt, located(name_, pending_[0].line, fault.what())});
  }
  pending_.clear();
}

void BoardStream::finish() { flush(); }

}  // namespace fewest::io
