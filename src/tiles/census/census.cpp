#include "tiles/census/census.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fewest/search/error.hpp>

#include "platform/memory.hpp"
#include "platform/threads.hpp"
#include "support/setup.hpp"
#include "support/shared_meter.hpp"
#include "support/words.hpp"
#include "tiles/census/checkpoint.hpp"

namespace fewest::tiles {
namespace {

// With this few boards left, a layer's boards are listed, in case it is the last.
constexpr double closing_boards = 100'000;

double boards_in(Shape shape) {
  double boards = 1;
  for (int factor = 3; factor <= shape.cells(); ++factor) boards *= factor;
  return shape.cols == 1 ? shape.cells() : boards;
}

class Taker {
 public:
  Taker(const Board& goal, const CensusSettings& settings, platform::Communicator& team, detail::Meter& meter,
        Census& census)
      : goal_(goal),
        settings_(settings),
        team_(team),
        meter_(meter),
        census_(census),
        frame_(goal, settings.metric),
        puzzle_(frame_.puzzle()) {
    room_ = static_cast<double>(team.min_of(meter.room()));
    dense_ = puzzle_.shape.cols > 1 && (!settings.depth || fits(plane_counter_bytes(puzzle_)));
    census.algorithm = dense_ ? "bit-planes" : "frontier";
  }

  void run() {
    if (dense_ && !fits(plane_counter_bytes(puzzle_))) return refuse(plane_counter_bytes(puzzle_), "about");
    begin();
    double saved_at = meter_.elapsed();
    while (!is_done() && will_fit() && add_layer()) {
      if (!checkpoint_ || is_done() || !team_.any(meter_.elapsed() - saved_at >= settings_.checkpoint_every)) continue;
      save();
      saved_at = meter_.elapsed();
    }
    if (checkpoint_ && unsaved_) save();
    if (!is_done()) return support::agree_on_stop(meter_, team_);
    census_.status = Status::complete;
    if (census_.counts.size() == tallied_.counts.size()) list_farthest();
  }

 private:
  // Pieces are not quite even, and there are buffers too.
  [[nodiscard]] bool fits(double bytes) const {
    return bytes * (team_.size() > 1 ? 1.1 : 1) <= room_ * static_cast<double>(team_.size());
  }

  [[nodiscard]] double counted() const { return std::accumulate(tallied_.counts.begin(), tallied_.counts.end(), 0.0); }
  [[nodiscard]] bool is_whole() const { return counted() == boards_in(puzzle_.shape); }
  [[nodiscard]] bool is_done() const {
    return is_whole() || (settings_.depth && std::ssize(tallied_.counts) > *settings_.depth);
  }

  void refuse(double bytes, std::string_view how_near) {
    const double machines = std::ceil(1.1 * bytes / room_);
    const auto many = [](double number) {
      return std::isfinite(number) ? fmt::format("{:.2g}", number) : "over 1e+300";
    };
    Diagnostic needs{
        ErrorCode::too_large,
        fmt::format("it needs {} {} of memory, and {} has {}: that is {} machines of this size", how_near,
                    bytes < 1e18 ? support::in_bytes(bytes) : many(bytes) + " bytes",
                    team_.size() > 1 ? "each rank" : "this machine", support::in_bytes(room_),
                    machines < 1e9 ? support::grouped(static_cast<std::uint64_t>(machines)) : many(machines))};
    if (dense_) needs.remedies.push_back({"depth", "N", "to count the first layers"});
    census_.notes.push_back(to_string(needs));
    census_.diagnostics.push_back(std::move(needs));
    meter_.stop(Status::memory_limit);
  }

  void begin() {
    const support::SetupTimer setup(meter_, "loading");
    if (!settings_.checkpoint.empty()) {
      const Shape shape = goal_.shape();
      checkpoint_.emplace(settings_.checkpoint,
                          fmt::format("{}x{} {} by {} to the goal {}", shape.rows, shape.cols,
                                      settings_.metric == Metric::single_tile ? "stm" : "mtm", census_.algorithm,
                                      fmt::join(goal_.tiles(), " ")),
                          team_);
      tallied_ = checkpoint_->saved();
    }
    const bool resumes = !tallied_.counts.empty();
    if (resumes) census_.resumed_at = static_cast<int>(tallied_.counts.size()) - 1;
    if (!resumes || !is_done()) {
      team_.each([&] { counter_ = (dense_ ? plane_counter : frontier_counter)(puzzle_, team_, meter_); });
      resumes ? checkpoint_->load(*counter_) : counter_->seed();
    }
    if (!resumes) note_layer(1);
    publish();
  }

