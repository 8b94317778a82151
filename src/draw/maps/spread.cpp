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

// What was reached later is a deeper blue. So the last frame shades the shortest routes in another colour than a still.
Colour tint_of_reached(double lateness) { return colour::paper.towards(colour::sky, std::lerp(0.3, 0.8, lateness)); }
constexpr Colour tint_of_shortest = colour::paper.towards(colour::purple, 0.7);

// The backdrop as the search has left it at `time`. A block that was taken after `since` still shows as frontier.
Bitmap tinted(const Scene& scene, const Spread& spread, std::uint64_t time, std::uint64_t since) {
  const double opacity =
      scene.zoom.shrink > 1 || scene.shows_weights() ? 0.65 : 0.9;  // Walls and weights show through.
  Bitmap blocks = scene.backdrop();
  assert(blocks.pixels.size() == spread.times().size());
  for (std::size_t block = 0; block < blocks.pixels.size(); ++block) {
    const Spread::Times times = spread.times()[block];
    if (times.reached > time) continue;
    const double lateness = static_cast<double>(times.reached) / static_cast<double>(spread.duration() + 1);
    const Colour tint = times.taken > since ? colour::orange : tint_of_reached(lateness);
    blocks.pixels[block] = blocks.pixels[block].towards(tint, opacity);
  }
  return blocks;
}

}  // namespace

void write_spread_gif(Sink& sink, const MapView& view, const Spread& spread, const grid::Route& route,
                      const MarkedEnds& ends, std::span<const grid::Cell> shaded_cells) {
  const Scene scene(view, Zoom::largest_moving, sink.meter());
  const RouteLine line = line_of(view, route, sink.meter());
  if (sink.stopped()) return;
  std::vector<Key> keys = keys_for(ends, static_cast<bool>(route));
  keys.push_back({MarkShape::patch, tint_of_reached(0.5), "reached"});
  keys.push_back({MarkShape::patch, colour::orange, "frontier"});
  if (!shaded_cells.empty()) keys.push_back({MarkShape::patch, tint_of_shortest, "on a shortest route"});

  // Frame 0 is before the first step, and frame `steps` is after the last.
  const auto steps = static_cast<int>(std::min(spread.duration(), most_spreading_steps));
  const auto tracing_frames = static_cast<int>(std::min(route.length(), most_tracing_frames));
  const int frames = steps + 1 + tracing_frames;
  const std::uint64_t time_per_step = spread.duration() / std::max(steps, 1);
  const std::uint64_t frontier_lag = scene.zoom.scale < least_scale_for_a_true_frontier ? time_per_step / 3 : 0;

  const auto frame = [&](int number) {
    const std::uint64_t time = number < steps ? spread.duration() * number / steps : spread.duration();
    Bitmap blocks = tinted(scene, spread, time, time - std::min(time, frontier_lag));
    if (number == frames - 1)
      for (const grid::Cell cell : shaded_cells) blocks.pixels[scene.zoom.block_of(cell)] = tint_of_shortest;
    Drawing drawing = scene.drawing({}, std::move(blocks));
    if (number > steps) scene.add_line(drawing, line, static_cast<double>(number - steps) / tracing_frames);
    scene.add_ends(drawing, ends, line.corridor);
    scene.add_legend(drawing, keys);
    const int usual = std::clamp(film_duration / frames, shortest_frame, longest_frame);
    return Animation::Frame{std::move(drawing), number == frames - 1 ? final_rest : usual};
  };
  write_gif(sink, {frames, frame});
}

}  // namespace fewest::draw
