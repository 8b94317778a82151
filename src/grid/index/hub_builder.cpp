#include "grid/index/hub_builder.hpp"

#include <algorithm>
#include <utility>

#include "grid/labels/label_builder.hpp"

namespace fewest::grid {

HubBuilder::HubBuilder(std::shared_ptr<const SubgoalGraph> graph, const HubPlan& plan, std::size_t room)
    : graph_(std::move(graph)), plan_(plan), next_(plan.first), room_(room), hierarchy_(graph_, room_) {}

Stepwise HubBuilder::build() {
  Stepwise connecting = hierarchy_.connect();
  while (!connecting.is_done()) co_yield connecting.step();
  if (hierarchy_.has_given_up()) co_return;
  if (plan_.hierarchy_helps) {
    Stepwise contracting = hierarchy_.contract();
    while (!contracting.is_done()) co_yield contracting.step();
    if (hierarchy_.has_given_up()) co_return;
    made_.hierarchy = hierarchy_.hierarchy();
    next_ = plan_.labels;
    co_yield work_of_a_step;
  } else {
    hierarchy_.keep_only_the_edges();
  }
  Stepwise labelling = build_labels({graph_, &hierarchy_.edges(), hierarchy_.hierarchy().get(), plan_.most_unlabelled},
                                    room_, threads_, made_.labels);
  while (!labelling.is_done()) co_yield labelling.step();
}

Hubs HubBuilder::advance(Work& allowance, unsigned threads, Meter& meter) {
  threads_ = threads;
  while (!is_done() && !made_ && allowance > 0 && meter.alive()) {
    const Work work = steps_.step();
    spend(allowance, work);
    done_ += work;
    meter.progress.fraction = fraction_done(done_, plan_.first.price + plan_.labels.price);
  }
  return std::exchange(made_, {});
}

}  // namespace fewest::grid
