// When a search came to each block of a map: enough to animate it, in memory that does not grow with it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include <fewest/search/events.hpp>

#include <fewest/search/method.hpp>
#include "draw/pictures/formats.hpp"
#include "draw/pictures/maze_scene.hpp"
#include "draw/route_text.hpp"

namespace fewest::show {

class Spread {
 public:
  enum class Stage : std::uint8_t { unreached, frontier, done };

  explicit Spread(const Zoom& fit) : zoom(fit), times_(static_cast<std::size_t>(fit.width) * fit.height) {}

  const Zoom zoom;

  void operator()(EventKind what, const event::Visit<grid::Cell>& visit) {
    if (what != EventKind::reached && what != EventKind::taken) return;
    Times& times = times_[zoom.block_of(visit.state)];
    if (what == EventKind::reached) times.reached = std::min(times.reached, now_);
    if (what == EventKind::taken) times.taken = std::min(times.taken, ++now_);
  }

  // Time is counted in cells taken from the frontier.
  [[nodiscard]] std::uint64_t end() const { return now_; }
  [[nodiscard]] std::uint64_t reached_at(std::size_t block) const { return times_[block].reached; }

  // A block that was taken after `since` still shows as the frontier, which would else be too thin to see.
  [[nodiscard]] Stage stage(std::size_t block, std::uint64_t time, std::uint64_t since) const {
    if (times_[block].reached > time) return Stage::unreached;
    return times_[block].taken > since ? Stage::frontier : Stage::done;
  }

 private:
  struct Times {
    std::uint64_t reached = std::numeric_limits<std::uint64_t>::max();
    std::uint64_t taken = std::numeric_limits<std::uint64_t>::max();
  };

  std::vector<Times> times_;
  std::uint64_t now_ = 0;
};

// The frames of a film in which the frontier spreads and the route is then traced back.
class Film {
 public:
  Film(const Spread& spread, const grid::Route& route)
      : end_(spread.end()),
        spreading_(static_cast<int>(std::min<std::uint64_t>(end_, 90)) + 1),
        tracing_(static_cast<int>(std::min<std::int64_t>(route.length(), 30))),
        fine_(spread.zoom.scale < 4) {}

  struct Shot {
    std::uint64_t time, since;
    double traced;  // The share of the route.
    int hundredths;
  };

  [[nodiscard]] int frames() const { return spreading_ + tracing_; }

  [[nodiscard]] Shot shot(int frame) const {
    const std::uint64_t step = end_ / std::max(spreading_ - 1, 1);
    const std::uint64_t time = frame < spreading_ - 1 ? end_ * frame / (spreading_ - 1) : end_;
    return {time, fine_ ? time - std::min(time, step / 3) : time,
            frame < spreading_ ? 0 : (frame - spreading_ + 1.0) / tracing_,
            frame == frames() - 1 ? 250 : std::clamp(700 / frames(), 5, 30)};
  }

 private:
  std::uint64_t end_;
  int spreading_, tracing_;
  bool fine_;
};

// The arguments must outlive it, and the scene must have the spread's zoom.
Animation animate(const MazeScene& scene, const Spread& spread, const Journey& journey);

}  // namespace fewest::show
