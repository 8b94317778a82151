#include "tiles/attempt.hpp"

#include <algorithm>

namespace fewest::tiles {
namespace {

constexpr double usual_growth = 6;  // Of an iteration over the one before.
constexpr std::size_t narrowest_beam = 200;
constexpr std::size_t quick_beam = 12'000;
constexpr std::size_t widest_beam = 100'000;
constexpr double beam_width_per_second = 1'500;
constexpr std::uint64_t nodes_in_a_glance = 200'000;

}  // namespace

Attempt::Attempt(const Frame& frame, Ladder& ladder, const Board& board, const Options& options)
    : frame_(frame),
      ladder_(ladder),
      board_(board),
      start_(frame.position_of(board)),
      given_(options),
      options_(options) {
  options_.progress = [this](const Progress& progress) { report(progress); };
}

Solution Attempt::prove(Wanted wanted) {
  meter_.run(solution_, [&] { deepen(wanted); });
  if (shortest_.empty() && !quick_) widen(narrowest_beam);
  answer();
  if (wanted == Wanted::all) {
    for (const Moves& moves : shortest_) solution_.solutions.push_back(frame_.letters_of(moves));
    std::ranges::sort(solution_.solutions);
  }
  if (!meter_.stopped() || (wanted == Wanted::any && solution_.optimal)) solution_.status = Status::found;
  return std::move(solution_);
}

Solution Attempt::hurry() {
  next_beam_at_ = std::numeric_limits<double>::infinity();
  meter_.run(solution_, [&] {
    glance();
    if (!shortest_.empty()) return;
    solution_.algorithm = "beam";
    const Beam beam = widen(quick_beam, [&](double /*fraction*/) { return meter_.alive(); });
    meter_.stats.expanded += beam.expanded;
    meter_.stats.generated += beam.generated;
  });
  answer();
  if (!meter_.stopped() || solution_.optimal) solution_.status = Status::found;
  return std::move(solution_);
}

// In the single-tile metric every solution has the estimate's parity, so the bound rises by two.
void Attempt::deepen(Wanted wanted) {
  std::unique_ptr<Prover> prover;
  ladder_.begin(meter_);
  double growth = usual_growth;
  while (shortest_.empty() && (!prover || !meter_.stopped())) {
    const auto before = static_cast<double>(hindsight_.nodes);
    const bool climbed = ladder_.climb_if_due(before * usual_growth, meter_, solution_.notes);
    if (climbed || !prover) prover = ladder_.prover(start_, wanted);
    foreseen_ = before * growth;
    iterate(*prover, wanted, meter_);
    ladder_.record_search(hindsight_.nodes);
    if (!climbed && before > 1000) growth = static_cast<double>(hindsight_.nodes) / before;
  }
}

// A short search with the tables in hand: enough for a shallow scramble, and to raise the bound.
void Attempt::glance() {
  Options brief = given_;
  brief.max_nodes = std::min(brief.max_nodes, nodes_in_a_glance);
  brief.threads = 1;
  detail::Meter meter(brief);
  const std::unique_ptr<Prover> prover = ladder_.prover(start_);
  while (shortest_.empty() && !meter.stopped()) iterate(*prover, Wanted::any, meter);
  meter_.stats = meter.stats;
}

void Attempt::iterate(Prover& prover, Wanted wanted, detail::Meter& meter) {
  int& bound = solution_.lower_bound;
  bound = std::max(bound, prover.estimate());
  solution_.algorithm = prover.name();
  meter.progress.lower_bound = bound;
  if (bound == 0) {
    shortest_.emplace_back();
    return;
  }
  if (!meter.alive()) return;
  const std::size_t room = meter.room() / (3 * static_cast<std::size_t>(bound) + 100);
  bound_began_ = meter.stats.expanded;
  prover.search(bound, hindsight_, meter, [&](const Moves& moves) {
    shortest_.push_back(moves);
    return wanted == Wanted::all && shortest_.size() <= room;
  });
  hindsight_.nodes = meter.stats.expanded - bound_began_;
  if (wanted == Wanted::all && shortest_.size() > room) meter.stop(Status::memory_limit);
  if (shortest_.empty() && !meter.stopped()) bound += bound_step();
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
  solution_.stats.seconds = meter_.elapsed() - solution_.stats.setup_seconds;
}

}  // namespace fewest::tiles
