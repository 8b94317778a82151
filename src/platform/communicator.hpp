// The processes, or ranks, that work on one problem, and the collective calls among them, as in MPI.
// This class is a single process; apps/mpi has the one for many.
//
// Every rank must make the same calls in the same order, from the thread that made the communicator.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

namespace fewest::platform {

using Words = std::vector<std::uint64_t>;

// The numbers of the jobs that this process has been dealt. Safe from several threads.
class WorkQueue {
 public:
  struct Range {
    std::size_t first = 0, last = 0;
  };

  void add(Range range);
  void close();    // No more will come.
  void abandon();  // No more are wanted, here or anywhere.

  // Takes up to `most` jobs. With `wait`, an empty range means that no more will come.
  Range take(std::size_t most, bool wait);

  [[nodiscard]] std::size_t ranges() const;
  [[nodiscard]] bool abandoned() const { return abandoned_; }

 private:
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Range> ranges_;
  bool closed_ = false;
  std::atomic<bool> abandoned_ = false;
};

class Communicator {
 public:
  virtual ~Communicator() = default;

  static Communicator& alone();

  [[nodiscard]] virtual std::size_t rank() const { return 0; }
  [[nodiscard]] virtual std::size_t size() const { return 1; }

  // Sends a message to each rank, and returns the one from each.
  virtual std::vector<Words> exchange(std::vector<Words> messages) { return messages; }

  // Every rank's words become rank 0's; or, word by word, the sum or the greatest of all ranks'.
  virtual void broadcast(Words& /*words*/) {}
  virtual void sum(std::span<std::uint64_t> /*words*/) {}
  virtual void max(std::span<std::uint64_t> /*words*/) {}

  // Runs `work`, perhaps on another thread, while the numbers below `count` are dealt out, in order,
  // to the ranks' queues as these run low.
  virtual void deal(std::size_t count, WorkQueue& queue, const std::function<void()>& work);

  std::uint64_t sum_of(std::uint64_t word);
  std::uint64_t max_of(std::uint64_t word);
  std::uint64_t min_of(std::uint64_t word) { return ~max_of(~word); }
  bool any(bool fact) { return max_of(fact ? 1 : 0) != 0; }

  // Every rank's words, one after another.
  Words gather(const Words& words);

  // Runs `work`, which makes no collective call. If it throws anywhere, this throws everywhere.
  void each(const std::function<void()>& work);

  // Pieces of a problem are owned in even runs.
  [[nodiscard]] std::size_t owner_of(std::size_t piece, std::size_t pieces) const { return piece * size() / pieces; }
  [[nodiscard]] WorkQueue::Range share_of(std::size_t pieces) const {
    return {(rank() * pieces + size() - 1) / size(), ((rank() + 1) * pieces + size() - 1) / size()};
  }
};

}  // namespace fewest::platform
