#include "core/gate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <vector>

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

// Neither is ever destroyed, because a daemon thread may be waiting at the exit.
struct Claims {
  std::vector<const Claim*> open;  // At every gate, the oldest first.
  Bell* bell = new Bell;
};

Claims& claims() {
  static auto* const only = new Claims;
  return *only;
}

Bell& bell() { return *claims().bell; }

}  // namespace

InCallback::InCallback() { ++open_callbacks; }
InCallback::~InCallback() { --open_callbacks; }

Claim::Claim(Gate& gate, Use use) : gate_(gate), use_(use) {
  require_whole_object();
  claims().open.push_back(this);
  try {
    while (is_barred()) wait();
  } catch (...) {
    withdraw();
    throw;
  }
  is_granted_ = true;
}

void Claim::drop_those_of_other_threads() {
  std::erase_if(claims().open, [](const Claim* claim) {
    if (claim->thread_ == std::this_thread::get_id()) return false;
    if (claim->is_granted_) claim->gate_.cut_off_ = std::max(claim->gate_.cut_off_, {claim->use_});
    return true;
  });
  claims().bell = new Bell;  // One of them may have held the old one's mutex.
}

void Claim::require_whole_object() const {
  if (gate_.cut_off_ < Use::searches || (gate_.cut_off_ == Use::searches && use_ == Use::reads)) return;
  throw Error(ErrorCode::in_use, fmt::format("another thread was using the {} when this process was forked: start "
                                             "processes by \"spawn\", or before the threads",
                                             gate_.name_));
}

// What a callback would wait for inside the library might be its own call.
bool Claim::clashes_with(const Claim& other) const {
  if (&other == this || &other.gate_ != &gate_) return false;
  const bool both_search = use_ == Use::searches && other.use_ == Use::searches;
  return use_ == Use::changes || other.use_ == Use::changes || (both_search && open_callbacks > 0);
}

// A callback goes ahead of the claims that are waiting, since they may be waiting for its own call.
bool Claim::is_barred() const {
  const bool keeps_its_place = open_callbacks == 0;
  bool is_older = true;
  for (const Claim* const other : claims().open) {
    if (other == this) is_older = false;
    if (clashes_with(*other) && (other->is_granted_ || (is_older && keeps_its_place))) return true;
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
  std::erase(claims().open, this);
  if (bell().listeners == 0) return;
  const std::scoped_lock lock(bell().mutex);
  ++bell().rings;
  bell().rung.notify_all();
}

}  // namespace fewest::python
