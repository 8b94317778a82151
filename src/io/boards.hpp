#pragma once

#include <deque>
#include <optional>
#include <string>

#include <fewest/tiles/read.hpp>

#include "io/board_rows.hpp"
#include "io/source.hpp"

namespace fewest::io {

// One board, or a start and a goal.
tiles::Reading read_boards(Source& source, const tiles::ReadOptions& options);

// The same from rows. Throws Error, without a location.
tiles::Reading boards_in(const BoardRows& rows, const tiles::ReadOptions& options, std::size_t most_boards);

// Many boards, each made as soon as its last line has come: one a line, or in any layout if the
// size is known. A bad board spoils no other.
class BoardStream {
 public:
  struct Item {
    std::optional<tiles::Board> board;
    std::string fault;  // If there is no board.
  };

  BoardStream(std::string name, const tiles::ReadOptions& options) : name_(std::move(name)), options_(options) {}

  void add(const Line& line);
  void finish();

  std::deque<Item> ready;

 private:
  void add_rows(BoardRows rows, tiles::Shape size);
  void flush();

  std::string name_;
  tiles::ReadOptions options_;
  BoardRows pending_;
};

}  // namespace fewest::io
