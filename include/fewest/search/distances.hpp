// The least cost from the nearest of several starts to every state, by Dijkstra's algorithm run to its end.
#pragma once

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include <fewest/detail/best_first.hpp>

namespace fewest {

template <state_space Space, class Visited = visited::automatic>
class Distances;

namespace detail {

// A search that outlives its call, so that its visited set can go on looking up states. It cannot be moved.
template <class Visited, class Space>
class KeptSearch {
 public:
  using State = typename Space::State;
  using Cost = cost_t<Space>;

  KeptSearch(Space space, const Options& options)
      : meter(options), space_(std::move(space)), search_(space_, meter), settled_(&meter) {}

  static Distances<Space, Visited> answer_from(std::shared_ptr<KeptSearch> kept) {
    return Distances<Space, Visited>(std::move(kept));
  }

  void settle(States<Space> starts, const std::optional<Cost>& max_cost) {
    NoObserver unobserved;
    for (const State& start : starts) search_.add_start(start, unobserved);
    while (const auto top = search_.peek()) {
      if ((max_cost && *max_cost < top->g) || !meter.make_room(settled_)) return;
      meter.progress.lower_bound = static_cast<double>(top->g);
      settled_.push_back(top->id);
      const State state = search_.take(*top, unobserved);
      if (!meter.expand()) return;
      space_.successors(
          state, [&](const State& next, MoveCost<Space> move = {}) { search_.offer(*top, next, move, unobserved); });
    }
    if (!max_cost) search_.require_none_too_costly();
  }

  // The caller's options are about to go, and the containers still report to the meter.
  void outlive_call() {
    meter.obey(no_budgets());
    is_settled_.resize(search_.tree.size());
    for (const std::size_t id : settled_) is_settled_[id] = true;
  }

  // `absent` unless the state's cost is final.
  [[nodiscard]] std::size_t find(const State& state) {
    const std::scoped_lock lock(mutex_);  // A visited set counts its probes.
    const std::size_t id = search_.tree.find(state);
    return id != absent && is_settled_[id] ? id : absent;
  }

  [[nodiscard]] const BestFirst<Visited, Space>& search() const { return search_; }
  [[nodiscard]] const std::pmr::vector<std::size_t>& settled() const { return settled_; }

  Meter meter;

 private:
  Space space_;
  BestFirst<Visited, Space> search_;
  std::pmr::vector<std::size_t> settled_;  // The nearest first.
  std::vector<bool> is_settled_;           // By id.
  std::mutex mutex_;
};

}  // namespace detail

/// The answer of distances(). If a budget stops the search, it has the nearest states, and their costs are exact.
/// Copies share their states, and any threads may read them.
template <state_space Space, class Visited>
class Distances {
 public:
  using State = typename Space::State;
  using Cost = cost_t<Space>;

  Status status = Status::unreachable;
  Stats stats{};

  /// How many states have a distance.
  [[nodiscard]] std::size_t size() const { return kept_->settled().size(); }

  /// The least cost from any start. Nothing if the search did not get there.
  [[nodiscard]] std::optional<Cost> to(const State& state) const {
    const std::size_t id = kept_->find(state);
    return id == detail::absent ? std::nullopt : std::optional(kept_->search().cost_of(id));
  }

  /// A path of that cost, which begins at the nearest start. It is empty if there is none.
  [[nodiscard]] std::vector<State> path_to(const State& state) const {
    const std::size_t id = kept_->find(state);
    return id == detail::absent ? std::vector<State>{} : kept_->search().tree.path_to(id);
  }

  /// The state before it on that path. Nothing for a start, or if there is no path.
  [[nodiscard]] std::optional<State> predecessor(const State& state) const {
    const std::size_t id = kept_->find(state);
    const auto& tree = kept_->search().tree;
    if (id == detail::absent || tree[id].predecessor == id) return std::nullopt;
    return tree[tree[id].predecessor].state;
  }

  /// Calls `visit(state, cost)` for each state, the nearest first.
  void for_each(auto&& visit) const {
    for (const std::size_t id : kept_->settled()) visit(kept_->search().tree[id].state, kept_->search().cost_of(id));
  }

  explicit operator bool() const { return status == Status::complete; }

 private:
  friend class detail::KeptSearch<Visited, Space>;
  explicit Distances(std::shared_ptr<detail::KeptSearch<Visited, Space>> kept) : kept_(std::move(kept)) {}

  std::shared_ptr<detail::KeptSearch<Visited, Space>> kept_;
};

/// The least cost from any of `starts` to each state that can be reached, as far as `max_cost`. The answer keeps the
/// space, which is copied unless it is moved in. Throws Error if a state costs more than the Cost type can hold.
template <class Visited = visited::automatic, state_space Space>
Distances<Space, Visited> distances(Space space, const std::vector<typename Space::State>& starts,
                                    const Options& options = {}, const std::optional<cost_t<Space>>& max_cost = {}) {
  const auto kept = std::make_shared<detail::KeptSearch<Visited, Space>>(std::move(space), options);
  Distances<Space, Visited> answer = detail::KeptSearch<Visited, Space>::answer_from(kept);
  kept->meter.run(answer, [&] {
    kept->settle(starts, max_cost);
    if (!kept->meter.stopped()) answer.status = Status::complete;
  });
  kept->outlive_call();
  return answer;
}

}  // namespace fewest
