#include <memory>
#include <utility>

#include <fewest/io/boards.hpp>

#include "io/input/line_stream.hpp"
#include "text/diagnostics.hpp"
#include "tiles/notation/board_batch.hpp"
#include "tiles/notation/goal_advice.hpp"

namespace fewest::io {

class BoardReader::State {
 public:
  State(const Input& input, const tiles::ReadOptions& options)
      : lines_(input),
        batch_(tiles::notation::BoardBatch::make(input.name(), options.size)),
        budgets_(options.budgets) {}

  std::optional<BoardEntry> next() {
    std::optional<BatchEntry> found;
    if (status_ == Status::complete)
      status_ = text::within_budget(budgets_, [&](text::Budget& budget) { found = wait_for_board(budget); });
    if (!found) return std::nullopt;
    std::optional<Diagnostic> advice = goal_advice_for(*found);
    return BoardEntry{std::move(found->board), std::move(found->error), std::move(found->warning), std::move(advice)};
  }

  [[nodiscard]] Status status() const { return status_; }

 private:
  using BatchEntry = tiles::notation::BatchEntry;

  std::optional<BatchEntry> wait_for_board(text::Budget& budget) {
    const bool is_stream = !lines_.input().size();
    std::optional<BatchEntry> found = batch_->take();
    while (!found && !lines_.has_ended()) {
      lines_.read_some(budget, [&](const text::TextLine& line) { add(line, budget); });
      if (lines_.has_ended()) batch_->finish();
      if (is_stream) batch_->pause();
      found = batch_->take();
    }
    has_given_any_ = has_given_any_ || found;
    if (!has_given_any_) text::refuse({ErrorCode::malformed, "there is no board in it", {}, lines_.input().name()});
    return found;
  }

  void add(const text::TextLine& line, text::Budget& budget) {
    constexpr std::size_t lines_with_clues = 10;  // Those at the top speak for the whole input.
    if (line.number <= lines_with_clues) clues_.add(line.text);
    batch_->add(line, budget);
  }

  // Among many boards a few will be near another goal by chance, so most of those so far must be.
  std::optional<Diagnostic> goal_advice_for(const BatchEntry& found) {
    constexpr int boards_looked_at = 100;
    if (!found.board || has_advised_ || boards_ == boards_looked_at) return std::nullopt;
    ++boards_;
    std::optional<Diagnostic> advice = tiles::notation::goal_advice_for(*found.board, clues_);
    if (!advice || 2 * ++doubtful_boards_ <= boards_) return std::nullopt;
    has_advised_ = true;
    advice->file = lines_.input().name();
    advice->line = found.line;
    return advice;
  }

  LineStream lines_;
  std::unique_ptr<tiles::notation::BoardBatch> batch_;
  Options budgets_;
  Status status_ = Status::complete;
  bool has_given_any_ = false;

  tiles::notation::GoalClues clues_;
  int boards_ = 0;
  int doubtful_boards_ = 0;
  bool has_advised_ = false;
};

BoardReader::BoardReader(const Input& input, const tiles::ReadOptions& options)
    : state_(std::make_unique<State>(input, options)) {}
BoardReader::BoardReader(BoardReader&&) noexcept = default;
BoardReader& BoardReader::operator=(BoardReader&&) noexcept = default;
BoardReader::~BoardReader() = default;

std::optional<BoardEntry> BoardReader::next() { return state_->next(); }
Status BoardReader::status() const { return state_->status(); }

}  // namespace fewest::io
