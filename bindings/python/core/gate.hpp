// Holds Python's threads to the library's rules: an edit must not overlap a query, and a router, a job or a solver
// takes one call at a time.
//
// Each such object has a Gate, and each call claims the gates that it needs: first a router's or a job's, then the
// map's, then a field's. Claims are granted in the order of their coming, so a stream of queries cannot keep an edit
// waiting for ever. The GIL guards the gates themselves.
#pragma once

#include <cstdint>
#include <optional>
#include <thread>

namespace fewest::python {

enum class Use : std::uint8_t {
  reads,
  searches,  // It reads, but inside the library it may wait for what another search on the map is building.
  changes,
};

class Gate {
 public:
  explicit Gate(const char* name) : name_(name) {}

 private:
  friend class Claim;

  const char* name_;            // What an error calls the object.
  std::optional<Use> cut_off_;  // The greatest use that a fork left half done.
};

// It is made and destroyed with the GIL held.
class Claim {
 public:
  // Waits for its turn, without the GIL. Throws after Ctrl-C.
  Claim(Gate& gate, Use use);
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;
  ~Claim() { withdraw(); }

  // For the child of a fork, which has none of the other threads, so that their calls will never return.
  static void drop_those_of_other_threads();

 private:
  void require_whole_object() const;
  [[nodiscard]] bool clashes_with(const Claim& other) const;
  [[nodiscard]] bool is_barred() const;
  void wait();
  void withdraw();

  Gate& gate_;
  Use use_;
  std::thread::id thread_ = std::this_thread::get_id();
  bool is_granted_ = false;
};

// Marks the time in which a call runs its user's code: a progress callback, or a signal's handler. That call still has
// its claims, so a new one that had to wait might wait for ever. It throws Error instead.
class InCallback {
 public:
  InCallback();
  InCallback(const InCallback&) = delete;
  InCallback& operator=(const InCallback&) = delete;
  ~InCallback();
};

}  // namespace fewest::python
