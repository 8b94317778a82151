#include <utility>
#include <variant>

#include <fewest/io/boards.hpp>

#include "io/input/line_stream.hpp"
#include "text/diagnostics.hpp"
#include "tiles/notation/board_batch.hpp"

namespace fewest::io {

class BoardReader::State {
 public:
  State(const Input& input, const tiles::ReadOptions& options)
      : lines_(input), batch_(input.name(), options.size), budgets_(options.budgets) {}

  std::optional<BoardEntry> next() {
    std::optional<Outcome> outcome;
    if (status_ == Status::complete)
      status_ = text::within_budget(budgets_, [&](text::Budget& budget) { outcome = wait_for_board(budget); });
    if (!outcome) return std::nullopt;
    if (auto* const board = std::get_if<tiles::Board>(&*outcome)) return BoardEntry{.board = std::move(*board)};
    return BoardEntry{.error = std::get<Diagnostic>(*std::move(outcome))};
  }

  [[nodiscard]] Status status() const { return status_; }

 private:
  using Outcome = tiles::notation::BoardBatch::Outcome;

  std::optional<Outcome> wait_for_board(text::Budget& budget) {
    std::optional<Outcome> outcome = batch_.take();
    while (!outcome && !lines_.has_ended()) {
      lines_.read_some(budget, [&](const text::TextLine& line) { batch_.add(line, budget); });
      if (lines_.has_ended()) batch_.finish();
      outcome = batch_.take();
    }
    has_given_any_ = has_given_any_ || outcome;
    if (!has_given_any_)
      text::refuse({ErrorCode::malformed, "it is empty: there is no board", {}, lines_.input().name()});
    return outcome;
  }

  LineStream lines_;
  tiles::notation::BoardBatch batch_;
  Options budgets_;
  Status status_ = Status::complete;
  bool has_given_any_ = false;
};

BoardReader::BoardReader(const Input& input, const tiles::ReadOptions& options)
    : state_(std::make_unique<State>(input, options)) {}
BoardReader::BoardReader(BoardReader&&) noexcept = default;
BoardReader& BoardReader::operator=(BoardReader&&) noexcept = default;
BoardReader::~BoardReader() = default;

std::optional<BoardEntry> BoardReader::next() { return state_->next(); }
Status BoardReader::status() const { return state_->status(); }

}  // namespace fewest::io
