#pragma once

#include <fewest/search/events.hpp>
#include <fewest/search/method.hpp>

namespace fewest::support {

// Passes each event on as a kind and a visit, in the form that an EventObserver takes.
template <class State, class Receiver>
struct Relay {
  const State& start;
  Receiver receive;

  void operator()(const event::Reached<State>& visit) { receive(EventKind::reached, visit); }
  void operator()(const event::Repeated<State>& visit) { receive(EventKind::repeated, visit); }
  void operator()(const event::Improved<State>& visit) { receive(EventKind::improved, visit); }
  void operator()(const event::Pruned<State>& visit) { receive(EventKind::pruned, visit); }
  void operator()(const event::Taken<State>& visit) { receive(EventKind::taken, visit); }
  void operator()(const event::Expanded<State>& visit) { receive(EventKind::expanded, visit); }
  void operator()(const event::Deepened& event) {
    receive(EventKind::deepened, event::Visit<State>{.state = start, .h = event.bound});
  }
};

}  // namespace fewest::support
