#include "platform/communicator.hpp"

#include <algorithm>
#include <new>
#include <stdexcept>
#include <string>

#include <fewest/search/error.hpp>

namespace fewest::platform {
namespace {

enum class Thrown : std::uint8_t { error, out_of_memory, other };

// An exception as words that can be sent to another rank. A text is its length, then a word for each byte.
Words packed(Thrown kind, const Diagnostic& diagnostic) {
  Words words{static_cast<std::uint64_t>(kind), static_cast<std::uint64_t>(diagnostic.code), diagnostic.line};
  const auto put = [&](const std::string& text) {
    words.push_back(text.size());
    words.insert(words.end(), text.begin(), text.end());
  };
  put(diagnostic.cause);
  put(diagnostic.file);
  words.push_back(diagnostic.remedies.size());
  for (const Remedy& remedy : diagnostic.remedies) {
    put(remedy.option);
    put(remedy.value);
    put(remedy.purpose);
    words.push_back(remedy.leave_out ? 1 : 0);
  }
  return words;
}

// Throws the first of the exceptions that were packed one after another.
[[noreturn]] void throw_first(const Words& words) {
  auto next = words.begin();
  const auto take_text = [&] {
    std::string text(static_cast<std::size_t>(*next++), ' ');
    for (char& byte : text) byte = static_cast<char>(*next++);
    return text;
  };
  const auto kind = static_cast<Thrown>(*next++);
  Diagnostic diagnostic;
  diagnostic.code = static_cast<ErrorCode>(*next++);
  diagnostic.line = static_cast<std::size_t>(*next++);
  diagnostic.cause = take_text();
  diagnostic.file = take_text();
  diagnostic.remedies.resize(static_cast<std::size_t>(*next++));
  for (Remedy& remedy : diagnostic.remedies) remedy = {take_text(), take_text(), take_text(), *next++ != 0};
  if (kind == Thrown::out_of_memory) throw std::bad_alloc();
  if (kind == Thrown::error) throw Error(diagnostic);
  throw std::runtime_error(diagnostic.cause);
}

}  // namespace

void WorkQueue::add(Range range) {
  const std::scoped_lock lock(mutex_);
  if (range.first < range.last) ranges_.push_back(range);
  changed_.notify_all();
}

void WorkQueue::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

void WorkQueue::abandon() {
  abandoned_ = true;
  close();
}

WorkQueue::Range WorkQueue::take(std::size_t most, bool wait) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return !wait || closed_ || !ranges_.empty(); });
  if (ranges_.empty() || abandoned_) return {};
  Range& front = ranges_.front();
  const Range taken{front.first, std::min(front.first + most, front.last)};
  front.first = taken.last;
  if (front.first == front.last) ranges_.pop_front();
  return taken;
}

std::size_t WorkQueue::ranges() const {
  const std::scoped_lock lock(mutex_);
  return ranges_.size();
}

Communicator& Communicator::alone() {
  static Communicator one_process;
  return one_process;
}

void Communicator::deal(std::size_t count, WorkQueue& queue, const std::function<void()>& work) {
  queue.add({0, count});
  queue.close();
  work();
}

std::uint64_t Communicator::sum_of(std::uint64_t word) {
  sum({&word, 1});
  return word;
}

std::uint64_t Communicator::max_of(std::uint64_t word) {
  max({&word, 1});
  return word;
}

Words Communicator::gather(const Words& words) {
  Words all;
  for (const Words& some : exchange(std::vector<Words>(size(), words))) all.insert(all.end(), some.begin(), some.end());
  return all;
}

void Communicator::each(const std::function<void()>& work) {
  if (size() == 1) return work();
  Words failure;
  try {
    work();
  } catch (const Error& error) {
    failure = packed(Thrown::error, error.diagnostic());
  } catch (const std::bad_alloc&) {
    failure = packed(Thrown::out_of_memory, {});
  } catch (const std::exception& error) {
    failure = packed(Thrown::other, {.cause = error.what()});
  }
  if (any(!failure.empty())) throw_first(gather(failure));
}

}  // namespace fewest::platform
