#include "core/gate.hpp"

#include <fmt/core.h>

#include <condition_variable>
#include <mutex>

#include <fewest/search/error.hpp>

#include "core/interpreter.hpp"

namespace fewest::python {
namespace {

thread_local int open_callbacks = 0;

// Wakes the threads that wait at any gate, each of which then looks at its own.
struct Bell {
  std::mutex mutex;
  std::condition_variable rung;
  std::uint64_t rings = 0;  // It is changed with both the GIL and the mutex held, so either is enough to read it.
  int listeners = 0;        // Guarded by the GIL.
};

Bell& bell() {
  static auto* const only = new Bell;  // It is never destroyed, because a daemon thread may be waiting at the exit.
  return *only;
}

}  // namespace

InCallback::InCallback() { ++open_callbacks; }
InCallback::~InCallback() { --open_callbacks; }

Claim::Claim(Gate& gate, Use use) : gate_(gate), use_(use) {
  gate_.claims_.push_back(this);
  try {
    while (is_barred()) wait();
  } catch (...) {
    withdraw();
    throw;
  }
  is_granted_ = true;
}

// A callback goes ahead of the claims that are waiting, since they may be waiting for its own call.
bool Claim::is_barred() const {
  const bool is_in_callback = open_callbacks > 0;
  bool is_ahead = !is_in_callback;
  for (const Claim* const other : gate_.claims_) {
    if (other == this) is_ahead = false;
    const bool both_search = use_ == Use::searches && other->use_ == Use::searches;
    const bool clashes = use_ == Use::changes || other->use_ == Use::changes || (is_in_callback && both_search);
    if (clashes && (is_ahead || other->is_granted_)) return true;
  }
  return false;
}

void Claim::wait() {
  if (open_callbacks > 0) {
    throw Error(ErrorCode::in_use,
                fmt::format("the {} is in use by a call that has not returned, and a callback cannot wait for that",
                            gate_.name_));
  }
  const std::uint64_t rings = bell().rings;
  ++bell().listeners;
  {
    const WithoutGil others_run;
    std::unique_lock lock(bell().mutex);
    bell().rung.wait_for(lock, signal_interval, [&] { return bell().rings != rings; });
  }
  --bell().listeners;
  const InCallback handlers;
  handle_signals();
}

void Claim::withdraw() {
  std::erase(gate_.claims_, this);
  if (gate_.claims_.empty() || bell().listeners == 0) return;
  const std::scoped_lock lock(bell().mutex);
  ++bell().rings;
  bell().rung.notify_all();
}

}  // namespace fewest::python
