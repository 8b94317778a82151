#include "tiles/attempt.hpp"

#include <algorithm>

#include "platform/threads.hpp"
#include "support/shared_meter.hpp"

namespace fewest::tiles {
namespace {

constexpr double usual_growth = 6;  // Of an iteration over the one before.
constexpr std::uint64_t nodes_worth_sharing = 20'000;
constexpr std::size_t narrowest_beam = 200;
constexpr std::size_t quick_beam = 12'000;
constexpr std::size_t widest_beam = 100'000;
constexpr double beam_width_per_second = 1'500;
constexpr std::uint64_t nodes_in_a_glance = 200'000;

}  // namespace

Attempt::Attempt(const Frame& frame, Ladder& ladder, platform::Communicator& team, const Board& board, Aim aim,
                 const Options& options)
    : frame_(frame),
      ladder_(ladder),
      team_(team),
      board_(board),
      aim_(aim),
      start_(frame.position_of(board)),
      given_(options),
      options_(options) {
  if (team.rank() == 0) options_.progress = [this](const Progress& progress) { report(progress); };
}

Solution Attempt::run() {
  meter_.run(solution_, [&] { aim_ == Aim::quick ? hurry() : prove(); });
  if (shortest_.empty() && !quick_) widen(narrowest_beam);
  answer();
  return std::move(solution_);
}

void Attempt::prove() {
  std::unique_ptr<Prover> prover;
  ladder_.begin(meter_);
  double growth = usual_growth;
  while (shortest_.empty() && (!prover || !meter_.stopped())) {
    // Every member pays for tables at once, so they are weighed against its share of the nodes.
    const auto before = static_cast<double>(hindsight_.nodes);
    const bool climbed =
        ladder_.climb_if_due(before * usual_growth / static_cast<double>(team_.size()), meter_, solution_.notes);
    if (climbed || !prover) prover = ladder_.prover(start_, aim_);
    foreseen_ = before * growth / static_cast<double>(team_.size());
    iterate(*prover, meter_);
    ladder_.record_search(hindsight_.nodes / team_.size());
    if (!climbed && before > 1000) growth = static_cast<double>(hindsight_.nodes) / before;
  }
}

void Attempt::hurry() {
  next_beam_at_ = std::numeric_limits<double>::infinity();
  glance();
  if (!shortest_.empty()) return;
  solution_.algorithm = "beam";
  const Beam beam = widen(quick_beam, [&](double /*fraction*/) { return meter_.alive(); });
  meter_.stats.expanded += beam.expanded;
  meter_.stats.generated += beam.generated;
}

// A short search with the tables in hand: enough for a shallow scramble, and to raise the bound.
void Attempt::glance() {
  Options brief = given_;
  brief.max_nodes = std::min(brief.max_nodes, nodes_in_a_glance);
  brief.threads = 1;
  detail::Meter meter(brief);
  const std::unique_ptr<Prover> prover = ladder_.prover(start_);
  while (shortest_.empty() && !meter.stopped()) iterate(*prover, meter);
  meter_.stats = meter.stats;
}

// A round that is small, or that some member has no tables for, is left to rank 0.
void Attempt::iterate(Prover& prover, detail::Meter& meter) {
  int& bound = solution_.lower_bound;
  bound = static_cast<int>(team_.max_of(std::max(bound, prover.estimate())));
  solution_.algorithm = prover.has_tables() ? "ida+tables" : "ida";
  meter.progress.lower_bound = bound;
  if (bound == 0) {
    shortest_.emplace_back();
    return;
  }
  const bool going = !team_.any(!meter.alive());
  const bool shared = !team_.any(!prover.has_tables() || hindsight_.nodes < nodes_worth_sharing);
  const std::size_t room = meter.room() / (3 * static_cast<std::size_t>(bound) + 100);
  const auto take = [&](const Moves& moves) {
    shortest_.push_back(moves);
    return aim_ == Aim::all && shortest_.size() <= room;
  };
  bound_began_ = meter.stats.expanded;
  if (going && shared) {
    prover.search({bound, hindsight_, meter, take, team_});
  } else if (going) {
    team_.each([&] {
      if (team_.rank() == 0) prover.search({bound, hindsight_, meter, take});
    });
  }
  if (aim_ == Aim::all && shortest_.size() > room) meter.stop(Status::memory_limit);
  hindsight_.nodes = meter.stats.expanded - bound_began_;
  if (team_.size() > 1) pool_findings(meter);
  // In the single-tile metric every solution has the estimate's parity.
  if (shortest_.empty() && !meter.stopped()) bound += frame_.puzzle().metric == Metric::single_tile ? 2 : 1;
}

void Attempt::pool_findings(detail::Meter& meter) {
  constexpr std::uint64_t end = all_moves.size();
  platform::Words found;
  for (const Moves& moves : std::exchange(shortest_, {})) {
    found.insert(found.end(), moves.begin(), moves.end());
    found.push_back(end);
  }
  Moves moves;
  for (const std::uint64_t move : team_.gather(found))
    move == end ? shortest_.push_back(std::exchange(moves, {})) : moves.push_back(static_cast<Move>(move));

  const std::uint64_t others = team_.sum_of(hindsight_.nodes) - hindsight_.nodes;
  hindsight_.nodes += others;
  std::ignore = meter.spend(others);
  meter.stats.generated += team_.sum_of(meter.stats.generated - generated_) - (meter.stats.generated - generated_);
  generated_ = meter.stats.generated;
  support::agree_on_stop(meter, team_);
}

// The meter calls this about ten times a second.
void Attempt::report(Progress progress) {
  if (progress.seconds >= next_beam_at_) {
    const auto width = static_cast<std::size_t>(progress.seconds * beam_width_per_second);
    const double deadline = given_.max_time;
    widen(std::min(width, widest_beam), [&](double /*fraction*/) {
      return meter_.elapsed() < deadline && (given_.cancel == nullptr || !*given_.cancel);
    });
    next_beam_at_ = width < widest_beam ? progress.seconds * 4 : std::numeric_limits<double>::infinity();
  }
  if (!given_.progress) return;
  if (quick_) progress.best = quick_->length();
  if (progress.phase == Progress{}.phase && foreseen_ > 0) {
    const double by_nodes = static_cast<double>(progress.expanded - bound_began_) / foreseen_;
    progress.fraction = std::max(progress.fraction.value_or(0), std::min(by_nodes, 0.99));
  }
  given_.progress(progress);
}

Beam Attempt::widen(std::size_t width, const support::KeepGoing& keep_going) {
  if (!quick_) quick_.emplace(frame_.puzzle(), start_);
  Beam beam{.width = std::min(width, meter_.room() / beam_bytes_per_width), .keep_going = keep_going};
  if (beam.width > 0) quick_->improve(beam);
  return beam;
}

void Attempt::answer() {
  if (!shortest_.empty() || quick_) {
    solution_.moves = frame_.letters_of(shortest_.empty() ? quick_->moves() : shortest_.front());
    solution_.cost = length_in(frame_.puzzle().metric, solution_.moves);
    solution_.optimal = solution_.cost == solution_.lower_bound;
    solution_.start = board_;
  }
  if (aim_ == Aim::all) {
    for (const Moves& moves : shortest_) solution_.solutions.push_back(frame_.letters_of(moves));
    std::ranges::sort(solution_.solutions);
  }
  if (!meter_.stopped() || (aim_ != Aim::all && solution_.optimal)) solution_.status = Status::found;
  solution_.stats.seconds = meter_.elapsed() - solution_.stats.setup_seconds;
}

}  // namespace fewest::tiles
