#include "draw/maps/spread.hpp"

#include <cmath>

namespace fewest::draw {
namespace {

constexpr std::uint64_t most_spreading_steps = 90;
constexpr std::int64_t most_tracing_frames = 30;

// In centiseconds. The film lasts about as long as the first, within the limits on a frame, and then rests.
constexpr int film_duration = 700;
constexpr int shortest_frame = 5;
constexpr int longest_frame = 30;
constexpr int final_rest = 250;

// With fewer pixels to a block, a frontier that is one block thick is too thin to see.
constexpr int least_scale_for_a_true_frontier = 4;

// The backdrop as the search has left it at `time`. A block that was taken after `since` still shows as frontier.
Bitmap tinted(const Scene& scene, const Spread& spread, std::uint64_t time, std::uint64_t since) {
  const double opacity = scene.zoom.shrink > 1 ? 0.7 : 0.9;  // In a reduced map, the walls must show through.
  Bitmap blocks = scene.backdrop();
  assert(blocks.pixels.size() == spread.times().size());
  for (std::size_t block = 0; block < blocks.pixels.size(); ++block) {
    const Spread::Times times = spread.times()[block];
    if (times.reached > time) continue;
    // What was reached later is a deeper blue.
    const double lateness = static_cast<double>(times.reached) / static_cast<double>(spread.duration() + 1);
    const Colour tint =
        times.taken > since ? colour::orange : colour::paper.towards(colour::sky, std::lerp(0.3, 0.8, lateness));
    blocks.pixels[block] = blocks.pixels[block].towards(tint, opacity);
  }
  return blocks;
}

}  // namespace

void write_spread_gif(Sink& sink, const MapView& view, const Spread& spread, const grid::Route& route,
                      const MarkedEnds& ends) {
  const Scene scene(view, Zoom::largest_moving, sink.meter());
  const RouteLine line = scene.line_of(route, sink.meter());
  if (sink.stopped()) return;

  // Frame 0 is before the first step, and frame `steps` is after the last.
  const auto steps = static_cast<int>(std::min(spread.duration(), most_spreading_steps));
  const auto tracing_frames = static_cast<int>(std::min(route.length(), most_tracing_frames));
  const int frames = steps + 1 + tracing_frames;
  const std::uint64_t time_per_step = spread.duration() / std::max(steps, 1);
  const std::uint64_t frontier_lag = scene.zoom.scale < least_scale_for_a_true_frontier ? time_per_step / 3 : 0;

  const auto frame = [&](int number) {
    const std::uint64_t time = number < steps ? spread.duration() * number / steps : spread.duration();
    Drawing drawing = scene.drawing({}, tinted(scene, spread, time, time - std::min(time, frontier_lag)));
    if (number > steps) scene.add_line(drawing, line, static_cast<double>(number - steps) / tracing_frames);
    scene.add_ends(drawing, ends, line.corridor);
    const int usual = std::clamp(film_duration / frames, shortest_frame, longest_frame);
    return Animation::Frame{std::move(drawing), number == frames - 1 ? final_rest : usual};
  };
  write_gif(sink, {frames, frame});
}

}  // namespace fewest::draw
