#include "support/team.hpp"

#include <algorithm>
#include <new>
#include <stdexcept>
#include <string>

#include <fewest/search/error.hpp>

namespace fewest::support {

void Tickets::add(Range range) {
  const std::scoped_lock lock(mutex_);
  if (range.first < range.last) ranges_.push_back(range);
  changed_.notify_all();
}

void Tickets::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

void Tickets::abandon() {
  abandoned_ = true;
  close();
}

Tickets::Range Tickets::take(std::size_t most, bool wait) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return !wait || closed_ || !ranges_.empty(); });
  if (ranges_.empty() || abandoned_) return {};
  Range& front = ranges_.front();
  const Range taken{front.first, std::min(front.first + most, front.last)};
  front.first = taken.last;
  if (front.first == front.last) ranges_.pop_front();
  return taken;
}

std::size_t Tickets::ranges() const {
  const std::scoped_lock lock(mutex_);
  return ranges_.size();
}

Team& Team::alone() {
  static Team team;
  return team;
}

void Team::deal(std::size_t count, Tickets& tickets, const std::function<void()>& work) {
  tickets.add({0, count});
  tickets.close();
  work();
}

std::uint64_t Team::sum_of(std::uint64_t word) {
  sum({&word, 1});
  return word;
}

std::uint64_t Team::max_of(std::uint64_t word) {
  max({&word, 1});
  return word;
}

Words Team::gather(const Words& words) {
  Words all;
  for (const Words& some : exchange(std::vector<Words>(size(), words))) all.insert(all.end(), some.begin(), some.end());
  return all;
}

void Team::each(const std::function<void()>& work) {
  if (size() == 1) return work();
  std::string fault;  // Its kind, its message and a zero.
  try {
    work();
  } catch (const Error& error) {
    fault = std::string("E") + error.what() + '\0';
  } catch (const std::bad_alloc&) {
    fault = {'M', '\0'};
  } catch (const std::exception& error) {
    fault = std::string("S") + error.what() + '\0';
  }
  if (!any(!fault.empty())) return;
  const Words faults = gather({fault.begin(), fault.end()});
  const std::string message(faults.begin() + 1, std::ranges::find(faults, 0));
  if (faults[0] == 'M') throw std::bad_alloc();
  if (faults[0] == 'E') throw Error(message);
  throw std::runtime_error(message);
}

}  // namespace fewest::support
