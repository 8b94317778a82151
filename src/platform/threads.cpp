#include "platform/threads.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>

#include <fewest/detail/threads.hpp>

namespace fewest::platform {

void on_threads(unsigned threads, const std::function<void()>& work) { detail::on_threads(threads, work); }

bool parallel_for(unsigned threads, std::size_t count, std::size_t piece,
                  const std::function<bool(std::size_t, std::size_t)>& work) {
  assert(piece > 0);
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> going = true;
  const std::size_t pieces = (count + piece - 1) / piece;
  on_threads(static_cast<unsigned>(std::min<std::size_t>(threads, pieces)), [&] {
    for (std::size_t begin = next.fetch_add(piece); begin < count && going; begin = next.fetch_add(piece))
      if (!work(begin, std::min(begin + piece, count))) going = false;
  });
  return going;
}

}  // namespace fewest::platform
