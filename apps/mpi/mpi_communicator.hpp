// The ranks of an MPI job as a Communicator. MPI's own failures end the job.
#pragma once

#include "platform/communicator.hpp"

namespace fewest::cluster {

class MpiCommunicator final : public platform::Communicator {
 public:
  MpiCommunicator(int& argc, char**& argv);
  MpiCommunicator(const MpiCommunicator&) = delete;
  MpiCommunicator& operator=(const MpiCommunicator&) = delete;
  ~MpiCommunicator() override;

  [[nodiscard]] std::size_t rank() const override { return rank_; }
  [[nodiscard]] std::size_t size() const override { return size_; }
  [[nodiscard]] bool allows_threads() const { return allows_threads_; }  // On every rank.
  [[nodiscard]] unsigned ranks_on_this_machine() const { return ranks_here_; }
  [[nodiscard]] std::uint64_t bytes_sent() const { return bytes_sent_; }  // By exchange(), from this rank.

  std::vector<platform::Words> exchange(std::vector<platform::Words> messages) override;
  void broadcast(platform::Words& words) override;
  void sum(std::span<std::uint64_t> words) override;
  void max(std::span<std::uint64_t> words) override;
  void deal(std::size_t count, platform::WorkQueue& queue, const std::function<void()>& work) override;

 private:
  void serve(std::size_t count, platform::WorkQueue& queue, const std::atomic<bool>& working) const;

  int rank_ = 0;
  int size_ = 1;
  int ranks_here_ = 1;
  bool allows_threads_ = false;
  std::uint64_t bytes_sent_ = 0;
};

}  // namespace fewest::cluster
