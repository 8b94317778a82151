#include "mpi/mpi_communicator.hpp"

#include <malloc.h>
#include <mpi.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <exception>
#include <thread>

namespace fewest::cluster {
namespace {

using namespace std::chrono_literals;
using platform::Words;
using platform::WorkQueue;

enum Tag : int { exchanging, asking, answering };
enum Request : std::uint64_t { nothing = 0, wants_more = 1, has_abandoned = 2, is_done = 4 };

struct Answer {
  std::uint64_t first, last, closed, abandoned;
};

// Each exchange allocates its messages anew. Left alone, glibc returns their pages and then faults them in again.
void keep_freed_pages() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}

// MPI counts in ints.
void for_each_part(std::span<std::uint64_t> words, auto send) {
  constexpr std::size_t most = std::size_t{1} << 27;
  for (std::size_t at = 0; at < words.size(); at += most)
    send(&words[at], static_cast<int>(std::min(most, words.size() - at)));
}

// MPI's own waiting spins, which would take a core from the threads that are working.
void wait_idly(MPI_Request& request) {
  auto pause = 20us;
  for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE), done == 0;
       pause = std::min(pause + pause / 8, 5000us))
    std::this_thread::sleep_for(pause);
}

// A member keeps a few ranges in hand, so that its threads do not wait for the next.
bool runs_low(const WorkQueue& queue) { return queue.ranges() < 3; }

void accept(const Answer& answer, WorkQueue& queue) {
  queue.add({answer.first, answer.last});
  if (answer.closed != 0) queue.close();
  if (answer.abandoned != 0) queue.abandon();
}

// A rank that wants nothing still asks now and then, to hear whether the work was abandoned.
void ask_until_done(WorkQueue& queue, const std::atomic<bool>& working) {
  Answer answer{};
  for (bool done = false; !done;) {
    const auto wants = [&] { return answer.closed == 0 && runs_low(queue); };
    for (int waits = 0; waits < 50 && working && !wants(); ++waits) std::this_thread::sleep_for(200us);
    done = !working;
    std::uint64_t request = queue.abandoned() ? has_abandoned : nothing;
    request |= done ? is_done : wants() ? wants_more : nothing;
    MPI_Request receiving{};
    MPI_Irecv(&answer, 4, MPI_UINT64_T, 0, answering, MPI_COMM_WORLD, &receiving);
    MPI_Send(&request, 1, MPI_UINT64_T, 0, asking, MPI_COMM_WORLD);
    wait_idly(receiving);
    accept(answer, queue);
  }
}

}  // namespace

MpiCommunicator::MpiCommunicator(int& argc, char**& argv) {
  keep_freed_pages();
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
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
    bytes_sent_ += 8 * sending[other];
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

// The work has a thread of its own, and this one talks.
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
    if (wanted) dealt = std::min(count, dealt + 1 + std::min(dealt / 8, (count - dealt) / 4) / size());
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
    MPI_Send(&reply, 4, MPI_UINT64_T, status.MPI_SOURCE, answering, MPI_COMM_WORLD);
  }
}

}  // namespace fewest::cluster
