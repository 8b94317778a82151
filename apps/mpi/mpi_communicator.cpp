// The collective calls are MPI's own. For deal(), rank 0 is a server: each other rank sends it a Request whenever its
// queue runs low, and gets an Answer with a range of jobs.
#include "mpi/mpi_communicator.hpp"

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <exception>
#include <thread>

#include "platform/memory.hpp"

namespace fewest::cluster {
namespace {

using namespace std::chrono_literals;
using platform::Words;
using platform::WorkQueue;

enum Tag : int { exchanging, asking, answering };
// The bits of one word.
enum Request : std::uint64_t { nothing = 0, wants_more = 1, has_abandoned = 2, is_done = 4 };

struct Answer {
  static constexpr int words = 4;

  std::uint64_t first, last;        // A range of jobs, which may be empty.
  std::uint64_t closed, abandoned;  // 1 if the queue is.
};
static_assert(sizeof(Answer) == Answer::words * sizeof(std::uint64_t));

// MPI counts in ints, so a long message goes in parts of 1 GiB.
void for_each_part(std::span<std::uint64_t> words, auto send) {
  constexpr std::size_t most = std::size_t{1} << 27;
  for (std::size_t at = 0; at < words.size(); at += most)
    send(&words[at], static_cast<int>(std::min(most, words.size() - at)));
}

// MPI's own waiting spins, which would take a core from the threads that are working. The pauses grow by an
// eighth each, so the time lost is at most that share of the wait.
void wait_idly(MPI_Request& request) {
  constexpr auto longest_pause = 5000us;
  for (auto pause = 20us;; pause = std::min(pause + pause / 8, longest_pause)) {
    int is_complete = 0;
    MPI_Test(&request, &is_complete, MPI_STATUS_IGNORE);
    if (is_complete != 0) return;
    std::this_thread::sleep_for(pause);
  }
}

// A rank keeps a few ranges in hand, so that its threads do not wait for the next.
bool runs_low(const WorkQueue& queue) { return queue.ranges() < 3; }

void accept(const Answer& answer, WorkQueue& queue) {
  queue.add({answer.first, answer.last});
  if (answer.closed != 0) queue.close();
  if (answer.abandoned != 0) queue.abandon();
}

// A rank that wants nothing still asks every 10 ms, to hear whether the work was abandoned.
void ask_until_done(WorkQueue& queue, const std::atomic<bool>& working) {
  Answer answer{};
  for (bool done = false; !done;) {
    const auto wants = [&] { return answer.closed == 0 && runs_low(queue); };
    for (int waits = 0; waits < 50 && working && !wants(); ++waits) std::this_thread::sleep_for(200us);
    done = !working;
    std::uint64_t request = queue.abandoned() ? has_abandoned : nothing;
    if (done) request |= is_done;
    if (!done && wants()) request |= wants_more;
    MPI_Request receiving{};
    MPI_Irecv(&answer, Answer::words, MPI_UINT64_T, 0, answering, MPI_COMM_WORLD, &receiving);
    MPI_Send(&request, 1, MPI_UINT64_T, 0, asking, MPI_COMM_WORLD);
    wait_idly(receiving);
    accept(answer, queue);
  }
}

}  // namespace

MpiCommunicator::MpiCommunicator(int& argc, char**& argv) {
  platform::keep_freed_pages();  // Each exchange allocates its messages anew.
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  int least_provided = 0;
  MPI_Allreduce(&provided, &least_provided, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
  allows_threads_ = least_provided >= MPI_THREAD_FUNNELED;
  MPI_Comm here{};
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &here);
  MPI_Comm_size(here, &ranks_here_);
  MPI_Comm_free(&here);
}

MpiCommunicator::~MpiCommunicator() { MPI_Finalize(); }

std::vector<Words> MpiCommunicator::exchange(std::vector<Words> messages) {
  Words sending(size());
  Words coming(size());
  std::ranges::transform(messages, sending.begin(), [](const Words& message) { return message.size(); });
  MPI_Alltoall(sending.data(), 1, MPI_UINT64_T, coming.data(), 1, MPI_UINT64_T, MPI_COMM_WORLD);
  std::vector<Words> received(size());
  received[rank_].swap(messages[rank_]);
  std::vector<MPI_Request> requests;
  for (int other = 0; other < size_; ++other) {
    if (other == rank_) continue;
    received[other].resize(coming[other]);
    for_each_part(received[other], [&](std::uint64_t* words, int count) {
      MPI_Irecv(words, count, MPI_UINT64_T, other, exchanging, MPI_COMM_WORLD, &requests.emplace_back());
    });
    for_each_part(messages[other], [&](std::uint64_t* words, int count) {
      MPI_Isend(words, count, MPI_UINT64_T, other, exchanging, MPI_COMM_WORLD, &requests.emplace_back());
    });
    bytes_sent_ += sizeof(std::uint64_t) * sending[other];
  }
  MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
  return received;
}

// The others may wait long for this, while rank 0 reads its input.
void MpiCommunicator::broadcast(Words& words) {
  std::uint64_t size = words.size();
  MPI_Request request{};
  MPI_Ibcast(&size, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD, &request);
  wait_idly(request);
  words.resize(size);
  for_each_part(words, [](std::uint64_t* part, int count) { MPI_Bcast(part, count, MPI_UINT64_T, 0, MPI_COMM_WORLD); });
}

void MpiCommunicator::sum(std::span<std::uint64_t> words) {
  for_each_part(words, [](std::uint64_t* part, int count) {
    MPI_Allreduce(MPI_IN_PLACE, part, count, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
  });
}

void MpiCommunicator::max(std::span<std::uint64_t> words) {
  for_each_part(words, [](std::uint64_t* part, int count) {
    MPI_Allreduce(MPI_IN_PLACE, part, count, MPI_UINT64_T, MPI_MAX, MPI_COMM_WORLD);
  });
}

// The work has a thread of its own, because only this one may call MPI.
void MpiCommunicator::deal(std::size_t count, WorkQueue& queue, const std::function<void()>& work) {
  std::atomic<bool> working = true;
  std::exception_ptr failure;
  std::jthread worker([&] {
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
      queue.abandon();
    }
    working = false;
  });
  rank_ == 0 ? serve(count, queue, working) : ask_until_done(queue, working);
  worker.join();
  each([&] {
    if (failure) std::rethrow_exception(failure);
  });
}

// Ranges are short at first, where the jobs are the largest, and at the end, so that all finish together.
void MpiCommunicator::serve(std::size_t count, WorkQueue& queue, const std::atomic<bool>& working) const {
  std::size_t dealt = 0;
  const auto answer = [&](bool wanted) {
    const std::size_t first = dealt;
    // One round of ranges is at most an eighth of the jobs that have been dealt, and a quarter of those left.
    const std::size_t round = std::min(dealt / 8, (count - dealt) / 4);
    if (wanted) dealt = std::min(count, dealt + 1 + round / size());
    return Answer{first, dealt, dealt == count ? 1U : 0U, queue.abandoned() ? 1U : 0U};
  };
  for (int others = size_ - 1; others > 0 || working;) {
    while (dealt < count && runs_low(queue)) accept(answer(true), queue);
    if (dealt == count) queue.close();
    int arrived = 0;
    MPI_Status status{};
    MPI_Iprobe(MPI_ANY_SOURCE, asking, MPI_COMM_WORLD, &arrived, &status);
    if (arrived == 0) {
      std::this_thread::sleep_for(100us);
      continue;
    }
    std::uint64_t request = 0;
    MPI_Recv(&request, 1, MPI_UINT64_T, status.MPI_SOURCE, asking, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if ((request & has_abandoned) != 0) queue.abandon();
    if ((request & is_done) != 0) --others;
    const Answer reply = answer((request & wants_more) != 0);
    MPI_Send(&reply, Answer::words, MPI_UINT64_T, status.MPI_SOURCE, answering, MPI_COMM_WORLD);
  }
}

}  // namespace fewest::cluster