  // Judged once the layers are large enough to show their growth. It slows with depth, and this errs low.
  bool will_fit() {
    const platform::Words& counts = tallied_.counts;
    if (dense_ || counts.size() < 3 || counts.back() < 8'000'000 / goal_.tiles().size()) return true;
    const double slowing = settings_.metric == Metric::single_tile && puzzle_.shape.cols > 3 ? 0.992 : 0.98;
    auto layer = static_cast<double>(counts.back());
    double growth = std::sqrt(layer / static_cast<double>(counts[counts.size() - 3]));
    for (auto depth = std::ssize(counts); depth <= *settings_.depth && (growth *= slowing) > 1; ++depth)
      layer *= growth;
    const double bytes = frontier_counter_bytes(puzzle_, layer);
    if (!fits(bytes)) refuse(bytes, "at least");
    return fits(bytes);
  }

  bool add_layer() {
    const double left = boards_in(puzzle_.shape) - counted();
    phase_ = fmt::format("counting depth {}", tallied_.counts.size());
    meter_.progress.phase = phase_;
    meter_.progress.fraction = counted() / boards_in(puzzle_.shape);
    if (team_.any(!meter_.alive())) return false;
    unsaved_ = true;
    std::optional<std::uint64_t> count;
    try {
      count = counter_->next_layer(tallied_.counts, left <= closing_boards);
    } catch (const std::bad_alloc&) {
      meter_.stop(Status::memory_limit);
    }
    if (!count) return false;
    note_layer(*count);
    publish();
    std::ignore = meter_.spend(*count);
    return true;
  }

  void note_layer(std::uint64_t count) {
    if (count == 0) throw std::logic_error("a census ended before it had counted every board");
    tallied_.counts.push_back(count);
    meter_.stats.generated += count;
    if (!is_whole()) return;
    for (Position& position : counter_->latest_layer()) {
      if (!frame_.board_of(position).can_reach(goal_)) {
        const auto tile = [&](int number) {
          return std::ranges::find(position.tiles, number < puzzle_.home ? number : number + 1);
        };
        std::iter_swap(tile(0), tile(1));
      }
      const Board board = frame_.board_of(position);
      tallied_.farthest.insert(tallied_.farthest.end(), board.tiles().begin(), board.tiles().end());
    }
    tallied_.farthest = team_.gather(tallied_.farthest);
  }

  void publish() {
    std::vector<std::uint64_t>& counts = census_.counts;
    while (counts.size() < tallied_.counts.size() && (!settings_.depth || std::ssize(counts) <= *settings_.depth)) {
      counts.push_back(tallied_.counts[counts.size()]);
      team_.each([&] {
        if (settings_.on_depth) settings_.on_depth(static_cast<int>(counts.size()) - 1, counts.back());
      });
    }
  }

  void save() {
    const support::SetupTimer setup(meter_, "saving");
    checkpoint_->save(tallied_, *counter_);
    unsaved_ = false;
  }

  void list_farthest() {
    const auto cells = std::ssize(goal_.tiles());
    for (auto tiles = tallied_.farthest.begin(); tallied_.farthest.end() - tiles >= cells; tiles += cells)
      census_.farthest.emplace_back(goal_.shape(), std::vector<int>(tiles, tiles + cells));
    std::ranges::sort(census_.farthest, {}, &Board::tiles);
  }

  const Board& goal_;
  const CensusSettings& settings_;
  platform::Communicator& team_;
  detail::Meter& meter_;
  Census& census_;
  Frame frame_;
  const Puzzle& puzzle_;
  double room_;  // The least of any member.
  bool dense_;
  std::optional<Checkpoint> checkpoint_;
  std::unique_ptr<Counter> counter_;
  Tallied tallied_;
  bool unsaved_ = false;
  std::string phase_;
};

}  // namespace

Census census(const Board& goal, const CensusSettings& settings, const Options& options, platform::Communicator& team) {
  if (settings.depth && *settings.depth < 0) throw Error("a census's depth cannot be negative");
  Options bounded = options;
  bounded.max_memory = std::min(options.max_memory, platform::available_memory());
  detail::Meter meter(bounded);
  Census census;
  meter.run(census, [&] { Taker(goal, settings, team, meter, census).run(); });
  return census;
}

Census census(const Board& goal, const CensusSettings& settings, const Options& options) {
  return census(goal, settings, options, platform::Communicator::alone());
}

}  // namespace fewest::tiles

fewest::tiles::Census fewest::detail::distributed_census(platform::Communicator& ranks, const tiles::Board& goal,
                                                         const tiles::CensusSettings& settings,
                                                         const Options& options) {
  return tiles::census(goal, settings, options, ranks);
}
