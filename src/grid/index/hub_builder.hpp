// Builds hubs a step at a time: the subgoal graph's edges, a hierarchy on them if it helps, and then the labels.
// It reads its own copy of the map.
#pragma once

#include <memory>
#include <optional>

#include "grid/index/index_parts.hpp"
#include "grid/index/index_policy.hpp"
#include "grid/room.hpp"
#include "grid/stepwise.hpp"

namespace fewest::grid {

class HubBuilder {
 public:
  // `room` is the memory that it may hold beside the graph.
  HubBuilder(std::shared_ptr<const SubgoalGraph> graph, const HubPlan& plan, std::size_t room);
  HubBuilder(const HubBuilder&) = delete;
  HubBuilder& operator=(const HubBuilder&) = delete;
  ~HubBuilder() = default;

  // Goes on until it has better hubs, which it returns; or until it is done, the allowance is spent or the
  // meter stops. The work is taken from the allowance.
  Hubs advance(Work& allowance, unsigned threads, Meter& meter);

  [[nodiscard]] bool is_done() const { return steps_.is_done(); }
  [[nodiscard]] const Investment& next_investment() const { return next_; }
  [[nodiscard]] const Room& room() const { return room_; }

 private:
  Stepwise build();

  std::shared_ptr<const SubgoalGraph> graph_;
  HubPlan plan_;
  Investment next_;
  Room room_;
  HierarchyBuilder hierarchy_;
  unsigned threads_ = 1;
  Work done_ = 0;
  Hubs made_;  // And not yet handed over.
  Stepwise steps_ = build();
};

}  // namespace fewest::grid
